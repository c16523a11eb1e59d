// Shows the page's files, each with its name and text, by the viewer that the address's path names.
import { CanvasAddon } from '@xterm/addon-canvas';
import { WebglAddon } from '@xterm/addon-webgl';
import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import hljs from 'highlight.js/lib/common';
import Prism from 'prismjs';
import 'prismjs/components/prism-bash';
import 'prismjs/components/prism-ini';
import 'prismjs/components/prism-json';
import 'prismjs/components/prism-python';
import 'prismjs/components/prism-sql';
import 'prismjs/components/prism-yaml';

const add = (tag, parent = document.body) => parent.appendChild(document.createElement(tag));
const extension = (name) => name.split('.').at(-1);

const eachFile = (show) => (files) => {
  for (const { name, text } of files) {
    add('h2').textContent = name;
    show(text, extension(name));
  }
};

const terminal = (Renderer) => (files) => {
  const shell = new Terminal({ cols: 100, rows: 24, scrollback: 5000, convertEol: true });
  shell.open(add('div'));
  if (Renderer) shell.loadAddon(new Renderer());
  shell.write(`${files.map(({ name, text }) => `$ cat ${name}\n${text}`).join('\n')}\n$ ready`);
};

const viewers = {
  highlightjs: eachFile((text, language) => {
    const marked = hljs.highlight(text, { language: hljs.getLanguage(language) ? language : 'ini' });
    add('code', add('pre')).innerHTML = marked.value;
  }),
  prism: eachFile((text, language) => {
    add('code', add('pre')).innerHTML = Prism.highlight(text, Prism.languages[language] ?? Prism.languages.clike);
  }),
  textarea: eachFile((text) => (add('textarea').value = text)),
  'xterm-dom': terminal(),
  'xterm-canvas': terminal(CanvasAddon),
  'xterm-webgl': terminal(WebglAddon),
};

viewers[location.pathname.split('/')[1]](globalThis.files);
