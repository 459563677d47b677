import * as fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Desk } from '../../../../tests/support/documents.js';
import { EXPENSES, ROWS } from '../../../../tests/support/panels.js';
import { formOf } from '../../../contract/content/panels.ts';
import { readTable, writeTable } from '../formats/tables.ts';
import { importOf, requestFor, tableOf } from './table.ts';

const FORM = formOf(EXPENSES);
async function read(bytes, name = 'in.csv', form = FORM) {
  const found = await readTable({ name, bytes: Buffer.from(bytes) }, requestFor(form, {}));
  return importOf({ ...found, form }).rows;
}

test.each([
  'What,Day,Amount,Paid,Kind\n=차,2026-03-20,1234.5,yes,meals\nTrain,2026-04-02,-2000,no,',
  '\ufeffCosts, March and April\r\n\r\nKIND;what;day;amount;paid\r\nMeals;=차;20.03.2026;1.234,50 €;x\r\n;;;;\r\n;Train;02.04.2026;-2.000;0\r\n',
  'What\tDay\tAmount\tPaid\tKind\n=차\t3/20/26\t$1,234.50\tTRUE\tmeals\nTrain\t4/2/26\t(2,000)\tFALSE',
  'What,Day,Amount,Paid,Kind\n=차,2026년 3월 20일,"1,234.5",예,ｍｅａｌｓ\nTrain,2026-04-02T00:30:00+09:00,"-2,000",아니요,',
])('a table as people save it gives the same rows: %#', async (text) => {
  expect(await read(text)).toEqual(ROWS);
});

test.each([
  ['What;Day;Amount;Paid\na;2026-01-01;1.234;no', 'Row 2: the number "1.234" is ambiguous'],
  ['What,Day,Amount,Paid\n\na,01/02/2026,1,no', 'Row 3: the date "01/02/2026" is ambiguous'],
  ['What,Day,Amount,Paid\na,2026-02-30,1,no', 'Row 2, "Day": "2026-02-30" is not a date'],
  ['What,Day,Amount,Paid\na,2026-01-01,1.2.3,no', '"1.2.3" is not a number'],
  ['What,Day,Amount,Paid,Kind\na,2026-01-01,1,no,rent', 'Row 2: "rent" does not fit "Kind"'],
  ['What,Day,Paid,Amount\na,2026-01-01,no,1,200', 'more cells than the header'],
  ['What,Day\na,2026-01-01', 'no column for: Amount, Paid'],
  ['', 'is empty'],
])('%j is refused with its cause', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('what is exported comes back the same', async () => {
  const row = fc.record({
    What: fc.constantFrom('=1+1', '007', '-x', 'a;=1+1;b', 'a, "b"\nc', '12', '😀'),
    Day: fc
      .date({ min: new Date('1950'), max: new Date('2100'), noInvalidDate: true })
      .map((day) => day.toJSON().slice(0, 10)),
    Amount: fc.integer().map((number) => number / 1000),
    Paid: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row), fc.constantFrom('a.csv', 'a.xlsx'), async (rows, name) => {
      expect(await read(await writeTable({ name }, tableOf(FORM, rows)), name)).toEqual(rows);
    }),
    { numRuns: 40 },
  );
});

test('fields that differ only in letter case each get their own column, or none', async () => {
  const form = formOf({ fields: ['Name', 'name: text?', 'Town'] });
  expect(await read('name,TOWN,Name\na,b,c', 'in.csv', form)).toEqual([{ Name: 'c', name: 'a', Town: 'b' }]);
  await expect(read('NAME,Town\na,b', 'in.csv', form)).rejects.toThrow('no column for: Name');
});

test('a workbook gives the sheet with the fields, its dates from 1904, and the results of its formulas', async () => {
  using desk = new Desk();
  const values = [
    ['What', 'Day', 'Amount', 'Paid'],
    ['Tea', 44_565, { formula: '0.1+0.2' }, true],
    [7, 44_566, 2, false],
  ];
  await desk.make('in.xlsx', [
    { op: 'set', at: 'A1', values: [['Notes']] },
    { op: 'add_sheet', name: 'Costs' },
    { op: 'set', at: 'Costs!B3', values },
    { op: 'format', at: 'Costs!C4:C5', numberFormat: 'd/m/yy' },
    { op: 'format', at: 'Costs!B5', numberFormat: '000' },
    { op: 'format', at: 'Costs!D4', numberFormat: '"$"0' },
  ]);
  const parts = unzipSync(desk.bytes('in.xlsx'));
  const book = String(Buffer.from(parts['xl/workbook.xml'])).replace('<bookViews', '<workbookPr date1904="1"/>$&');
  expect(await read(zipSync({ ...parts, 'xl/workbook.xml': Buffer.from(book) }), 'misnamed.csv')).toEqual([
    { What: 'Tea', Day: '2026-01-05', Amount: 0.3, Paid: true },
    { What: '007', Day: '2026-01-06', Amount: 2, Paid: false },
  ]);
  await desk.edit('in.xlsx', { op: 'format', at: 'Costs!D5', numberFormat: '0 [$€-407]' });
  await expect(read(desk.bytes('in.xlsx'))).rejects.toThrow('different currencies');
});
