import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const rowData = Array.from({ length: 500 }, (_, n) => ({ room: `Room ${n + 1}`, use: 'free' }));
const columnDefs = [{ field: 'room' }, { field: 'use', editable: true }];
createGrid(document.getElementById('app'), { rowData, columnDefs });
window.state = () => rowData.filter(({ use }) => use !== 'free').map(({ room, use }) => `${room}: ${use}`).join();
