/**
 * Runs in the page's world, and answers script/terminal.js from the terminal's buffer.
 * @param {Element} element
 * @param {object[]} objects All that the page has.
 */
// eslint-disable-next-line no-unused-vars -- DevTools calls it.
function listenForReads(element, objects) {
  const mostRows = 5000;
  /** @type {any} */
  const terminal = objects.find((object) => {
    try {
      // The descriptor runs no getter. The page may have let go of the terminal's outer object, but not of this one.
      return Object.getOwnPropertyDescriptor(object, 'element')?.value === element && 'buffers' in object;
    } catch {
      return false; // Another frame's window, or a revoked proxy.
    }
  });
  objects.length = 0;
  if (!terminal) return;
  element.addEventListener('diwall-terminal-read', () => {
    const { lines, ydisp: top } = terminal.buffer;
    const first = Math.max(0, Math.min(top, lines.length - mostRows));
    const rows = [];
    for (let at = first; at < Math.min(lines.length, first + mostRows); at++) {
      const goesOn = at + 1 < lines.length && lines.get(at + 1).isWrapped;
      rows.push(lines.get(at).translateToString(!goesOn) + (goesOn ? '' : '\n'));
    }
    const detail = JSON.stringify({ rows, top: top - first, height: terminal.rows });
    element.dispatchEvent(new CustomEvent('diwall-terminal-text', { detail }));
  });
}
