import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect } from 'vitest';
import { APPROVE, RECEIPT, asSeenBy, listOf, setUpProcess } from '../support/claims.js';
import { runCli } from '../support/cli.js';
import { waitingFor } from '../support/inbox.js';
import { PASSWORD, Teammate, auditOf, cookieOf, withoutLogin } from '../support/people.js';
import { Instance, bpmn } from '../support/processes.js';
import { test } from '../support/server-test.js';
import { use } from '../support/world.js';

const OWN = 'Nobody approves their own request';
const team = (world, ...names) => Promise.all(names.map((name) => Teammate.join(world, name)));
const assigneeAt = async (run, step) => (await run.waitingAt(step)).assignee;

async function noticesOf(person) {
  const client = await person.connect();
  client.send({ type: 'watch' });
  client.send({ type: 'ping' });
  await client.next('pong');
  return (...kinds) => client.frames.flatMap(({ notice }) => (kinds.includes(notice?.kind) ? notice : []));
}

test('nobody approves their own request by any route, unless they work alone', async ({ madang }) => {
  const steps = [{ name: 'Enter receipts', role: 'Employee' }, APPROVE];
  const id = await setUpProcess(madang, { steps });
  const [alone, ofAdmin] = [await Instance.start(madang, id), await Instance.start(madang, id)];
  for (const run of [alone, ofAdmin]) await run.send('Enter receipts');
  await alone.send('Approve', {}, 'Accept');
  await alone.end();

  const [clerk, chief] = await team(madang, 'Clerk', 'Chief');
  const { requestId } = await ofAdmin.waitingAt('Approve');
  await expect(ofAdmin.send('Approve', {}, 'Accept')).rejects.toThrow(OWN);
  const answer = { requestId, allow: true, answers: { Approve: 'Accept' } };
  await expect(madang.api('POST /api/inbox/answer', answer)).rejects.toThrow(OWN);
  await expect(madang.api('POST /api/process/raise', { requestId, event: 'any' })).rejects.toThrow(OWN);
  const socket = await madang.connect();
  socket.send({ type: 'permission_response', ...answer });
  expect(JSON.stringify(await socket.next('error'))).toContain(OWN);
  expect(await listOf(madang)).toMatchObject([{ step: { requestId, needsApprover: true } }]);
  await madang.api('POST /api/inbox/assign', { requestId, to: chief.id });
  for (const person of [madang, chief])
    await expect(person.api('POST /api/inbox/assign', { requestId, to: 'owner' })).rejects.toThrow(OWN);
  // An admin inherits the steps of someone they remove.
  await madang.api('DELETE /api/person', { id: chief.id });
  await expect(ofAdmin.send('Approve', {}, 'Accept')).rejects.toThrow(OWN);

  for (const person of [undefined, clerk.id]) {
    await madang.api('POST /api/process/holder', { id, role: 'Manager', person });
    const run = await Instance.start(clerk, id);
    await run.send('Enter receipts');
    const request = await run.waitingAt('Approve');
    expect(request.assignee).toBe('owner');
    await expect(run.send('Approve', {}, 'Accept')).rejects.toThrow('403');
    await expect(clerk.api('POST /api/inbox/assign', { ...request, to: clerk.id })).rejects.toThrow(OWN);
  }
  expect(await assigneeAt(ofAdmin, 'Approve')).toBe(clerk.id);
});

test('a step follows its role through a new person and a new name, unless it was passed on', async ({ madang }) => {
  const [clerk, chief, deputy, successor] = await team(madang, 'Clerk', 'Chief', 'Deputy', 'Successor');
  const id = await setUpProcess(madang, { steps: [APPROVE] }, { Manager: chief });
  const caller = bpmn(`<startEvent id="s"/><callActivity id="c" calledElement="${id}"/>`, 's c');
  const calling = await Instance.start(clerk, (await madang.api('POST /api/process', { xml: caller })).id);
  const [plain, passed] = [await Instance.start(clerk, id), await Instance.start(clerk, id)];
  const assignees = () => Promise.all([plain, calling, passed].map((run) => assigneeAt(run, 'Approve')));
  await chief.api('POST /api/inbox/assign', { ...(await passed.waitingAt('Approve')), to: deputy.id });
  await passed.do('pause');
  expect(await listOf(deputy)).toEqual([]);
  await passed.do('resume');
  expect(await assignees()).toEqual([chief.id, chief.id, deputy.id]);

  const { xml } = await madang.api('GET /api/process', { id });
  const renamed = await madang.api('POST /api/process', { id, xml: xml.replaceAll('"Manager"', '"Team lead"') });
  expect(renamed.holders).toEqual([{ role: 'Team lead', person: chief.id }]);
  await madang.api('POST /api/process/holder', { id, role: 'Team lead', person: successor.id });
  expect(await assignees()).toEqual([successor.id, successor.id, deputy.id]);
  await expect(asSeenBy(chief, plain).read()).rejects.toThrow('404');
  expect([(await listOf(chief)).length, (await listOf(successor)).length]).toEqual([0, 2]);
});

test('a receipt reaches participants and agents only, and a backup keeps it', async ({ world }) => {
  await world.withBuiltin().start();
  const [clerk, chief, outsider] = await team(world, 'Clerk', 'Chief', 'Outsider');
  const instructions = world.script(use('write_file', { path: 'report.txt', content: 'Fine' }), {
    text: 'Hard to say.',
  });
  const steps = [{ name: 'Check', instructions, decision: APPROVE.decision }, APPROVE];
  const id = await setUpProcess(world, { form: ['Receipt: file', 'Note: text?'], steps }, { Manager: chief });
  const upload = async (person) => (await person.send('POST /api/upload', { name: '영수증.png' }, RECEIPT)).uploadId;
  const [file, secret] = [await upload(clerk), await upload(outsider)];
  await expect(Instance.start(clerk, id, { Receipt: secret })).rejects.toThrow('404');
  await expect(Instance.start(clerk, id, { Receipt: '/etc/passwd' })).rejects.toThrow('Photos or files');
  const run = await Instance.start(clerk, id, { Receipt: `${file}/other.pdf`, Note: `${secret}/x.png` });

  // The agent gives no verdict, and the decision does not fall to the starter.
  expect(await assigneeAt(run, 'Check')).toBe('owner');
  await asSeenBy(world, run).send('Check', {}, 'Accept');
  expect(Object.fromEntries((await run.waitingAt('Approve')).input.data).Receipt).toBe(`${file}/영수증.png`);
  const paths = [...world.lastHeard.matchAll(/attached as ([^\\]+)/g)].map(([, path]) => path);
  expect(paths.map((path) => readFileSync(path))).toEqual([RECEIPT]);
  const { projectPath } = await run.read();
  expect((await clerk.api('GET /api/ws/folder', { path: projectPath })).files).toContain('report.txt');

  const backup = join(world.home, 'backup.tar.gz');
  await runCli(world, ['backup', backup]);
  await world.server.stop();
  world.env.MADANG_HOME = join(world.home, 'restored');
  await runCli(world, ['restore', backup]);
  await world.start();
  for (const person of [clerk, chief, outsider])
    person.cookie = cookieOf(
      await withoutLogin(world, 'POST /api/login/member', { email: person.email, password: PASSWORD }),
    );
  const fetched = (person, wanted = file) =>
    person.request('GET /api/process/file', { runId: run.id, uploadId: wanted });
  expect(Buffer.from(await (await fetched(chief)).arrayBuffer())).toEqual(RECEIPT);
  const refused = [fetched(outsider), fetched(chief, secret), fetched(clerk, secret)];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([404, 404, 404]);
});

test("a reviewer's reason reaches the starter, and each person's lists are searched and paged", async ({ madang }) => {
  const [clerk, legal, finance] = await team(madang, 'Clerk', 'Legal', 'Finance');
  const decision = { ...APPROVE.decision, backTo: 'Enter' };
  const steps = [
    { name: 'Enter', role: 'Employee', form: ['Amount: number', 'Name: text?', 'name: text?', 'Rate: number?'] },
    { name: 'Review', reviewers: ['Law', 'Money'], decision, due: 'Needed by' },
  ];
  const id = await setUpProcess(
    madang,
    { form: ['Purpose: text', 'Needed by: date?'], steps },
    { Law: legal, Money: finance },
  );
  const notices = await noticesOf(clerk);
  const [other, run] = [
    await Instance.start(clerk, id, { Purpose: 'Taxi' }),
    await Instance.start(clerk, id, { Purpose: 'Fair', 'Needed by': '2100-01-05' }),
  ];
  await other.send('Enter', { Amount: 5 });
  await other.waitingAt('Review (Law)');
  await expect(run.send('Enter', { Amount: '12345678901234567890' })).rejects.toThrow('exactly');
  const values = { Amount: 1_650_000, Name: 'Upper', Rate: 1e-7 };
  await run.send('Enter', values);
  const { requestId, input } = await run.waitingAt('Review (Law)');
  expect(Object.fromEntries(input.data)).toEqual({ ...values, Purpose: 'Fair', 'Needed by': '2100-01-05' });
  expect((await auditOf(madang)).at(-1).detail).toContain('Amount: 1,650,000');

  const titles = async (person, query) => (await listOf(person, query)).map(({ title }) => title);
  const [FAIR, TAXI] = ['Claim · Fair · Jan 5, 2100', 'Claim · Taxi'];
  expect(await titles(legal)).toEqual([FAIR, TAXI]);
  expect(await legal.api('GET /api/approvals', { limit: 1, page: 2 })).toMatchObject({
    total: 2,
    rows: [{ title: TAXI }],
  });
  expect(await titles(legal, { q: 'CLERK 1,650,000' })).toEqual([FAIR]);
  expect([await titles(legal, { q: '%' }), await titles(legal, { show: 'asked' }), await titles(madang)]).toEqual([
    [],
    [],
    [],
  ]);

  const reason = 'The contract is missing.';
  await legal.api('POST /api/process/answer', { requestId, values: { 'Decision of Law': 'Reject' }, reason });
  await asSeenBy(finance, run).send('Review (Money)', { 'Decision of Money': 'Accept' });
  expect((await run.waitingAt('Enter')).input.data).toContainEqual(['Review (Law)', reason]);
  expect(notices('rejected')).toMatchObject([{ runId: run.id, detail: `Review (Law): ${reason}` }]);
  expect(await listOf(clerk, { show: 'asked', q: 'fair' })).toMatchObject([
    { status: 'running', waiting: [{ title: 'Enter' }], refusals: [{ person: legal.id, reason }] },
  ]);
  expect(await listOf(legal, { show: 'done' })).toMatchObject([{ step: { choice: 'Reject', isRefusal: true } }]);

  await run.send('Enter', { Amount: 900 });
  await asSeenBy(legal, run).send('Review (Law)', { 'Decision of Law': 'Accept' });
  await asSeenBy(finance, run).send('Review (Money)', { 'Decision of Money': 'Accept' });
  await run.end();
  expect(await listOf(clerk, { show: 'asked', q: 'fair' })).toMatchObject([{ status: 'complete', refusals: [] }]);
  await clerk.api('DELETE /api/run', { id: run.id });
  expect(await legal.api('GET /api/approvals', { show: 'done' })).toEqual({ total: 0, rows: [] });
});

test('a rejection beside another step ends the request', async ({ madang }) => {
  const id = await setUpProcess(madang, {
    steps: [
      APPROVE,
      { ...APPROVE, name: 'Audit', after: [] },
      { name: 'Pay', role: 'Cashier', after: ['Approve', 'Audit'] },
    ],
  });
  const run = await Instance.start(madang, id);
  await run.waitingAt('Audit');
  await run.send('Approve', {}, 'Reject');
  await run.end();
  expect([await listOf(madang), await listOf(madang, { show: 'asked' })]).toMatchObject([[], [{ status: 'rejected' }]]);
});

test('reminders outlast a kill, go to whoever has the step, and stop with it', async ({ world }) => {
  await world.start();
  const [chief, deputy] = await team(world, 'Chief', 'Deputy');
  const start = async (timing) => {
    const run = await Instance.start(
      world,
      await setUpProcess(world, { steps: [{ ...APPROVE, ...timing }] }, { Manager: chief }),
    );
    return Object.assign(run, { asked: await run.waitingAt('Approve') });
  };
  const inDatabase = (query) => {
    using db = new DatabaseSync(join(world.home, '.madang/madang.db'), { timeout: 5000 });
    return db.prepare(query).all();
  };
  const reminders = () => inDatabase("SELECT key, at FROM alarms WHERE kind = 'reminder'").map((row) => ({ ...row }));
  const run = await start({ due: 'P2D', remindBefore: 'P1D' });
  const { requestId, dueAt } = run.asked;
  expect(reminders()).toEqual([{ key: requestId, at: dueAt - 86_400_000 }]);
  await world.server.stop('SIGKILL');
  inDatabase("UPDATE alarms SET at = 1 WHERE kind = 'reminder'");
  await world.start();
  await expect.poll(async () => (await listOf(chief))[0].step.remindedAt).toBeGreaterThan(0);
  await run.do('pause');
  expect(reminders()).toEqual([]);
  await run.do('resume');
  expect((await run.waitingAt('Approve')).dueAt).toBe(dueAt);
  await run.do('cancel');

  const [ofChief, ofDeputy] = [await noticesOf(chief), await noticesOf(deputy)];
  const once = await start({ due: 'PT1S' });
  await expect.poll(() => ofChief('overdue', 'reminder')).toMatchObject([{ runId: once.id, detail: 'Approve' }]);
  expect(reminders()).toEqual([]);
  const often = await start({ remindEvery: 'PT0.5S' });
  await chief.api('POST /api/inbox/assign', { ...often.asked, to: deputy.id });
  await expect.poll(() => ofDeputy('reminder').length).toBeGreaterThan(0);
  const heard = ofChief('reminder').length;
  await expect.poll(() => ofDeputy('reminder').length).toBeGreaterThan(1);
  await asSeenBy(deputy, often).send('Approve', {}, 'Accept');
  expect([ofChief('reminder').length, reminders()]).toEqual([heard, []]);
  await expect(start({ due: 'soon' })).rejects.toThrow('Approve');
});

test('an approval that an earlier version gave to its starter moves at the next start, and reads like a new one', async ({
  world,
}) => {
  await world.start();
  const [clerk] = await team(world, 'Clerk');
  const steps = [{ ...APPROVE, approval: false }];
  const values = { Amount: 1_650_000, Urgent: true, Code: '42' };
  const form = ['Amount: number', 'Urgent: yes/no', 'Code: text'];
  const run = await Instance.start(clerk, await setUpProcess(world, { form, steps }), values);
  expect(await assigneeAt(run, 'Approve')).toBe(clerk.id);
  await world.server.stop();
  {
    using db = new DatabaseSync(join(world.home, '.madang/madang.db'));
    db.exec('UPDATE personSteps SET isApproval = NULL');
    const texts = JSON.stringify(Object.entries(values).map((entry) => entry.map(String)));
    const asBefore = "json_remove(json_set(request, '$.input.data', json(?)), '$.input.refusals')";
    db.prepare(`UPDATE requests SET request = ${asBefore}`).run(texts);
  }
  await world.start();
  expect(await listOf(world)).toMatchObject([{ runId: run.id }]);
  const { input } = await run.waitingAt('Approve');
  expect(input).toMatchObject({ data: Object.entries(values), refusals: [{ value: 'Reject' }] });
  await asSeenBy(world, run).send('Approve', {}, 'Accept');
  await run.end();
});

test("the assistant is told which line of a form is wrong, and confirms a start in people's words", async ({
  world,
}) => {
  await world.withBuiltin().start();
  const id = await setUpProcess(world, {
    form: ['Amount: number', 'Urgent: yes/no', 'Receipt: file'],
    steps: [APPROVE],
  });
  const { uploadId } = await world.api('POST /api/upload?name=taxi.png', RECEIPT);
  const values = {
    amount: 1_650_000,
    Urgent: true,
    Receipt: join(world.home, '.madang/uploads', uploadId, 'taxi.png'),
  };
  const propose = use('process_propose', { name: 'Trips', form: ['Cost: money'], steps: [APPROVE] });
  await world.api('POST /api/assistant/message', {
    text: `Claim it ${world.script(propose, use('process_start', { id, values }), { text: 'Done.' })}`,
  });
  const { requestId, view } = await waitingFor(world);
  expect(world.lastHeard).toMatch(/The form of \W+Trips\W+ cannot have the line \W+Cost: money/);
  expect(view.plan).toBe('### Claim\n- Amount: 1,650,000\n- Urgent: Yes\n- Receipt: taxi.png');
  await world.api('POST /api/inbox/answer', { requestId, allow: true });
  await expect.poll(() => listOf(world)).toMatchObject([{ title: 'Claim · 1,650,000' }]);
});

test('the table names the step that rejected, not the last to answer', async ({ madang }) => {
  const steps = [{ name: 'Review', reviewers: ['Law', 'Money'], decision: APPROVE.decision }];
  const id = await setUpProcess(madang, { steps });
  for (const [refuser, other] of [
    ['Law', 'Money'],
    ['Money', 'Law'],
  ]) {
    const run = await Instance.start(madang, id);
    await run.send(`Review (${refuser})`, { [`Decision of ${refuser}`]: 'Reject' });
    await run.send(`Review (${other})`, { [`Decision of ${other}`]: 'Accept' });
    await run.end();
    const { rows } = await madang.api('GET /api/process/instances', { id });
    expect(rows[0]).toMatchObject({ state: 'rejected', steps: [`Review (${refuser})`] });
  }
});
