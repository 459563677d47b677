import { join } from 'node:path';
import { expect } from 'vitest';
import { drawOutline } from '../../src/server/automation/processes/definitions.ts';
import { Outline } from '../../src/server/automation/processes/outlines/outline.ts';
import { tell } from '../support/assistant.js';
import { waitingFor } from '../support/inbox.js';
import { Teammate, auditOf } from '../support/people.js';
import { test } from '../support/server-test.js';
import { use } from '../support/world.js';

test("a process's steps go to the holders of its roles, can be passed on, and are in the audit log", async ({
  madang,
}) => {
  const [buyer, chief, deputy] = await Promise.all(
    ['Buyer', 'Chief', 'Deputy'].map((name) => Teammate.join(madang, name)),
  );
  const steps = [
    { name: 'Get a quote', role: 'Buying', form: ['Price: number'] },
    {
      name: 'Approve',
      role: 'Approving',
      decision: { accept: 'Order it', reject: 'Ask again', backTo: 'Get a quote' },
    },
  ];
  const xml = await drawOutline(Outline.parse({ name: 'Buy tea', steps }));
  const { id } = await buyer.api('POST /api/process', { xml });
  const holder = { id, role: 'Approving', person: chief.id };
  await expect(deputy.api('POST /api/process/holder', holder)).rejects.toThrow('403');
  await expect(deputy.api('POST /api/process', { id, xml })).rejects.toThrow('403');
  await buyer.api('POST /api/process/holder', holder);
  const run = await buyer.api('POST /api/process/start', { id });
  await expect(chief.api('GET /api/run', run)).rejects.toThrow('404');
  const [forChief, forDeputy] = [await chief.connect(), await deputy.connect()];
  for (const client of [forChief, forDeputy]) client.send({ type: 'watch' });
  await buyer.api('POST /api/process/answer', {
    requestId: (await waitingFor(buyer)).requestId,
    values: { Price: 12 },
  });
  expect((await forChief.next('notice')).notice).toMatchObject({ kind: 'needs_you', detail: 'Approve' });
  expect(forDeputy.frames.filter(({ type }) => type === 'notice')).toEqual([]);

  await madang.restart();
  const { requestId } = await waitingFor(chief);
  const approval = { requestId, choice: 'Order it' };
  for (const other of [buyer, madang])
    await expect(other.api('POST /api/process/answer', approval)).rejects.toThrow('403');
  expect([await buyer.api('GET /api/runs'), await chief.api('GET /api/runs')]).toMatchObject([
    [{ requestIds: [] }],
    [{ requestIds: [requestId] }],
  ]);
  await expect(chief.api('POST /api/run/cancel', run)).rejects.toThrow('403');
  await expect(deputy.api('POST /api/inbox/assign', { requestId, to: deputy.id })).rejects.toThrow('404');
  await chief.api('POST /api/inbox/assign', { requestId, to: deputy.id });
  await expect(chief.api('POST /api/process/answer', approval)).rejects.toThrow('403');
  await deputy.api('POST /api/process/answer', approval);
  await expect.poll(async () => (await buyer.api('GET /api/run', run)).status).toBe('complete');
  expect((await buyer.api('GET /api/run', run)).visits.flatMap(({ person }) => person ?? [])).toEqual([
    buyer.id,
    deputy.id,
  ]);
  expect((await auditOf(madang)).slice(-3)).toMatchObject([
    { person: buyer.id, action: 'answered', detail: 'Price: 12' },
    { person: chief.id, action: 'assigned', detail: 'Deputy' },
    { person: deputy.id, action: 'answered', subject: 'Approve: Buy tea', detail: 'Order it', runId: run.id },
  ]);
  expect(await (await madang.request('GET /api/audit/export')).text()).toContain(
    'Deputy,deputy@example.com,answered,Approve: Buy tea,Order it',
  );
});

test('work is handed over by a sentence with its files, or by the agent with its conversation', async ({ world }) => {
  await world.withBuiltin().start();
  const [buyer, taster, clerk] = await Promise.all(
    ['Buyer', 'Head Taster', '김민원'].map((name) => Teammate.join(world, name)),
  );
  const { uploadId } = await buyer.send('POST /api/upload', { name: 'list.txt' }, 'Sejak');
  const said = await tell(buyer, 'Hand this to taster: try these', { attachments: [uploadId] });
  expect(said.card).toMatchObject({ kind: 'handover', person: taster.id });
  expect((await tell(buyer, '민원님에게 견적서 넘겨 줘')).card).toMatchObject({ person: clerk.id });
  expect(await taster.api('GET /api/runs')).toEqual([]);
  await buyer.api('POST /api/assistant/card', { id: said.id, accept: true });
  const { requestId, runId, input } = await waitingFor(taster);
  const { projectPath } = await taster.api('GET /api/run', { id: runId });
  expect([input.from, (await taster.api('GET /api/ws/file', { path: join(projectPath, 'list.txt') })).content]).toEqual(
    [buyer.id, 'Sejak'],
  );
  await taster.send('POST /api/ws/file/raw', { path: join(projectPath, 'notes.txt') }, 'Fine');
  await taster.api('POST /api/inbox/answer', { requestId, allow: true, message: 'All good' });
  await expect
    .poll(() => buyer.api('GET /api/run', { id: runId }))
    .toMatchObject({ status: 'complete', visits: [{ output: 'All good', person: taster.id }] });

  await buyer.api('POST /api/assistant/message', {
    text: `Write ${world.script(use('hand_over', { to: 'taster', text: 'Check my sums' }), { text: 'Sent.' })}`,
  });
  const confirmation = await waitingFor(buyer);
  await expect(taster.api('GET /api/ws/session', confirmation)).rejects.toThrow('404');
  await buyer.api('POST /api/inbox/answer', { requestId: confirmation.requestId, allow: true });
  const { sessionId } = (await waitingFor(taster)).input;
  expect(JSON.stringify(await taster.api('GET /api/ws/session', { sessionId }))).toContain('Check my sums');
  await expect(taster.api('PATCH /api/ws/session', { sessionId, title: 'Mine' })).rejects.toThrow('403');
  expect((await tell(buyer, `Write ${world.script({ text: 'More on my sums.' })}`)).sessionId).not.toBe(sessionId);

  const lent = await waitingFor(taster);
  const reads = () =>
    Promise.all([taster, clerk].map(async (person) => (await person.request('GET /api/ws/session', { sessionId })).ok));
  await taster.api('POST /api/inbox/assign', { requestId: lent.requestId, to: clerk.id });
  expect(await reads()).toEqual([false, true]);
  await clerk.api('POST /api/inbox/answer', { requestId: lent.requestId, allow: false, message: 'No time' });
  await expect
    .poll(async () => (await buyer.api('GET /api/run', { id: lent.runId })).error)
    .toBe('김민원 declined it. No time');
  expect(await reads()).toEqual([false, false]);
});

test("what others wait for goes on when its starter becomes a viewer, and a removed person's email is another person's", async ({
  madang,
}) => {
  const [buyer, taster] = [await Teammate.join(madang, 'Buyer'), await Teammate.join(madang, 'Taster')];
  await buyer.api('POST /api/folder', { name: 'Private' });
  const { runId: id } = await buyer.api('POST /api/handover', { to: taster.id, text: 'Taste it' });
  const { requestId } = await waitingFor(taster);
  await madang.api('PATCH /api/person', { id: buyer.id, role: 'viewer' });
  expect(await madang.api('GET /api/folders')).toEqual([]);
  await madang.api('POST /api/run/pause', { id });
  await madang.api('POST /api/run/resume', { id });
  expect((await waitingFor(taster)).requestId).toBe(requestId);
  await taster.api('POST /api/inbox/answer', { requestId, allow: true });
  await expect.poll(async () => (await buyer.api('GET /api/run', { id })).status).toBe('complete');

  await madang.api('DELETE /api/person', { id: buyer.id });
  const next = await Teammate.join(madang, 'Buyer');
  expect([next.id === buyer.id, await next.api('GET /api/runs'), await next.api('GET /api/folders')]).toEqual([
    false,
    [],
    [],
  ]);
  await expect(madang.api('POST /api/person', { name: 'Two', email: 'a@example.com, b@example.com' })).rejects.toThrow(
    'not one email',
  );
});
