import assert from 'node:assert/strict';
import test from 'node:test';
import { essence, isRewording, longestWord } from '../words.js';

test('a text is searched by its longest word, or by its signs', () => {
  assert.equal(longestWord('E-mail Address:'), 'address');
  assert.equal(longestWord(' × '), '×');
  assert.equal(essence('Ré\u00adsumé (2)'), 'résumé2');
});

test('a rewording keeps the act and the numbers', () => {
  assert.ok(isRewording('Close issue', 'Close with comment'));
  assert.ok(isRewording('Old revisions [o]', 'Old revisions'));
  assert.ok(isRewording('', 'Settings'));
  assert.ok(!isRewording('Following', 'Unfollow'));
  assert.ok(!isRewording('Pay 10', 'Pay 990'));
});
