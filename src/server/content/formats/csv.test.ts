import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Desk } from '../../../../tests/support/documents.js';
import { readCells, writeCsv } from '../tables/index.ts';
import { WORK } from './work.ts';

const desk = new Desk();
afterAll(() => desk[Symbol.dispose]());

async function read(csv, encoding) {
  const { bytes, warnings } = await WORK.convert(desk.write('in.csv', csv), 'in.xlsx', { encoding });
  desk.write('in.xlsx', bytes);
  return { ...(await desk.cells('in.xlsx')), warnings };
}

const written = async (name, encoding) =>
  Buffer.from((await WORK.convert(desk.source(name), 'out.csv', { encoding })).bytes);
async function rowsOf(name) {
  const bytes = await written(name);
  return (await readCells({ name, bytes: () => [bytes] }, {}, () => {})).rows;
}

test.each([
  [0.3854166666666667, 'h:mm', '09:15'],
  [1.5625, '[h]:mm', '37:30'],
  [90 / 86_400, 'mm:ss', '00:01:30'],
  [46_027.385_416_666_664, 'm/d/yy h:mm AM/PM', '2026-01-05 09:15'],
  [46_027, 'yyyy"년" m"월" d"일"', '2026-01-05'],
  [4524, '00000', '04524'],
  [1_012_345_678, '000-0000-0000', '010-1234-5678'],
  [8_801_234_567_890, 'General', '8801234567890'],
  [0.1 + 0.2, 'General', '0.3'],
  [-1234.567, '#,##0" shares"', '-1234.567'],
  [0.125, '0%', '12.5%'],
  [0.000_000_12, 'General', '0.00000012'],
])('%d as %s is written %s', async (value, numberFormat, text) => {
  await desk.make('a.xlsx', [
    { op: 'set', at: 'A1', values: [[value]] },
    { op: 'format', at: 'A1:C3', numberFormat },
  ]);
  expect(await rowsOf('a.xlsx')).toEqual([[text]]);
});

test('what a csv spells comes back as it was spelt', async () => {
  const spelt = [
    '09:15',
    '37:30',
    '09:15:07.25',
    '2026-01-05 09:15',
    '2026-01-05',
    '007',
    '1234567890123456789',
    '1.50',
    '12.5%',
    '-3',
    '-',
    'TRUE',
    '1e5',
    '1-2',
    '1899-12-31',
    '0.12345678901234567891',
  ];
  const cells = await read(spelt.join());
  expect(await rowsOf('in.xlsx')).toEqual([spelt]);
  expect(cells).toMatchObject({ F1: '007', H1: 1.5, I1: 0.125, L1: true });
  await desk.edit('in.xlsx', { op: 'formula', at: 'A2', formula: '(A1+B1)*24' });
  expect((await desk.cells('in.xlsx')).A2.result).toBeCloseTo(46.75);
});

test('a text that looks like a formula is harmless in the csv, and the same text after it', async () => {
  const text = fc.tuple(fc.constantFrom('=', '+', '-', '@', "'=", "''+", "'"), fc.stringMatching(/^[A-Z][ -~]{0,8}$/));
  await fc.assert(
    fc.asyncProperty(
      fc.array(
        text.map((parts) => parts.join('')),
        { minLength: 2, maxLength: 6 },
      ),
      async (texts) => {
        const { warnings: _, ...cells } = await read(`sep=,\n${writeCsv([texts]).slice(1)}`);
        expect(Object.values(cells)).toEqual(texts);
        expect(String(await written('in.xlsx'))).not.toMatch(/^\ufeff"?[=+\-@]/);
      },
    ),
    { numRuns: 10 },
  );
});

test('a file shows how its numbers and dates are meant, or they stay text', async () => {
  expect(await read('a;b;c\n1.234;31.01.2026;01234\n12,5;01.02.2026;12345')).toMatchObject({
    A2: 1234,
    A3: 12.5,
    B3: { date: '2026-02-01' },
    C3: '12345',
    warnings: [],
  });
  expect(await read('"₩1,200","3,000원",2026. 3. 1.,2026年3月2日')).toMatchObject({
    A1: 1200,
    B1: 3000,
    C1: { date: '2026-03-01' },
    D1: { date: '2026-03-02' },
  });
  expect(await read('a;b\n1.234;01/02/2026')).toMatchObject({
    A2: '1.234',
    B2: '01/02/2026',
    warnings: [expect.stringContaining('A2 "1.234", B2 "01/02/2026"')],
  });
});

test.each([
  ['(3,000.25)', -3000.25],
  ['3000.25-', -3000.25],
  ['$-30', -30],
  ['1.2345E+03', 1234.5],
  ['１２３４．５', 1234.5],
  ['15 Jan 2026', { date: '2026-01-15' }],
  ['March 2, 2026 1:30 PM', { date: '2026-03-02T13:30:00' }],
  ['1억 2,500만원', 125_000_000],
  ['令和8年1月6日(火)', { date: '2026-01-06' }],
  ['(1)', '(1)'],
  ['1.13.20', '1.13.20'],
  ['1,2', '1,2'],
  ['555 123 456', '555 123 456'],
  ['2026-01-05T09:00:00+09:00', '2026-01-05T09:00:00+09:00'],
  ['31 Feb 2026', '31 Feb 2026'],
  ['2 Marks 2026', '2 Marks 2026'],
])('"%s" is read as %j', async (text, value) => {
  expect((await read(`a,"${text}"`)).B1).toEqual(value);
});

test('an older encoding is asked for if the file is too short to show it, and written when it is named', async () => {
  const korean = Buffer.from('8c63b9e6b0a2c7cf2c310d0a', 'hex');
  const short = Buffer.from('c1a1bdc9', 'hex');
  await expect(read(short)).rejects.toThrow('encoding=cp949 "점심"');
  expect(await read(short, 'cp949')).toMatchObject({ A1: '점심' });
  expect(await read(korean)).toMatchObject({ A1: '똠방각하', B1: 1 });
  expect(await written('in.xlsx', 'cp949')).toEqual(korean);
  await expect(written('in.xlsx', 'shift_jis')).rejects.toThrow('cannot hold 똠');
  expect(await read(Buffer.from('\ufeff품명\t茶\r\n', 'utf16le'))).toMatchObject({ A1: '품명', B1: '茶' });
});
