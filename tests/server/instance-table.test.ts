import { strFromU8, unzipSync } from 'fflate';
import { expect } from 'vitest';
import { inDatabase } from '../support/parking.js';
import { Teammate } from '../support/people.js';
import { Instance, drawn } from '../support/processes.js';
import { test } from '../support/server-test.js';

const ROUTE = 'GET /api/process/instances';
const CLAIMS = {
  name: 'Claims',
  form: ['Purpose: text', 'Amount: number', 'Day: date', 'Urgent: yes/no?'],
  steps: [{ name: 'Check', role: 'Finance', form: ['Amount: number'] }],
};

/** Three claims of one starter, in a process that another member wrote. The first has been checked. */
async function withClaims(world) {
  await world.start();
  const [author, starter, checker, outsider] = await Promise.all(
    ['Author', 'Starter', 'Checker', 'Outsider'].map((name) => Teammate.join(world, name)),
  );
  const { id } = await author.api('POST /api/process', { xml: await drawn(CLAIMS) });
  await author.api('POST /api/process/holder', { id, role: 'Finance', person: checker.id });
  const runs = [];
  for (const values of [
    { Purpose: '=1+1', Amount: 1_650_000, Day: '2026-01-05', Urgent: true },
    { Purpose: '007', Amount: 900, Day: '2026-02-01' },
    { Purpose: '택시 Taxi', Amount: 12_000, Day: '2026-03-01' },
  ]) {
    runs.push(await Instance.start(starter, id, values));
    await runs.at(-1).request();
  }
  const { requestId } = await runs[0].request();
  await checker.api('POST /api/process/answer', { requestId, values: { Amount: 1_600_000 } });
  await runs[0].end();
  const download = async (person, query) => person.request(`${ROUTE}/export`, { id, ...query });
  return { id, author, starter, checker, outsider, runs, download };
}

test("a process's instances are filtered, sorted, paged and exported", async ({ world }) => {
  const { id, starter, checker, runs, download } = await withClaims(world);
  const due = "UPDATE requests SET request = json_set(request, '$.dueAt', ?) WHERE runId = ?";
  inDatabase(world, due, Date.now() - 1000, runs[1].id);
  inDatabase(world, due, Date.now() + 86_400_000, runs[2].id);

  const { total, columns, rows } = await world.api(ROUTE, { id });
  expect([total, columns.map(({ label }) => label)]).toEqual([
    3,
    ['Purpose', 'Amount', 'Day', 'Urgent', 'Check · Amount'],
  ]);
  const checked = columns.at(-1).key;
  expect(rows).toMatchObject([
    { status: 'running', startedBy: starter.id, steps: ['Check'], waitsFor: [checker.id], state: 'running' },
    { state: 'overdue' },
    { status: 'complete', waitsFor: [], values: { Amount: 1_650_000, [checked]: 1_600_000 } },
  ]);

  const found = async (query) =>
    (await world.api(ROUTE, { id, ...query })).rows.map((row) => runs.findIndex((run) => run.id === row.id));
  for (const [query, expected] of [
    [{ offset: 1, limit: 1 }, [1]],
    [{ order: 'ascending' }, [0, 1, 2]],
    [{ state: 'complete' }, [0]],
    [{ state: 'overdue' }, [1]],
    [{ since: rows[1].createdAt, until: rows[0].createdAt }, [1]],
    [{ waitsFor: checker.id }, [2, 1]],
    [{ startedBy: checker.id }, []],
    [{ q: `TAXI ${'택시'.normalize('NFD')}` }, [2]],
    [{ q: '1,650,000' }, [0]],
    [{ field: 'Purpose', q: '00' }, [1]],
    [{ field: 'Amount', min: 900, max: 12_000 }, [2, 1]],
    [{ field: 'Day', max: '2026-02-01' }, [1, 0]],
    [{ sort: 'field:Amount', order: 'ascending' }, [1, 2, 0]],
    [{ sort: 'due' }, [2, 1, 0]],
    [{ sort: 'due', order: 'ascending' }, [1, 2, 0]],
  ])
    expect(await found(query), JSON.stringify(query)).toEqual(expected);
  await expect(found({ field: 'Amount', min: 'much' })).rejects.toThrow('400');
  await expect(found({ id: 'none' })).rejects.toThrow('404');

  const inSeoul = new Date(rows[2].createdAt + 9 * 3_600_000).toJSON();
  const csv = await (await download(world, { state: 'complete', language: 'ko', timeZone: 'Asia/Seoul' })).text();
  expect(csv).toMatch(new RegExp(`^${inSeoul.slice(0, 10)}.${inSeoul.slice(11, 19)},완료,Starter,`, 'm'));
  expect(csv).toContain("'=1+1");
  expect(csv).toContain(',1650000,2026-01-05,예,1600000');
  const parts = unzipSync(await (await download(world, { format: 'xlsx' })).bytes());
  const xml = Object.values(parts)
    .map((part) => strFromU8(part))
    .join('');
  for (const piece of ['>=1+1</t>', '>007</t>', '<v>1650000</v>', '<v>46027</v>']) expect(xml).toContain(piece);
  expect(xml).not.toContain('<f>');
});

test('a rejected instance is not counted as complete', async ({ world }) => {
  await world.start();
  const steps = [{ name: 'Sign', role: 'Director', decision: { accept: 'Approve', reject: 'Reject' } }];
  const { id } = await world.api('POST /api/process', { xml: await drawn({ name: 'Orders', form: [], steps }) });
  for (const [choice, state] of [
    ['Approve', 'complete'],
    ['Reject', 'rejected'],
  ]) {
    const run = await Instance.start(world, id, {});
    const { requestId } = await run.request();
    await world.api('POST /api/process/answer', { requestId, choice, reason: 'As discussed' });
    await run.end();
    expect((await world.api(ROUTE, { id, state })).rows).toMatchObject([{ id: run.id, state }]);
  }
  expect((await world.api(ROUTE, { id, state: 'complete' })).total).toBe(1);
});

test('the author sees how all instances stand, but values are only for those who take part', async ({ world }) => {
  const { id, author, starter, checker, outsider, download } = await withClaims(world);
  const ofAuthor = await author.api(ROUTE, { id });
  expect(ofAuthor).toMatchObject({ total: 3, hasAll: true });
  expect(ofAuthor.rows[0]).toMatchObject({ isVisible: false, steps: ['Check'], waitsFor: [checker.id] });
  for (const text of [JSON.stringify(ofAuthor), await (await download(author)).text()])
    expect(text).not.toMatch(/Taxi|1650000|1600000/);
  for (const probe of [{ q: 'Taxi' }, { field: 'Amount', min: 0 }])
    expect((await author.api(ROUTE, { id, ...probe })).total).toBe(0);
  expect((await author.api(ROUTE, { id, sort: 'field:Amount' })).rows).toEqual(ofAuthor.rows);

  for (const person of [starter, checker])
    expect(await person.api(ROUTE, { id, q: 'Taxi' })).toMatchObject({ hasAll: false, rows: [{ isVisible: true }] });
  expect(await outsider.api(ROUTE, { id })).toMatchObject({ total: 0, rows: [] });
  expect((await (await download(outsider)).text()).trim().split('\n')).toHaveLength(1);
});
