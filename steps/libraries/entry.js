// What the fake sites' React, ProseMirror and xterm.js pages find in the global "libraries".
export * as react from 'react';
export { flushSync } from 'react-dom';
export { createRoot } from 'react-dom/client';
export { baseKeymap } from 'prosemirror-commands';
export { keymap } from 'prosemirror-keymap';
export { schema } from 'prosemirror-schema-basic';
export { EditorState } from 'prosemirror-state';
export { EditorView } from 'prosemirror-view';
export { Terminal } from '@xterm/xterm';
