import assert from 'node:assert/strict';
import test from 'node:test';

globalThis.Range = class {}; // The module keeps one for measuring.
const { intersection, isPopup, overlaps } = await import('../visibility.js');

const box = (left, top, right, bottom) => ({ left, top, right, bottom });

test('boxes overlap by more than a sliver, or not at all', () => {
  assert.ok(overlaps(box(0, 0, 10, 10), box(5, 5, 20, 20)));
  assert.ok(!overlaps(box(0, 0, 10, 10), box(9, 0, 20, 10)));
  assert.ok(!overlaps(box(0, 0, 10, 10), box(5, 5, 5, 5)));
  assert.deepEqual(intersection(box(0, 0, 10, 10), box(5, -5, 20, 8)), box(5, 0, 10, 8));
});

test('a popup hangs below its control, and a badge does not', () => {
  const hanging = { position: 'absolute', top: '30px', bottom: '-120px' };
  assert.ok(isPopup(hanging, box(0, 30, 100, 150)));
  assert.ok(!isPopup(hanging, box(0, 30, 16, 46)));
  assert.ok(!isPopup({ ...hanging, top: '0px' }, box(0, 0, 100, 150)));
});
