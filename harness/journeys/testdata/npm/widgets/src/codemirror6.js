import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';

const height = EditorView.theme({ '&': { height: '300px' } });
const parent = document.getElementById('app');
const view = new EditorView({ doc: 'old();', extensions: [basicSetup, javascript(), height], parent });
window.state = () => view.state.doc.toString();
