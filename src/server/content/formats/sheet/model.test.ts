import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { BUDGET, Desk } from '../../../../../tests/support/documents.js';
import { WORK } from '../work.ts';

const desk = new Desk();
const SHEET = 'xl/worksheets/sheet1.xml';
const set = (at, ...row) => ({ op: 'set', at, values: [row] });
afterAll(() => desk[Symbol.dispose]());

async function fromEditor(name, change) {
  const grid = await desk.grid(name);
  const sheets = grid.sheets.map((sheet) => ({ ...sheet, was: sheet.name, shifts: [], isWhole: true }));
  change(sheets, grid.styles);
  const { edited } = await WORK.changeGrid(
    desk.source(name),
    Buffer.from(JSON.stringify({ styles: grid.styles, sheets })),
  );
  if (edited) desk.write(name, edited.bytes);
  return edited;
}

test('results follow their inputs through other sheets, new rows and a new name', async () => {
  await desk.make('a.xlsx', [
    ...BUDGET,
    { op: 'add_sheet', name: 'Sum up' },
    set("'Sum up'!A1", { formula: 'A2*2' }),
    set("'Sum up'!A2", { formula: 'Sheet1!D4' }),
  ]);
  await desk.edit('a.xlsx', { op: 'insert', at: '3:3' }, set('D3', 10), {
    op: 'rename_sheet',
    sheet: 'sheet1',
    name: '예산 2027',
  });
  await desk.edit('a.xlsx', set('B2', 4));
  expect(await desk.cells('a.xlsx', 'Sum up')).toEqual({
    A1: { formula: '=A2*2', result: 136 },
    A2: { formula: "='예산 2027'!D5", result: 68 },
  });
});

test('any text comes back as that text, and never as a formula or a number', async () => {
  const texts = ['=1+1', '007', '+82 10', '@SUM(A1)', '_x000D_', '#N/A', ' a\n<b>&', 'TRUE', '\u0001😀'];
  await fc.assert(
    fc.asyncProperty(
      fc.array(
        fc
          .string({ minLength: 1, unit: 'binary' })
          .filter((text) => !text.includes('\r') && !/[\ufffe\uffff]/.test(text)),
        { maxLength: 5 },
      ),
      async (more) => {
        await desk.make('text.xlsx', [set('A1', ...texts, ...more)]);
        expect(Object.values(await desk.cells('text.xlsx'))).toEqual([...texts, ...more]);
        expect(desk.parts('text.xlsx')[SHEET]).not.toContain('<f>');
      },
    ),
    { numRuns: 15 },
  );
  expect(await fromEditor('text.xlsx', () => {})).toBeUndefined();
});

test('an edit that changes nothing says so, and a wrong one changes nothing', async () => {
  await desk.make('same.xlsx', BUDGET);
  expect(
    await desk.edit('same.xlsx', set('A2', 'Tea', 3), { op: 'format', at: 'A1', bold: true }, BUDGET[1]),
  ).toBeUndefined();
  await expect(desk.edit('same.xlsx', set('A2', 'x'), set('Nowhere!A1', 1))).rejects.toThrow(
    /Operation 2.*no sheet "Nowhere"/,
  );
  await expect(desk.edit('same.xlsx', { op: 'format', at: 'A1:XFD1000000', bold: true })).rejects.toThrow(
    '2,000,000 cells',
  );
  await expect(desk.edit('same.xlsx', { op: 'merge', at: 'A1:B1' })).rejects.toThrow('would hide');
});

test('overwriting a formula is a loss, deleting its row is not, and a formula that this breaks is', async () => {
  const verdicts = async (op) =>
    Object.fromEntries(
      (await desk.make('out.xlsx', [op], 'b.xlsx')).review.map(({ kind, verdict }) => [kind, verdict]),
    );
  await desk.make('b.xlsx', BUDGET);
  expect(await verdicts(set('D2', 37.5))).toEqual({ formulas: 'loss' });
  expect(await verdicts({ op: 'delete', at: '2:2' })).toEqual({ rows: 'requested', results: 'change' });
  expect(await verdicts({ op: 'delete', at: 'B:B' })).toEqual({ columns: 'requested', errors: 'loss' });
});

test('a template repeats its row, and its total grows', async () => {
  const row = ['{{items.name}}', '{{items.price}}', { formula: 'B2*2' }];
  await desk.make('form.xlsx', [
    set('A1', 'For {{ Name }}', '{{date}}'),
    set('A2', ...row),
    set('C3', { formula: 'SUM(C2:C2)' }),
  ]);
  const items = [
    { name: '=cmd()', price: 1 },
    { name: '{{name}}', price: 2 },
  ];
  const { warnings } = await desk.edit('form.xlsx', { op: 'fill', values: { name: 'Ana', items } });
  expect(await desk.cells('form.xlsx')).toMatchObject({
    A1: 'For Ana',
    A2: '=cmd()',
    A3: '{{name}}',
    B3: 2,
    C4: { formula: '=SUM(C2:C3)', result: 6 },
  });
  expect(warnings).toEqual(['No value was given for: date.']);
});

test('shared formulas, mixed text, unknown functions and a prefix on every element survive an edit', async () => {
  await desk.make('odd.xlsx', [set('A1', 1)]);
  const rich =
    '<x:is><x:r><x:rPr><x:b/></x:rPr><x:t>Bo</x:t></x:r><x:r><x:t>ld</x:t></x:r><x:rPh><x:t>yomi</x:t></x:rPh></x:is>';
  const rows = `<x:row><x:c><x:v>1</x:v></x:c><x:c><x:f t="shared" si="0" ref="B1:B2">A1*2</x:f><x:v>2</x:v></x:c><x:c t="inlineStr">${rich}</x:c></x:row>
    <x:row><x:c><x:v>5</x:v></x:c><x:c><x:f t="shared" si="0"/><x:v>10</x:v></x:c><x:c><x:f>OWN(A2)</x:f><x:v>7</x:v></x:c></x:row>`;
  desk.patch(
    'odd.xlsx',
    SHEET,
    () =>
      `<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
  );
  const { warnings } = await desk.edit('odd.xlsx', set('A2', 6));
  expect(await desk.cells('odd.xlsx')).toMatchObject({
    C1: 'Bold',
    B2: { formula: '=A2*2', result: 12 },
    C2: { notComputed: true },
  });
  expect(desk.parts('odd.xlsx')[SHEET]).toContain(rich);
  expect(warnings.join()).toContain('Sheet1!C2');
});

test("a table's description follows its cells", async () => {
  await desk.make('table.xlsx', [
    set('A1', 'Item', 'Cost'),
    set('A2', 'Tea', 3),
    set('E1', { formula: 'SUM(Orders[Cost])' }),
  ]);
  const table =
    '<table ref="A1:B2" displayName="Orders"><autoFilter ref="A1:B2"/><tableColumns count="2"><tableColumn id="1" name="Item"/><tableColumn id="2" name="Cost"/></tableColumns></table>';
  desk.patch('table.xlsx', 'xl/tables/table1.xml', () => table);
  desk.patch(
    'table.xlsx',
    'xl/worksheets/_rels/sheet1.xml.rels',
    () => '<Relationships><Relationship Id="t" Type="x/table" Target="../tables/table1.xml"/></Relationships>',
  );
  await desk.edit('table.xlsx', { op: 'insert', at: 'A:A' }, { op: 'insert', at: 'C:C' }, set('D1', 'Price'), {
    op: 'insert',
    at: '1:1',
  });
  const written = desk.parts('table.xlsx')['xl/tables/table1.xml'];
  expect([...written.matchAll(/ (?:name|ref)="(.*?)"/g)].map(([, value]) => value)).toEqual([
    'B2:D3',
    'B2:D3',
    'Item',
    'Column1',
    'Price',
  ]);
  expect((await desk.cells('table.xlsx')).G2.formula).toBe('=SUM(Orders[Price])');
});

test('the editor can swap the names of sheets, add one, and is told what was not written', async () => {
  await desk.make('e.xlsx', [...BUDGET, { op: 'add_sheet', name: 'Other' }]);
  const { review } = await fromEditor('e.xlsx', (sheets, styles) => {
    [sheets[0].name, sheets[1].name] = ['Other', 'Sheet1'];
    styles.mine = { italic: true, fill: '#ff0000' };
    sheets.unshift({
      name: 'New',
      hidden: false,
      shifts: [],
      isWhole: true,
      cells: { 0: { 0: { v: 'x', s: 'mine', isMixed: true }, 1: { f: '=UNIQUE(A:A)' } } },
    });
  });
  const { sheets, styles } = await desk.grid('e.xlsx');
  expect(sheets.map(({ name, cells }) => [name, cells[0]?.[0].v])).toEqual([
    ['New', 'x'],
    ['Other', 'Item'],
    ['Sheet1', undefined],
  ]);
  expect(styles[sheets[0].cells[0][0].s]).toMatchObject({ italic: true, fill: '#ff0000' });
  expect(review.filter(({ verdict }) => verdict === 'loss').map(({ kind }) => kind)).toEqual(['mixedFormats']);
});

test('csv comes in however it was saved, and goes out with its texts harmless', async () => {
  const clean = {
    A1: 'Name',
    B1: 'Zip',
    C1: 'Day',
    A2: '=A1',
    B2: '007',
    C2: { date: '2026-03-01' },
    A3: '차, 茶',
    B3: -1.5,
  };
  for (const csv of [
    'Name,Zip,Day\n=A1,007,2026-03-01\n"차, 茶",-1.5,\n',
    '\ufeffsep=;\r\nName;Zip;Day\r\n\r\n=A1;007;2026-03-01\r\n차, 茶;-1.5;',
  ]) {
    desk.write('in.xlsx', (await WORK.convert(desk.write('in.csv', csv), 'in.xlsx')).bytes);
    expect(await desk.cells('in.xlsx')).toEqual(clean);
  }
  expect(String((await WORK.convert(desk.source('in.xlsx'), 'out.csv')).bytes)).toBe(
    '\ufeffName,Zip,Day\r\n"\'=A1",007,2026-03-01\r\n"차, 茶",-1.5,\r\n',
  );
  await expect(WORK.convert(desk.write('old.csv', Buffer.from([0xc2, 0xf7])), 'old.xlsx')).rejects.toThrow(
    'is unclear',
  );
});

test('a formula that Excel would have to repair is refused, or kept as text if a person typed it', async () => {
  await desk.make('bad.xlsx', [...BUDGET, { op: 'merge', at: 'A9:C9' }]);
  for (const formula of ['SUM(A2:B2', '1+*', 'A2)+(1', '"open', 'LET(x,A2)', 'ROUND(A2)'])
    await expect(desk.edit('bad.xlsx', set('F1', { formula })), formula).rejects.toThrow('is incomplete');
  const sound = [
    'IF(A2<>"(",-1*-2,5%)',
    'IFERROR(#N/A,#DIV/0!)',
    'SUM({1,-2;3,4})',
    'IF(B2>=1,,2)',
    "'Sheet1'!B2&\"'\"",
  ];
  await desk.edit('bad.xlsx', set('F1', ...sound.map((formula) => ({ formula }))));
  await expect(desk.edit('bad.xlsx', set('B9', 1))).rejects.toThrow('hidden by the merge A9:C9');

  const { review } = await fromEditor('bad.xlsx', ([{ cells }]) => (cells[20] = { 0: { f: '=1+*' } }));
  expect(review).toContainEqual({ kind: 'unwritable', what: 'gone', before: 1, after: 0, verdict: 'loss' });
  expect((await desk.cells('bad.xlsx')).A21).toBe('=1+*');
});

test('the repeated rows of a template all find their total', async () => {
  const rows = [set('A1', '{{items.n}}', { formula: 'A1/A2' }), set('A2', { formula: 'SUM(A1)' })];
  await desk.make('shares.xlsx', rows);
  await desk.edit('shares.xlsx', { op: 'fill', values: { items: [{ n: 1 }, { n: 3 }] } });
  expect(await desk.cells('shares.xlsx')).toMatchObject({
    B1: { result: 0.25 },
    B2: { result: 0.75 },
    A3: { result: 4 },
  });
});
