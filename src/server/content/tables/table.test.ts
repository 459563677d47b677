import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { shown } from './column.ts';
import { readFields } from './fields.ts';
import { previewOf } from './preview.ts';
import { Table } from './table.ts';
import { csvLine, unguarded } from './write-csv.ts';

async function read(text, kinds, answers) {
  const rows = [];
  const opening = Table.open({ name: 'in.csv', bytes: () => [Buffer.from(text)] }, answers);
  function readAll(table) {
    const wanted = table.columns.map(({ kind }, column) => ({ column, kind: kinds?.[column] ?? kind }));
    return table.read(wanted, (values) => rows.push(values.map((value, at) => shown(wanted[at].kind, value))));
  }
  return { ...(await previewOf(opening, readAll, 'en')), rows };
}

async function readColumn(kind, cells, answers) {
  const { rows, ...preview } = await read(
    `Id\tValue\n${cells.map((cell) => `a\t${cell}`).join('\n')}`,
    ['text', kind],
    answers,
  );
  return { ...preview, values: rows.map(([, value]) => value) };
}

test.for([
  ['number', ['12,000원', '₩3,000', '\\500', '１２，０００'], [12_000, 3000, 500, 12_000]],
  ['number', ['1.5만', '1억 2,500만원', '3万5千', '12천원'], [15_000, 125_000_000, 35_000, 12_000]],
  ['number', ['(2,000)', '$(3.50)', '-$4', '5-', '−6'], [-2000, -3.5, -4, -5, -6]],
  ['number', ['1.234', '12,5', '1 234,50 €'], [1234, 12.5, 1234.5]],
  ['number', ['1,200', '0,125'], [1.2, 0.125]],
  ['number', ["1'234.5", '12,34,567', '1.5E+03', '.5'], [1234.5, 1_234_567, 1500, 0.5]],
  ['date', ['2026-01-05(월)', '2026. 1. 5.', '26년 1월 5일 월요일', '20260105'], Array(4).fill('2026-01-05')],
  ['date', ['R8.1.5', '令和８年１月５日（月）', '民國115年1月5日', '2026年1月5日 星期一'], Array(4).fill('2026-01-05')],
  ['date', ['Monday, January 5, 2026', '5-Jan-26', '46027', '26-01-05 (월)'], Array(4).fill('2026-01-05')],
  ['date', ['令和元年5月1日', 'H31.4.30'], ['2019-05-01', '2019-04-30']],
  ['date', ['4/2/26', '3/20/26'], ['2026-04-02', '2026-03-20']],
  [
    'datetime',
    ['2026-01-05 오후 3:04', '2026/1/5 午後3時4分', 'Jan 5, 2026 at 3:04 PM'],
    Array(3).fill('2026-01-05 15:04'),
  ],
  [
    'datetime',
    ['2026-01-05T09:00:00.25+09:00', '2026-01-05 9:00 KST'],
    ['2026-01-05 00:00:00.250', '2026-01-05 00:00'],
  ],
  ['time', ['오전 12:30', '下午1:05:09', '3 pm', '37:30'], ['00:30', '13:05:09', '15:00', '37:30']],
  ['yes/no', ['O', 'X', '○', '×', 'はい', '否'], [true, false, true, false, true, false]],
  ['text', ['007', '1234567890123456789', '-', "'=1+1", '="012"'], ['007', '1234567890123456789', '-', '=1+1', '012']],
])('as %s, %j', async ([kind, cells, values]) => {
  const found = await readColumn(kind, cells);
  expect([found.fault, found.question, found.values]).toEqual([undefined, undefined, values]);
});

test.for([
  ['number', ['1,200', '3,5'], { decimal: 'comma' }, [1.2, 3.5]],
  ['number', ['1.200'], { decimal: 'comma' }, [1200]],
  ['date', ['01/02/2026'], { dates: 'mdy' }, ['2026-01-02']],
  ['date', ['26-01-05', '26.01.07'], { years: 'first' }, ['2026-01-05', '2026-01-07']],
  ['yes/no', ['X'], { cross: 'no' }, [false]],
])('as %s, %j is asked about', async ([kind, cells, answers, values]) => {
  const [about] = Object.keys(answers);
  expect((await readColumn(kind, cells)).question).toMatchObject({ about, cell: { line: 2, text: cells[0] } });
  expect((await readColumn(kind, cells, answers)).values).toEqual(values);
});

test.for([
  ['number', ['$100', '€100'], 'Row 3, "Value": "€100" and "$100" are in different currencies'],
  ['number', ['100円', '100元'], 'different currencies'],
  ['number', ['0.5', '50%'], '"50%" and "0.5"'],
  ['number', ['1234567890123456789'], 'would lose digits'],
  ['number', ['0.12345678901234567891'], 'would lose digits'],
  ['number', ['007'], 'would lose digits'],
  ['number', ['3万5'], 'is not a number'],
  ['date', ['2026-02-30'], 'is not a date'],
  ['date', ['2026-01-05(화)'], 'is not a date'],
  ['date', ['13/01/2026', '01/13/2026'], 'another order'],
  ['text', ['"open', 'b'], 'Row 2 has a quotation mark that is never closed'],
  ['text', ['"stray', 'b', '"other stray'], 'Row 2 has a quotation mark'],
  ['text', ['b\tc'], 'Row 2 has more cells than the header'],
])('as %s, %j is refused with its cause', async ([kind, cells, cause]) => {
  expect((await readColumn(kind, cells)).fault).toContain(cause);
});

test('all that is left out or not taken literally is named', async () => {
  const lines = [
    'Costs of March',
    'Printed,2026-04-01',
    '',
    'What,Day,Amount',
    'Tea,2026-03-01 09:00, - ',
    ',,',
    'what,day,amount',
  ];
  lines.push('Total,2026-03-02,N/A', 'Rent,9999-12-31,7', '소 계,,7', 'Grand Total,,"7"');
  const { rows, notes } = await read(lines.join('\r\n'), ['text', 'date', 'number']);
  expect(rows).toEqual([
    ['Tea', '2026-03-01', 0],
    ['Total', '2026-03-02', undefined],
    ['Rent', undefined, 7],
  ]);
  expect(notes.map(({ what, examples }) => `${what} ${examples.map(({ line }) => line)}`).join('; ')).toBe(
    'title 1,2; clock 5; zero 5; heading 7; none 8; none 9; total 10,11',
  );
});

test('every column gets a name of its own and the kind that all its cells have', async () => {
  const { columns } = await read(
    'Name,name,Name,,Zip,Price\na,1,2026-01-05,09:00,01234,$1\nb,-,2026-01-05 09:00,,5,€2',
  );
  expect(columns.map(({ name, kind }) => `${name}: ${kind}`).join(', ')).toBe(
    'Name: text, name: number, Name (2): datetime, D: time, Zip: text, Price: text',
  );
  expect(await read('Tea,2026-01-05\nRice,2026-01-06')).toMatchObject({
    columns: [{ name: 'A' }, { name: 'B' }],
    rows: { length: 2 },
  });
});

test('a row far below the sample settles a doubt, raises one, or brings the encoding', async () => {
  const start = `What,Day,Amount\n${'Tea and a long remark,01/02/2026,1\n'.repeat(5000)}`;
  const late = await read(iconv.encode(`${start}회의 참석자들과 함께 먹은 점심 식사,01/13/2026,2`, 'cp949'));
  expect([late.rows[0][1], late.rows.at(-1)[0]]).toEqual(['2026-01-02', '회의 참석자들과 함께 먹은 점심 식사']);
  const doubtful = await read(`${start}Tea,13/01/2026,"1,200"\nTea,13/01/2026,"3,5"`);
  expect(doubtful.question).toMatchObject({ about: 'decimal', cell: { line: 5002 } });
});

test('far below the sample, a column without a heading is named, and a dated subtotal and a remark are left out', async () => {
  const start = `Day,What,Amount,\n${'2026-01-05,Tea,1,\n'.repeat(1100)}`;
  const { columns, notes } = await read(`${start}2026-01-06,Rice,1,late\n2026년 1월 합계,,1101,\nPrinted by the till`);
  expect(columns[3]).toMatchObject({ name: 'D', examples: [{ written: 'late' }] });
  expect(notes.map(({ what }) => what)).toEqual(['total', 'remark']);
});

test('a file too short to show its encoding is asked about, and one that is no text is refused', async () => {
  const short = iconv.encode('What,Paid\n점심,예', 'cp949');
  expect((await read(short)).question.choices).toContainEqual({ value: 'cp949', gives: '점심,예' });
  expect((await read(short, undefined, { encoding: 'cp949' })).rows).toEqual([['점심', true]]);
  const { question } = await read(iconv.encode('ﾔﾏﾀﾞﾀﾛｳ,1', 'shift_jis'));
  expect(question.choices).toContainEqual({ value: 'shift_jis', gives: 'ﾔﾏﾀﾞﾀﾛｳ' });
  expect((await read(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).fault).toContain('not a table');
});

test.for(['=1+1', 'a;=1+1;b', 'a\t@SUM(1)', 'a\n+1', 'a;"=1+1', ' =1+1', "a;'-b"])(
  'the exported text %j is no formula under any delimiter, and comes back the same',
  (text) => {
    const line = csvLine(['x', text]);
    expect(line.split(/[,;\t\r\n]/).filter((cell) => /^[" ]*[=+\-@]/.test(cell))).toEqual([]);
    expect(unguarded(line.slice(3, -3).replaceAll('""', '"'))).toBe(text);
  },
);

test('nobody is asked for an encoding if the fields can be read in only one', async () => {
  const source = { name: 'in.csv', bytes: () => [iconv.encode('What,Paid\n점심,예', 'cp949')] };
  const readAs = (kind) =>
    readFields(source, {
      fields: [
        { name: 'What', kind: 'text' },
        { name: 'Paid', kind },
      ],
      answers: {},
      mostRows: 9,
    });
  expect((await readAs('yes/no')).rows).toMatchObject([{ values: ['점심', true] }]);
  await expect(readAs('text')).rejects.toMatchObject({ question: { about: 'encoding' } });
});
