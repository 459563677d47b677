import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ColumnReader } from './column.ts';
import { momentOf } from './dates.ts';
import { Evidence } from './evidence.ts';
import { isoTimeIn } from './iso-time.ts';
import { readMany } from './many-values.ts';

function readerOf(kind) {
  const own = new Evidence();
  return new ColumnReader('', kind, { answers: { dates: 'dmy' }, own, all: [own], delimiter: ',' }, () => {});
}

/** A few texts of one spelling, in which each # is a digit and each % one below six. */
const spelt = (...spellings) =>
  fc
    .tuple(
      fc.constantFrom(...spellings),
      fc.array(fc.array(fc.nat(59), { minLength: 30, maxLength: 30 }), { minLength: 6 }),
    )
    .map(([spelling, rows]) =>
      rows.map((digits) => spelling.replace(/[#%]/g, (mark, place) => digits[place] % (mark === '#' ? 10 : 6))),
    );

test.each([
  [
    'number',
    spelt(
      '##',
      '-#.##',
      '#,###',
      '(#,###.##)',
      '$#.###',
      '#,#',
      '#만',
      '#.#만원',
      '#.#e+#',
      '#.################',
      '##,###원',
      '#%',
    ),
  ],
  [
    'datetime',
    spelt(
      '1#/01/2026 #:%#',
      '5 Jan 2026 1:%#:%#.## PM',
      '2026년 1월 5일 오후 3:%#',
      '2026.01.05 11.04 +09:%#',
      '1900-01-01 00:0%',
    ),
  ],
])('the quick way to read a %s gives what the thorough way does', (kind, texts) =>
  fc.assert(
    fc.property(texts, (all) => {
      const quick = readMany(readerOf(kind), all);
      expect(quick && [...quick]).toEqual(readerOf(kind).readAll(all));
    }),
    { numRuns: 400, seed: 1 },
  ),
);

test('a time that is read from its bytes is the one that its spelling means', () =>
  fc.assert(
    fc.property(
      spelt(
        '20%#-0#-%#',
        '2024/02/2# %#:##',
        '2026-1%-01T1#:%#:##.###Z',
        '2026-03-01 0#:%#:%#+0#:%0',
        '2026-03-01T10:00:00-0#%0',
        '2026-03-01 10:00+0#',
      ),
      (texts) => {
        for (const text of texts) {
          const [time, moment] = [isoTimeIn(Buffer.from(text), 0, text.length), momentOf(text)];
          const meant = moment && moment.days.ymd + (moment.clock?.ms ?? 0) - (moment.clock?.zone ?? 0);
          expect(Number.isNaN(time) ? meant : time).toBe(meant);
        }
      },
    ),
    { numRuns: 400, seed: 1 },
  ));
