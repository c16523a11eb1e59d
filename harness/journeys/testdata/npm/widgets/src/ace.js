import ace from 'ace-builds/src-noconflict/ace';
import 'ace-builds/src-noconflict/mode-javascript';

const editor = ace.edit('app', { value: 'old();', mode: 'ace/mode/javascript', useWorker: false });
window.state = () => editor.getValue();
