// Lists what responds to a click, as the browser knows it, and then notes which of those the pointer comes to.
// It runs in the page's own world with DevTools' getEventListeners.
(() => {
  const CLICKS = ['click', 'dblclick', 'mousedown', 'pointerdown'];
  const NATIVE = 'a[href],button,input,select,textarea,summary';
  const all = (scope) => [...scope.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? all(each.shadowRoot) : [])]);
  const responds = (element) => element.matches(NATIVE) || CLICKS.some((type) => type in getEventListeners(element));
  const isSeen = (element) => {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const { left, top, width, height } = element.getBoundingClientRect();
    const isHit = (part) => element.contains(element.getRootNode().elementFromPoint(left + width * part, top + height / 2));
    return width > 2 && height > 2 && [0.5, 0.1, 0.9].some(isHit);
  };
  const scrolled = all(document).filter((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth).map((each) => [each, each.scrollLeft, each.scrollTop]);
  const things = all(document).filter((each) => !each.matches(':disabled') && responds(each) && isSeen(each));
  for (const [each, left, top] of scrolled) each.scrollTo({ left, top, behavior: 'instant' });

  const reached = new Set();
  const note = (event) => event.composedPath().forEach((each) => reached.add(each).add(each.control));
  addEventListener('pointermove', note, true);
  const firstLine = (element) => element?.innerText?.trim().split(/[\n\t]/)[0].slice(0, 80) ?? '';
  const wordsOf = (thing) =>
    firstLine(thing.ariaLabelledByElements?.[0]) || thing.ariaLabel || firstLine(thing.labels?.[0]) ||
    (thing.matches('select,textarea') ? '' : firstLine(thing)) ||
    thing.title || thing.querySelector('img[alt]')?.alt || thing.placeholder || (thing.matches('[type=submit],[type=button]') ? thing.value : '') ||
    thing.getAttribute('name') || '';
  const facts = things.map((thing) => ({
    kind: [thing.parentElement, thing].map((each) => `${each?.localName}.${each?.classList[0] ?? ''}`).join(' ') + (thing.getAttribute('type') ?? ''),
    first: wordsOf(thing).trim(),
  }));
  window.clickables = () => facts.map((each, at) => ({
    ...each, words: wordsOf(things[at]).trim(), reached: reached.has(things[at]), gone: !things[at].isConnected,
  }));
})();
