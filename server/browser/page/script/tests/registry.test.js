import assert from 'node:assert/strict';
import test from 'node:test';
import { callCache, forgetCallCaches, oncePerCall } from '../cache.js';
import * as registry from '../registry.js';

const node = () => ({ isConnected: true });

test('a mark names its node while that is in the page, or its successor', () => {
  const [first, successor] = [node(), node()];
  const mark = registry.marks.of(first);
  assert.equal(registry.marks.of(first), mark);
  first.isConnected = false;
  assert.equal(registry.marks.find(mark), undefined);
  registry.marks.handOver(first, successor);
  assert.equal(registry.marks.find(mark), successor);
});

test('a look without marks leaves no gap in their numbers, even if it fails', () => {
  const before = registry.marks.of(node());
  const look = () => {
    registry.marks.of(node());
    throw new RangeError();
  };
  assert.throws(() => registry.withoutMarks(look), RangeError);
  assert.equal(registry.marks.of(node()), before + 1);
});

test('nothing that is cached outlives a call', () => {
  let count = 0;
  const [counted, cache] = [oncePerCall(() => ++count), callCache().set('key', 1)];
  assert.deepEqual([counted(), counted()], [1, 1]);
  forgetCallCaches();
  assert.deepEqual([counted(), cache.size], [2, 0]);
});
