import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Desk } from '../../../../../tests/support/documents.js';
import { logOf } from '../../../../../tests/support/processes.js';
import { WORK } from '../work.ts';

const HOUR = 3_600_000;
const desk = new Desk();
const mined = (text, options = {}, name = 'log.csv') => WORK.mine({ ...desk.write(name, text), options });
const CLEAN = logOf('abc', 'ac', 'abbc');
const dates = (spelling) => CLEAN.replace(/(\d{4})-(\d\d)-(\d\d)T(\d\d:\d\d):00.000Z/g, spelling);
const [HEADER, ...ROWS] = CLEAN.trim().split('\n');
afterAll(() => desk[Symbol.dispose]());

test.each(
  Object.entries({
    'a BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    semicolons: CLEAN.replaceAll(',', ';'),
    'tabs and capitals': CLEAN.replace(HEADER, 'Case ID,ACTIVITY,End Time').replaceAll(',', '\t'),
    'a title and empty rows': `Orders, March\n\n${CLEAN.replaceAll('\n', '\n,,\n\n')}`,
    'Korean columns and dates': dates('$1. $2. $3. $4').replace(HEADER, '케이스,활동,일시'),
    'the day first': dates('$3.$2.$1 $4'),
    'the month first': dates('$2/$3/$1 $4'),
    'a named month': dates('$3 Mar $1 $4'),
    'the time in its own column': dates('$1-$2-$3,$4').replace('timestamp', 'date,time'),
    gzip: gzipSync(CLEAN),
  }),
)('a log with %s gives the same', async (how, text) => {
  expect(await mined(text, {}, how === 'gzip' ? 'log.csv.gz' : undefined)).toEqual(await mined(CLEAN));
});

test('what is unclear is asked about, and what is wrong is named', async () => {
  const unclear = 'Nr,What,When\n1,a,01/02/2026\n1,b,02/02/2026\n';
  const columns = { case: 'nr', activity: 'What', time: 'When' };
  await expect(mined(unclear)).rejects.toThrow('Nr, What, When');
  await expect(mined(unclear, columns)).rejects.toThrow('Row 2: the date "01/02/2026" is ambiguous');
  expect((await mined(unclear, { ...columns, dates: 'dmy' })).medianLeadTimeSeconds).toBe(86_400);
  expect((await mined(unclear, { ...columns, dates: 'mdy' })).medianLeadTimeSeconds).toBe(31 * 86_400);
  await expect(mined(`${HEADER}\n1,a,2026-02-30`)).rejects.toThrow('Row 2, "timestamp": "2026-02-30" is not a date');
  await expect(mined(`${HEADER}\n1,,2026-02-03`)).rejects.toThrow('no value for "activity"');
  await expect(mined(HEADER)).rejects.toThrow('no events');
  await expect(mined('<log><trace>', {}, 'log.xes')).rejects.toThrow('cannot be read');
});

test('the order of the rows does not matter, and an export reads back as the same log', async () => {
  const counts = ({ cases, events, variants, leadTime, split }) => ({ cases, events, variants, leadTime, split });
  const clean = counts(await mined(CLEAN));
  const name = fc.constantFrom('a, "b"', '<c>&', '=1+1', '승인 😀', 'two\nlines');
  await fc.assert(
    fc.asyncProperty(
      fc.shuffledSubarray(ROWS, { minLength: ROWS.length }),
      name,
      fc.constantFrom('csv', 'xes'),
      async (rows, odd, format) => {
        const text = [HEADER, ...rows].join('\n').replaceAll(',b,', `,"${odd.replaceAll('"', '""')}",`);
        const out = desk.source(`out.${format}`);
        await WORK.export({ ...desk.write('in.csv', text), options: {} }, format, out.path);
        expect(counts(await WORK.mine({ ...out, options: {} }))).toEqual(clean);
        expect(desk.bytes(out.name).toString()).not.toMatch(/,"?=1/);
      },
    ),
    { numRuns: 30 },
  );
});

test('times are those of a count by hand, and a late round does not move a step to the front', async () => {
  const rows = ['a,09:00,10:00', 'b,12:00,13:00', 'b,14:00,17:00'].map(
    (row) => `1,${row.replaceAll(',', ',2026-03-20 ')}`,
  );
  const { split, steps } = await mined(['case,activity,start,end', ...rows].join('\n'));
  expect(split).toEqual({ human: 2 * HOUR, queue: 3 * HOUR, rework: 3 * HOUR, agent: 0, review: 0, idle: 0 });
  expect(steps[1]).toMatchObject({ time: { median: 7 * HOUR }, waiting: 3 / 7, heat: 7 / 8, redone: 1 });
  const looped = (await mined(logOf('abz', 'abz', 'abrabrabrabz'))).steps;
  expect(looped.map(({ id, waiting }) => [id, waiting])).toEqual([...'abrz'].map((id) => [id, 1]));
});

const atHours = (header, ...rows) =>
  mined([`case,activity,${header}`, ...rows.map((row) => `1,${row.replace(/\d+/g, '2026-03-20 $&:00')}`)].join('\n'));

test('steps that overlap do not wait for each other', async () => {
  const { steps } = await atHours('start,end', 'a,0,1', 'b,1,9', 'c,2,8', 'd,9,10');
  expect(steps.map(({ dependsOn }) => dependsOn.join(''))).toEqual(['', 'a', 'a', 'abc']);
  await expect(atHours('start,end', 'a,9,3')).rejects.toThrow('Line 2 ends before');
});

test('a lifecycle is followed in the order of time, with its pauses', async () => {
  const rows = ['a,schedule,0', 'a,start,2', 'a,suspend,3', 'a,resume,9', 'a,complete,10', 'b,done,11'];
  for (const order of [rows, rows.toReversed()])
    expect((await atHours('lifecycle,time', ...order)).split).toMatchObject({
      queue: 3 * HOUR,
      human: 2 * HOUR,
      idle: 6 * HOUR,
      rework: 0,
    });
});
