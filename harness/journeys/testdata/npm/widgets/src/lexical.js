import { registerRichText } from '@lexical/rich-text';
import { $getRoot, createEditor } from 'lexical';

const root = Object.assign(document.getElementById('app'), { contentEditable: 'true' });
const editor = createEditor({ namespace: 'letter' });
editor.setRootElement(root);
registerRichText(editor);
window.state = () => editor.read(() => $getRoot().getChildren().map((block) => block.getTextContent()).join('\n'));
