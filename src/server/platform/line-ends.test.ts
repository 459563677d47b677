import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepLineEnds } from './line-ends.ts';

const text = fc.array(fc.constantFrom('a', 'b', '한', '\n', '\r\n', '\r')).map((parts) => parts.join(''));
const asEdited = (source) => source.replace(/\r\n?/g, '\n');

test('saving what was opened changes no byte', async () => {
  await fc.assert(fc.property(text, (old) => void expect(keepLineEnds(old, asEdited(old))).toBe(old)));
});

test('opening what was saved shows the edit', async () => {
  await fc.assert(
    fc.property(
      text,
      text.map(asEdited),
      (old, edited) => void expect(asEdited(keepLineEnds(old, edited))).toBe(edited),
    ),
    { numRuns: 2000 },
  );
});

test('in a mixed file, untouched lines keep their ends and new ones get the usual', () => {
  expect(keepLineEnds('a\r\nb\nc\r\n', 'new\na\nb\nc\n')).toBe('new\r\na\r\nb\nc\r\n');
});
