import assert from 'node:assert/strict';
import test from 'node:test';
import { judgeKept } from '../kept.js';

const ROWS = [
  ['line', 'Lyon', 'Lyon', 'same'],
  ['line', 't12 x70a', 'T12 X70A', 'reformatted'],
  ['line', '12.5', '$12.50', 'reformatted'],
  ['line', '12.50', '12,5 €', 'reformatted'],
  ['line', '1250', '1,250.00', 'reformatted'],
  ['line', '1250', '1.250', 'reformatted'],
  ['line', '5551234567', '(555) 123-4567', 'reformatted'],
  ['line', '612345678', '+33 6 12 34 56 78', 'reformatted'],
  ['line', '0612345678', '06.12.34.56.78', 'reformatted'],
  ['line', '01022031', '01/02/2031', 'reformatted'],
  ['line', 'Po', 'Porto', 'reformatted'],
  ['line', '12.50', '1250', 'changed'],
  ['line', '1250', '12.50', 'changed'],
  ['line', '5', '50', 'changed'],
  ['line', '-5', '5', 'changed'],
  ['line', 'A12', '12', 'changed'],
  ['line', '5551234567', '(555) 123-____', 'changed'],
  ['line', 'soon', '', 'changed'],
  ['line', '', '(___) ___', 'reformatted'],
  ['line', '', 'old', 'changed'],
  ['lines', 'a\r\nb', 'a\nb', 'same'],
  ['lines', 'if (a) {\n  b\n}', 'if (a) {\n    b\n}', 'reformatted'],
  ['lines', 'if (a) {\n}', 'if (a) {\n}\n}', 'changed'],
  ['paragraphs', 'a  b', 'a \u00a0b\ufeff\n', 'same'],
  ['paragraphs', "it's", 'it’s', 'reformatted'],
  ['paragraphs', 'a\nb', 'ab', 'changed'],
];

for (const [kind, wanted, kept, verdict] of ROWS) {
  test(`${JSON.stringify(kept)} for ${JSON.stringify(wanted)} is ${verdict}`, () => {
    assert.equal(judgeKept(wanted, kept, kind), verdict);
  });
}
