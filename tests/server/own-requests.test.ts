import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { APPROVE, RECEIPT, listOf, setUpProcess } from '../support/claims.js';
import { Teammate } from '../support/people.js';
import { Instance, bpmn } from '../support/processes.js';
import { test } from '../support/server-test.js';

const lanes = (roles) =>
  `<laneSet>${Object.entries(roles)
    .map(
      ([name, ids]) => `<lane id="l${ids}" name="${name}">${ids.replace(/./g, '<flowNodeRef>$&</flowNodeRef>')}</lane>`,
    )
    .join('')}</laneSet>`;

/** A task `t`, and after it a gateway `g` with two named ways out. */
const decision = (task, question, yes = 'Yes', no = 'No') =>
  `<startEvent id="s"/><userTask id="t" name="${task}"/><exclusiveGateway id="g" name="${question}"/><endEvent id="y"/><endEvent id="n"/>
  <sequenceFlow id="gy" name="${yes}" sourceRef="g" targetRef="y"/><sequenceFlow id="gn" name="${no}" sourceRef="g" targetRef="n"/>`;

const save = async (world, ...diagram) => (await world.api('POST /api/process', { xml: bpmn(...diagram) })).id;
const start = async (world, starter, ...diagram) => Instance.start(starter, await save(world, ...diagram));
const firstRequest = async (run) => (await run.until(({ requests }) => requests.length > 0)).requests[0];

test('however a decision is drawn, it does not fall to whoever made the request', async ({ madang }) => {
  const clerk = await Teammate.join(madang, 'Clerk');
  const called = await save(madang, lanes({ Boss: 'stg' }) + decision('Look', ''), 's t g');
  for (const diagram of [
    [decision('', '', 'OK', 'NG'), 's t g'],
    [decision('部長', '', 'はい', 'いいえ'), 's t g'],
    [`<startEvent id="s"/><callActivity id="c" calledElement="${called}"/>`, 's c'],
    ['<startEvent id="s"/><userTask id="t" name="결재"><multiInstanceLoopCharacteristics/></userTask>', 's t'],
  ])
    expect((await firstRequest(await start(madang, clerk, ...diagram))).assignee).toBe('owner');

  // The requester's own task comes right before somebody else's gateway.
  for (const elements of [
    lanes({ Employee: 'st', Manager: 'g' }) + decision('Claim', 'Fine?', 'Approve', 'Reject'),
    lanes({ 영업팀: 'st', 팀장: 'g' }) + decision('Claim', 'Fine?'),
    decision('Submit the claim', 'Approved?'),
  ]) {
    const run = await start(madang, clerk, elements, 's t g');
    const own = await firstRequest(run);
    expect(own).toMatchObject({ assignee: clerk.id, input: { choices: [] } });
    await run.send(own.toolName);
    expect((await run.waitingAt(/Approved\?/.test(elements) ? 'Approved?' : 'Fine?')).assignee).toBe('owner');
  }
});

test('a bare "No" rejects only where an approval is asked for', async ({ madang }) => {
  const outcomeOf = async (task, question, answered = task) => {
    const run = await start(madang, madang, decision(task, question), 's t g');
    if (answered !== task) await run.send(task);
    await run.send(answered, {}, 'No');
    await run.end();
    return (await listOf(madang, { show: 'asked' })).find(({ runId }) => runId === run.id).status;
  };
  expect(await outcomeOf('Check for fraud', 'Fraud detected?')).toBe('complete');
  expect(await outcomeOf('팀장님', '승인?')).toBe('rejected');
  expect(await outcomeOf('Submit', 'Approved?', 'Approved?')).toBe('rejected');
});

test('a later decision whose buttons say neither yes nor no leaves a rejection standing', async ({ madang }) => {
  const first = '<userTask id="a" name="Law" xmlns:madang="urn:madang:bpmn" madang:form="Approved: yes/no"/>';
  const run = await start(madang, madang, first + decision('Review', '', 'Go', 'Stop'), 's a t g');
  await run.send('Law', { Approved: false });
  await run.send('Review', {}, 'Stop');
  expect((await run.end()).outcome).toBe('rejected');
});

test('an admin cannot bring on the deadline of their own approval', async ({ madang }) => {
  const deputy = await Teammate.join(madang, 'Deputy', 'admin');
  const timer = '<timerEventDefinition><timeDuration>P3D</timeDuration></timerEventDefinition>';
  const elements = `<startEvent id="s"/><userTask id="t" name="Approve"/><endEvent id="e"/>
    <boundaryEvent id="b" name="No objection" attachedToRef="t">${timer}</boundaryEvent>`;
  const run = await start(madang, madang, elements, 's t e', 'b e');
  await run.waitingAt('Approve');
  const event = { runId: run.id, name: 'No objection' };
  await expect(madang.api('POST /api/process/event', event)).rejects.toThrow('their own request');
  await deputy.api('POST /api/process/event', event);
  expect((await run.end()).status).toBe('complete');
});

test('a reviewer, who only sees the instance, cannot send it a message', async ({ madang }) => {
  const chief = await Teammate.join(madang, 'Chief');
  const elements = `<startEvent id="s"/><userTask id="t" name="Approve"/><endEvent id="e"/>
    <boundaryEvent id="b" name="Withdrawn" attachedToRef="t"><messageEventDefinition/></boundaryEvent>`;
  const run = await start(madang, madang, elements, 's t e', 'b e');
  await madang.api('POST /api/inbox/assign', { ...(await run.waitingAt('Approve')), to: chief.id });
  await expect(chief.api('POST /api/process/event', { runId: run.id, name: 'Withdrawn' })).rejects.toThrow('403');
});

test('a blank reason is refused, and a program that sends none can still reject', async ({ madang }) => {
  const run = await Instance.start(madang, await setUpProcess(madang, { steps: [APPROVE] }));
  const answer = { requestId: (await run.waitingAt('Approve')).requestId, choice: 'Reject' };
  await expect(madang.api('POST /api/process/answer', { ...answer, reason: ' ' })).rejects.toThrow('422');
  await madang.api('POST /api/process/answer', answer);
  expect((await run.end()).outcome).toBe('rejected');
});

test("a deleted instance's files leave the disk, unless something else has them", async ({ world }) => {
  await world.withBuiltin().start();
  const id = await setUpProcess(world, { form: ['Receipt: file'], steps: [APPROVE] });
  const upload = async () => (await world.api('POST /api/upload?name=a.png', RECEIPT)).uploadId;
  const files = [await upload(), await upload(), await upload(), await upload()];
  const [, claimedTwice, scheduled, discussed] = files;
  const run = await Instance.start(world, id, { Receipt: files.join('\n') });
  await Instance.start(world, id, { Receipt: claimedTwice });
  await world.api('POST /api/schedules', {
    name: 'Monthly',
    cron: '0 9 1 * *',
    timeZone: 'UTC',
    process: { id, values: { Receipt: scheduled } },
  });
  await world.api('POST /api/assistant/message', { text: world.script({ text: 'Seen.' }), attachments: [discussed] });
  await run.do('cancel');
  await world.api('DELETE /api/run', { id: run.id });
  expect(readdirSync(join(world.home, '.madang/uploads')).toSorted()).toEqual(files.slice(1).toSorted());
});
