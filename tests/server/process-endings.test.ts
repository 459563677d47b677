import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import {
  END,
  MESSAGE,
  START,
  boundary,
  flowIf,
  form,
  start,
  statusesOf,
  task,
  tasks,
  timer,
  waitingIn,
} from '../support/diagrams.js';
import { inDatabase, untilParked } from '../support/parking.js';
import { Teammate } from '../support/people.js';
import { Instance, bpmn } from '../support/processes.js';
import { test } from '../support/server-test.js';

const APPROVED = form('Approved: yes/no');
const DAY_MS = 86_400_000;
const when = (condition) =>
  `<conditionalEventDefinition><condition>${condition}</condition></conditionalEventDefinition>`;
const flow = (from, to, name = '') =>
  `<sequenceFlow id="${from}-${to}" name="${name}" sourceRef="${from}" targetRef="${to}"/>`;
const statesOf = async (world, { process }, state) =>
  (await world.api('GET /api/process/instances', { id: process.id, state })).rows.map((row) => row.state);

test('an instance in which a rejection outweighed a later approval ends as rejected', async ({ madang }) => {
  const inTurn = `<multiInstanceLoopCharacteristics isSequential="true"><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>`;
  const rest = `<exclusiveGateway id="g"/>${task('Sign')}${flowIf('g', 'Sign', 'Approved = yes')}${END}`;
  for (const [reviews, path, first, second] of [
    [task('Legal', APPROVED) + task('Finance', APPROVED), 's Legal Finance g e', 'Legal', 'Finance'],
    [task('Review', APPROVED, inTurn), 's Review g e', 'Review', 'Review'],
  ]) {
    const run = await start(madang, bpmn(START + reviews + rest, path));
    await run.send(first, { Approved: false });
    await run.send(second, { Approved: true });
    expect((await run.end()).outcome).toBe('rejected');
  }
});

test('a rejection is not lost to a later round, to a second call, or to an approval in the branch beside it', async ({
  madang,
}) => {
  const three =
    '<multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality></multiInstanceLoopCharacteristics>';
  const decides = (id) => `<exclusiveGateway id="${id}"/>${flow(id, 'yes', 'Approve')}${flow(id, 'no', 'Reject')}`;
  const ends = '<endEvent id="yes"/><endEvent id="no"/>';
  const rounds = await start(madang, bpmn(START + task('Review', '', three) + decides('g') + ends, 's Review g'));
  const { requests } = await rounds.until((run) => run.requests.length === 3);
  for (const [index, { requestId }] of requests.entries())
    await madang.api('POST /api/process/answer', { requestId, choice: index === 0 ? 'Reject' : 'Approve' });

  await madang.api('POST /api/process', { xml: bpmn(START + task('Review', APPROVED), 's Review'), name: 'Reviewing' });
  const calls = ['a', 'b'].map((id) => `<callActivity id="${id}" calledElement="Reviewing"/>`).join('');
  const twice = await start(
    madang,
    bpmn(`${START}${calls}<exclusiveGateway id="g"/>${flowIf('g', 'yes', 'Approved = yes')}${ends}`, 's a b g no'),
  );
  for (const Approved of [false, true]) await twice.send('Review', { Approved });

  const branches = `${START}<parallelGateway id="fork"/>${tasks('Legal', 'Prepare', 'Finance')}${decides('g')}${decides('h')}`;
  const beside = await start(madang, bpmn(branches + ends, 's fork Legal g', 'fork Prepare Finance h'));
  for (const [step, choice] of [['Legal', 'Reject'], ['Prepare'], ['Finance', 'Approve']])
    await beside.send(step, {}, choice);

  for (const run of [rounds, twice, beside]) {
    const ended = await run.end();
    expect([ended.outcome, statusesOf(ended, 'no')]).toEqual(['rejected', ['complete']]);
  }
});

test('an answer that races a deadline either counts or is refused', async ({ madang }) => {
  const late = boundary('Late', 'Approve', timer('timeDuration', 'PT1S'));
  const xml = bpmn(START + tasks('Approve', 'Answered', 'Missed') + late, 's Approve Answered', 'Late Missed');
  const { id } = await madang.api('POST /api/process', { xml });
  async function race(index) {
    const run = await Instance.start(madang, id);
    const { requests, createdAt } = await run.until((now) => now.requests.length > 0);
    await sleep(Math.max(createdAt + 990 + index * 3 - Date.now(), 0));
    if (requests[0].toolName !== 'Approve') return;
    const refusal = await madang
      .api('POST /api/process/answer', { requestId: requests[0].requestId })
      .then(() => '', String);
    const next = await run.until((now) => now.requests.some(({ toolName }) => toolName !== 'Approve'));
    expect(`${next.requests.map(({ toolName }) => toolName)} ${refusal}`).toMatch(
      /^(Answered $|Missed .*changed nothing)/,
    );
  }
  await Promise.all(Array.from({ length: 30 }, (_, index) => race(index)));
});

test('a failed step is told at once, although a timer beside it runs for a month', async ({ madang }) => {
  const run = await start(
    madang,
    bpmn(
      `${START}<parallelGateway id="fork"/><serviceTask id="broken" xmlns:madang="urn:madang:bpmn" madang:agent="absent"/>
       <intermediateCatchEvent id="month">${timer('timeDuration', 'P30D')}</intermediateCatchEvent>`,
      's fork broken',
      'fork month',
    ),
  );
  expect((await run.end('failed')).error).toContain('broken');
});

test('a rejection by someone whom the next pass goes by is put to a person, and does not send the work back for ever', async ({
  madang,
}) => {
  const run = await start(
    madang,
    bpmn(
      `${START}${task('Enter', form('Amount: number'))}${task('Manager', APPROVED)}${task('Director', APPROVED)}${task('Pay')}
       <exclusiveGateway id="large"/><exclusiveGateway id="Verdict" name="Verdict"/>
       ${flowIf('large', 'Director', 'Amount &gt; 1000')}${flowIf('Verdict', 'Pay', 'Approved = yes')}`,
      's Enter Manager large Verdict Enter',
      'Director Verdict',
    ),
  );
  for (const Amount of [3000, 2000, 900]) {
    await run.send('Enter', { Amount });
    await run.send('Manager', { Approved: true });
    if (Amount > 1000) await run.send('Director', { Approved: false });
  }
  expect(await waitingIn(run, 1)).toEqual(['Verdict']);
  const { input } = await run.waitingAt('Verdict');
  expect(Object.fromEntries(input.data)).toMatchObject({ 'Director · Approved': false });
  await run.send('Verdict', {}, input.choices[0]);
  await run.send('Pay');
  expect((await run.end()).outcome).toBeUndefined();
});

test('a condition comes each time that it turns true, and a rejection outweighs there too', async ({ madang }) => {
  const counts = ['A', 'B', 'C', 'D'].map((id) => task(id, form('Stock: number'))).join('');
  const run = await start(
    madang,
    bpmn(
      `${START}<parallelGateway id="fork"/>${counts}${task('Legal', APPROVED)}${task('Finance', APPROVED)}${tasks('Sell', 'Order', 'Sign')}
       ${boundary('Low', 'Sell', when('Stock &lt; 5'), false)}${boundary('Agreed', 'Sell', when('Approved = yes'))}`,
      's fork Sell',
      'fork A B C D Legal Finance',
      'Low Order',
      'Agreed Sign',
    ),
  );
  await run.send('A', { Stock: 4 });
  await run.send('B', { Stock: 3 });
  await run.send('C', { Stock: 9 });
  await madang.restart('SIGKILL');
  await run.send('D', { Stock: 1 });
  await run.send('Legal', { Approved: false });
  await run.send('Finance', { Approved: true });
  await untilParked(madang, run);
  expect((await run.read()).requests.map(({ toolName }) => toolName).toSorted()).toEqual(['Order', 'Order', 'Sell']);
});

test('the last answer of an instance that had left memory still sets off the condition that watches it', async ({
  madang,
}) => {
  const handler = `<subProcess id="on" triggeredByEvent="true"><startEvent id="No">${when('Approved = no')}</startEvent>
    ${task('Tell')}${flow('No', 'Tell')}</subProcess>`;
  const run = await start(
    madang,
    bpmn(START + task('Legal', APPROVED) + task('Finance', APPROVED) + handler + END, 's Legal Finance e'),
  );
  await run.send('Legal', { Approved: true });
  await untilParked(madang, run);
  await run.send('Finance', { Approved: false });
  expect(await run.request()).toMatchObject({ toolName: 'Tell' });
});

test('an instance that an error or a missing event has ended is not called complete, and does not go on', async ({
  madang,
}) => {
  const broken = await start(madang, bpmn(`${START}<endEvent id="e"><errorEventDefinition/></endEvent>`, 's e'));
  const waits = `<subProcess id="sub"><startEvent id="in"/><intermediateCatchEvent id="Agreed" name="Agreed">${when('Approved = yes')}
    </intermediateCatchEvent>${flow('in', 'Agreed')}</subProcess>`;
  const waiting = await start(
    madang,
    bpmn(START + task('Legal', form('Approved: yes/no?')) + waits + task('Pay'), 's Legal sub Pay'),
  );
  await waiting.send('Legal');
  await waiting.send('Agreed', {}, 'It will not come');
  for (const run of [broken, waiting]) {
    const ended = await run.end();
    expect([ended.outcome, statusesOf(ended, 'Pay')]).toEqual(['stopped', []]);
    expect([await statesOf(madang, ended, 'stopped'), await statesOf(madang, ended, 'complete')]).toEqual([
      ['stopped'],
      [],
    ]);
  }
});

test('a paused instance keeps a message, and a signal reaches all instances that its sender may reach', async ({
  madang,
}) => {
  const [starter, finance] = [await Teammate.join(madang, 'Starter'), await Teammate.join(madang, 'Finance')];
  const xml = bpmn(
    `<laneSet><lane id="l" name="Finance"><flowNodeRef>Paid</flowNodeRef></lane></laneSet>${START}${tasks('Ship', 'Recall')}
     <intermediateCatchEvent id="Paid" name="Paid">${MESSAGE}</intermediateCatchEvent>${boundary('Fault', 'Ship', '<signalEventDefinition/>')}`,
    's Paid Ship',
    'Fault Recall',
  );
  const { id } = await madang.api('POST /api/process', { xml });
  await madang.api('POST /api/process/holder', { id, role: 'Finance', person: finance.id });
  const runs = [await Instance.start(starter, id)];
  runs.push(await Instance.start(madang, id), await Instance.start(madang, id));
  const report = (who, name, run) => who.api('POST /api/process/event', { runId: run?.id, name });

  for (const run of runs) await run.waitingAt('Paid');
  await expect(report(madang, 'Paid')).rejects.toThrow('409 No instance is waiting for the signal');
  await runs[0].do('pause');
  await expect(report(starter, 'Paid', runs[0])).rejects.toThrow('403');
  for (const run of runs) expect(await report(run === runs[1] ? finance : madang, 'Paid', run)).toEqual({ reached: 1 });
  await madang.restart('SIGKILL');
  await runs[0].do('resume');
  for (const run of runs) await run.waitingAt('Ship');

  await runs[1].do('pause');
  await expect(report(finance, 'Fault', runs[1])).rejects.toThrow('403');
  await expect(report(finance, 'Fault')).rejects.toThrow('409');
  expect([await report(starter, 'fault'), await report(madang, 'Fault')]).toEqual([{ reached: 1 }, { reached: 2 }]);
  await runs[1].do('resume');
  for (const run of runs) await run.waitingAt('Recall');
});

test('an endless reminder never uses up the steps of its instance, which grow with its age', async ({ madang }) => {
  const xml = bpmn(
    `${START}${task('Answer')}${END}<endEvent id="r"/>${boundary('Again', 'Answer', timer('timeCycle', 'R/PT1H'), false)}`,
    's Answer e',
    'Again r',
  );
  for (const [days, visits, hours] of [
    [0, 4500, 24],
    [100, 7200, 1],
  ]) {
    const run = await start(madang, xml);
    await untilParked(madang, run);
    inDatabase(
      madang,
      `UPDATE runs SET run = json_set(run, '$.createdAt', ?) WHERE id = ?`,
      Date.now() - days * DAY_MS,
      run.id,
    );
    inDatabase(
      madang,
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
       INSERT INTO runVisits (runId, key, visit, notes, actor, createdAt)
       SELECT runId, i, json_set(visit, '$.key', 'r~' || i, '$.stepId', 'r'), notes, actor, createdAt FROM n, runVisits WHERE runId = ? AND key = 's~1'`,
      visits,
      run.id,
    );
    await madang.api('POST /api/process/event', { runId: run.id, name: 'Again' });
    const nextOf = (now) => now.visits.find(({ key, output }) => key === 'Again~2~2' && output);
    const { output, startedAt } = nextOf(await run.until((now) => !!nextOf(now)));
    expect((Date.parse(output) - startedAt) / 3_600_000).toBeCloseTo(hours);
    await run.send('Answer');
    await run.end();
  }
});
