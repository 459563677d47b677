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
