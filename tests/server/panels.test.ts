import { expect } from 'vitest';
import { EXPENSES, ROWS, valuesOf } from '../support/panels.js';
import { Teammate } from '../support/people.js';
import { test } from '../support/server-test.js';
import { use } from '../support/world.js';

test('rows are checked and changed all or none, and no change of the panel loses a value', async ({ world }) => {
  await world.start();
  const save = (changes) => world.api('POST /api/panel', { ...EXPENSES, ...changes });
  await expect(save({ fields: ['Amount: money'] })).rejects.toThrow('"Amount: money" is no field');
  await expect(save({ fields: ['Amount', 'Paid: yes/no'] })).rejects.toThrow('"Total" needs a number');
  await expect(save({ fields: ['Amount: number'] })).rejects.toThrow('"Unpaid" picks rows');
  const { id } = await save();
  const change = (changes) => world.api('POST /api/panel/rows', { id, ...changes });
  await expect(change({ add: [ROWS[0], { ...ROWS[1], Amount: 'much' }] })).rejects.toThrow('does not fit "Amount"');
  await expect(change({ add: [{ ...ROWS[0], Tip: 1 }] })).rejects.toThrow('no field "Tip"');
  const { added } = await change({ add: ROWS });
  await expect(change({ remove: [added[0], 999] })).rejects.toThrow('Row 999');
  expect(await world.api('GET /api/panels')).toMatchObject([{ rows: 2, figures: [-765.5, 1] }]);

  await save({ id, fields: ['What', 'Amount: number'], tiles: [] });
  await change({ update: [{ id: added[1], values: { amount: 7 } }], remove: [added[0]] });
  await change({ restore: [added[0]] });
  expect(await (await world.request('GET /api/panel/export', { id, format: 'csv' })).text()).toContain(
    `"'=차",1234.5,2026-03-20`,
  );
  expect(await save({ id })).toMatchObject({ figures: [1241.5, 1] });
  expect(await valuesOf(world, id)).toEqual([ROWS[0], { ...ROWS[1], Amount: 7 }]);

  const many = `What,Day,Amount,Paid\n${'a,2026-01-01,0.1,no\n'.repeat(19_998)}`;
  const bring = (text) => world.api(`POST /api/panel/import?id=${id}&name=a.csv`, Buffer.from(text));
  await expect(bring(`${many}b,2026-01-01,1,no`)).rejects.toThrow('at most 20,000 rows');
  await bring(many);
  expect(await world.api('GET /api/panels')).toMatchObject([{ rows: 20_000, figures: [3241.3, 19_999] }]);
});

test('a field keeps its values under another letter case or name, and Name is not name', async ({ madang }) => {
  const tiles = [{ label: 'Sum', of: 'sum', field: 'Cost' }];
  const { id } = await madang.api('POST /api/panel', {
    name: 'Mixed',
    fields: ['Name', 'name', 'Cost: number'],
    tiles,
  });
  const save = (fields, more) => madang.api('POST /api/panel', { id, name: 'Mixed', fields, ...more });
  const change = (changes) => madang.api('POST /api/panel/rows', { id, ...changes });
  const [row] = (await change({ add: [{ Name: 'a', name: 'b', cost: 2 }] })).added;
  await change({ update: [{ id: row, values: { name: 'c' } }] });
  await expect(change({ update: [{ id: row, values: { NAME: 'd' } }] })).rejects.toThrow('no field "NAME"');
  expect(await save(['Name', 'name', 'COST: number'], { tiles })).toMatchObject({ figures: [2] });
  await save(['Name', 'Price: number'], { renames: { COST: 'Price' } });
  expect(await valuesOf(madang, id)).toEqual([{ Name: 'a', name: 'c', Price: 2 }]);
  await expect(save(['Name'], { renames: { Price: 'Name' } })).rejects.toThrow('cannot become');

  await save(['Name']);
  await save(['Name', 'price: date', 'COST: number?']);
  await change({ update: [{ id: row, values: { Name: 'e', COST: 5 }, was: { Name: 'a', COST: '' } }] });
  await expect(change({ update: [{ id: row, values: { Name: 'f' }, was: { Name: 'a' } }] })).rejects.toThrow(
    'changed "Name" to "e"',
  );
  expect(await valuesOf(madang, id)).toEqual([{ Name: 'e', name: 'c', price: 2, COST: 5 }]);
});

test('an import is previewed, keeps to one currency, and is undone after one of its rows is gone', async ({
  madang,
}) => {
  const { id } = await madang.api('POST /api/panel', EXPENSES);
  const send = (path, text, more = '') =>
    madang.api(`POST /api/panel/${path}?id=${id}&name=a.csv${more}`, Buffer.from(text));
  const dollars = 'What,Day,Amount,Paid,\nTea,01/02/2026,$1,no,hot\nRice,01/02/2026,$2,no,\nTotal,,$3,,';
  expect((await send('import/preview', dollars)).preview.question).toMatchObject({ about: 'dates' });
  await expect(send('import', dollars)).rejects.toThrow('dates=mdy "2026-01-02"');
  const { added, ...report } = await send('import', dollars, '&dates=mdy');
  expect(report).toMatchObject({ otherColumns: ['E'], preview: { rows: 2, notes: [{ what: 'total' }] } });
  expect(await madang.api('GET /api/panel/rows', { id, q: 'e 2026', offset: 1 })).toMatchObject({
    total: 2,
    rows: [{ values: { What: 'Tea', Day: '2026-01-02' } }],
  });

  const [euros, columns] = ['no,Bread,2026-01-05,€4', '&columns=B%0AC%0AD%0AA'];
  expect((await send('import/preview', euros, columns)).preview.fault).toContain('is in $ here, but in €');
  await madang.api('POST /api/panel/rows', { id, remove: [added[0]] });
  await madang.api('POST /api/panel/rows', { id, remove: added });
  await send('import', euros, columns);
  expect(await valuesOf(madang, id)).toEqual([{ What: 'Bread', Day: '2026-01-05', Amount: 4, Paid: false }]);
});

test('a search finds words however they were typed, and only in values', async ({ madang }) => {
  const tiles = [{ label: 'Sum', of: 'sum', field: 'Size "x"' }];
  const fields = ['What', 'Size "x": number'];
  const { id } = await madang.api('POST /api/panel', { name: 'Words', fields, tiles });
  const texts = ['CAFÉ Noir', '점심 がき'.normalize('NFD'), '\uf9e1 ЧАЙ', '50% "a\\b"\nok'];
  await madang.api('POST /api/panel/rows', { id, add: texts.map((What) => ({ What, 'Size "x"': 0.25 })) });
  const found = async (q) => (await madang.api('GET /api/panel/rows', { id, q })).total;
  for (const q of ['noir café', '점심', 'がき', '\u674e', 'чай', '% "a\\b"'])
    expect([q, await found(q)]).toEqual([q, 1]);
  expect([await found('what'), await found('nok'), await found('0.25')]).toEqual([0, 0, 4]);
  expect(await madang.api('GET /api/panels')).toMatchObject([{ figures: [1] }]);
});

test('a coding agent changes rows once it is allowed to', async ({ world }) => {
  await world.start();
  await world.addProject();
  const { id } = await world.api('POST /api/panel', EXPENSES);
  const { client } = await world.chat(
    world.script(use('mcp__madang__panel_change_rows', { id, add: ROWS }), { text: 'Added.' }),
  );
  const { requestId } = await client.next('permission_request');
  expect(await valuesOf(world, id)).toEqual([]);
  await world.api('POST /api/inbox/answer', { requestId, allow: true });
  await client.next('done');
  expect(await valuesOf(world, id)).toEqual(ROWS);
});

test('a panel is for those it is shared with, each with their right', async ({ madang }) => {
  const [buyer, taster, guest] = [
    await Teammate.join(madang, 'Buyer'),
    await Teammate.join(madang, 'Taster'),
    await Teammate.join(madang, 'Guest', 'viewer'),
  ];
  const { id } = await buyer.api('POST /api/panel', EXPENSES);
  const share = (person, right) => buyer.api('POST /api/share', { kind: 'panel', id, person, right });
  const add = (person) =>
    person.api('POST /api/panel/rows', { id, add: [{ What: 'Tea', Day: '2026-03-20', Amount: 1, Paid: true }] });
  await share('*', 'view');
  await expect(add(taster)).rejects.toThrow('403');
  await share('*', 'edit');
  await add(taster);
  expect(await guest.api('GET /api/panels')).toMatchObject([{ right: 'view', rows: 1 }]);
  await expect(taster.api('POST /api/panel/remove', { id })).rejects.toThrow('403');
  await expect(share(buyer.id)).rejects.toThrow('needs an owner');
  await expect(share(guest.id, 'own')).rejects.toThrow('400');
});
