import CodeMirror from 'codemirror5';
import 'codemirror5/addon/edit/closebrackets';
import 'codemirror5/lib/codemirror.css';
import 'codemirror5/mode/javascript/javascript';

const editor = CodeMirror(document.getElementById('app'), { value: 'old();', autoCloseBrackets: true, lineNumbers: true });
window.state = () => editor.getValue();
