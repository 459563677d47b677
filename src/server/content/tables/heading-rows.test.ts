import { expect, test } from 'vitest';
import { readFields } from './fields.ts';
import { Table } from './table.ts';

const csv = (lines) => ({ name: 'in.csv', bytes: () => [Buffer.from(lines.replaceAll('|', '\n'))] });

test.for([
  ['날짜,금액,,비고|,수입,지출,|2026-01-05,1,2,a', '날짜,금액 수입,금액 지출,비고'],
  ['가계부,,,(단위: 원)|날짜,금액,,비고|날짜,수입,지출,비고|2026-01-05,1,2,a', '날짜,금액 수입,금액 지출,비고'],
  ['帳簿|日付,金額,金額|日付,収入,支出|2026-01-05,1,2', '日付,金額 収入,金額 支出'],
  ['Who,Contact|,Mail,Town|Buyer,a@b,Seoul', 'Who,Contact Mail,Contact Town'],
  [',Q1,,Q2,|Item,Count,Sum,Count,Sum|Tea,1,2,3,4', 'Item,Q1 Count,Q1 Sum,Q2 Count,Q2 Sum'],
  ['Item,Sales,|,2025,2026|Tea,1,2', 'Item,Sales 2025,Sales 2026'],
  ['품목,2026년,,|,1월,2월,3월|차,1,2,3', '품목,2026년 1월,2026년 2월,2026년 3월'],
  ['品目,実績,,,|,上期,,下期,|,数,額,数,額|茶,1,2,3,4', '品目,実績 上期 数,実績 上期 額,実績 下期 数,実績 下期 額'],
  ['품목,금액,무게|,(원),(kg)|차,1,2', '품목,금액 (원),무게 (kg)'],
  ['Report,,|,Name,Amount|0,Tea,1', 'A,Name,Amount'],
  ['Report,,By the till|Name,Name,Amount|a,b,1', 'Name,Name (2),Amount'],
  ['Costs,,|Name,Kind,Amount|a,b,1', 'Name,Kind,Amount'],
])('the headings of %s', async ([lines, names]) => {
  const table = await Table.open(csv(lines));
  await table.read([], () => {});
  expect([table.columns.map(({ name }) => name).join(), table.describe().rows]).toEqual([names, 1]);
});

test.for([
  'Name,Note,|Tea,hot,green|Rice,cold,',
  'Name,Note|,hot|Rice,cold',
  'Name,Note,|,1,2|Rice,3,4',
  'Name,Note|,(none)|Rice,cold',
  'Name,Note,Amount|(unknown),(none),|Rice,cold,1',
])('the second row of %s is data', async (lines) => {
  const table = await Table.open(csv(lines));
  await table.read([], () => {});
  expect(table.describe().rows).toBe(2);
});

const read = (lines, names, answers = {}) =>
  readFields(csv(lines), {
    fields: names.map((name, at) => ({ name, kind: at ? 'number' : 'text', isRequired: true })),
    answers,
    mostRows: 9,
  });

test('a field takes a grouped column by its whole name, or by its own if no other has that', async () => {
  const page = 'Item,Q1,,Q2,|,Count,Sum,Count,Tax|';
  const lines = `${page}Tea,1,2,3,4|${page}Rice,5,6,7,8`;
  const { rows } = await read(lines, ['Item', 'q2 count', 'Q1 (Sum)', 'Tax']);
  expect(rows.map(({ values }) => values.join())).toEqual(['Tea,3,2,4', 'Rice,7,6,8']);
  await expect(read(lines, ['Item', 'Count'])).rejects.toThrow('Count');
});

test('totals are known by their usual labels, and things with like names stay', async () => {
  const totals = 'Total amount|Meals Total|TOTAL (2)|1월 계|월계|[소 계]|식비 합계|当月計|合計金額|本年累计'.split('|');
  const things = ['Total Wine', '시계', '온도계', '会計', 'Summer'];
  const lines = [...things, ...totals].map((label) => `${label},1,`);
  const table = `What,Amount,Note|${lines.join('|')}|합계,1,부가세 포함|Total,1,fuel`;
  const { rows } = await read(table, ['What', 'Amount']);
  expect(rows.map(({ values }) => values[0])).toEqual([...things, 'Total']);
  expect((await read('Case,Step,Cost,Who|C1,Check total,1,|C1,売上集計,2,', ['Case', 'Cost'])).rows).toHaveLength(2);
});

test('a row that only looks like a total can be kept', async () => {
  const keeping = (keep) => read('Station,Litres|Shell,1|Total,2|Sum,3', ['Station', 'Litres'], { keep });
  expect(await keeping('3')).toMatchObject({
    rows: [{ line: 2 }, { values: ['Total', 2] }],
    preview: { notes: [{ what: 'kept' }, { what: 'total', count: 1 }] },
  });
  expect((await keeping('total')).rows).toHaveLength(3);
});
