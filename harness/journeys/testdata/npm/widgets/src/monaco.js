import * as monaco from 'monaco-editor/editor/editor.api';
import 'monaco-editor/editor/browser/coreCommands';
import 'monaco-editor/editor/contrib/clipboard/browser/clipboard';
import 'monaco-editor/editor/contrib/dropOrPasteInto/browser/copyPasteContribution';
import 'monaco-editor/editor/contrib/indentation/browser/indentation';
import 'monaco-editor/languages/definitions/javascript/register';

const editor = monaco.editor.create(document.getElementById('app'), { value: 'old();', language: 'javascript' });
window.state = () => editor.getValue();
