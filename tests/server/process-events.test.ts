import { hash } from 'node:crypto';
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
import { Teammate } from '../support/people.js';
import { Instance, bpmn } from '../support/processes.js';
import { test } from '../support/server-test.js';
import { never } from '../support/world.js';

const reviews = (field, condition) =>
  bpmn(
    `${START}<parallelGateway id="fork"/>${task('Legal', form(field))}${task('Finance', form(field))}
     <parallelGateway id="join"/><exclusiveGateway id="Verdict" name="Verdict"/>${tasks('Sign', 'Refuse')}${flowIf('Verdict', 'Sign', condition)}`,
    's fork Legal join Verdict Refuse',
    'fork Finance join',
  );

test('answers belong to the steps that gave them, whichever comes first', async ({ madang }) => {
  for (const [first, second, isFirstYes] of [
    ['Legal', 'Finance', false],
    ['Finance', 'Legal', true],
    ['Finance', 'Legal', false],
  ]) {
    const run = await start(madang, reviews('Approved: yes/no', 'Approved = yes'));
    await run.send(first, { Approved: isFirstYes });
    await run.send(second, { Approved: !isFirstYes });
    expect(Object.fromEntries((await run.send('Refuse')).input.data)).toEqual({
      [`${first} · Approved`]: isFirstYes,
      [`${second} · Approved`]: !isFirstYes,
    });
    expect(statusesOf(await run.end(), 'Sign')).toEqual([]);
  }

  for (const [condition, next] of [
    ['Risk &lt; 5', 'Verdict'],
    ['Risk &lt; 10', 'Sign'],
    ['Legal.Risk &lt; 5', 'Refuse'],
  ]) {
    const run = await start(madang, reviews('Risk: number', condition));
    // Instances that an earlier version left unfinished find their answers by this id.
    expect((await run.send('Legal', { Risk: 9 })).requestId).toBe(hash('sha1', `${run.id} 0 Legal~3.0 1`));
    await run.send('Finance', { Risk: 1 });
    await run.waitingAt(next);
    expect(await waitingIn(run, 1)).toEqual([next]);
  }
});

test('races, rounds and messages come out the same after kills and a pause', async ({ madang }) => {
  const each = `<multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality>
    <completionCondition>nrOfCompletedInstances = 2</completionCondition></multiInstanceLoopCharacteristics>`;
  const run = await start(
    madang,
    bpmn(
      `${START}${tasks('Answer', 'Remind', 'Call', 'Cancel', 'Thank')}${task('Vote', form('Score: number'), each)}${END}
       ${boundary('Again', 'Answer', timer('timeCycle', 'R2/PT0.1S'), false)}${boundary('Late', 'Answer', timer('timeDuration', 'P1D'))}
       <eventBasedGateway id="race"/><intermediateCatchEvent id="paid" name="Payment received">${MESSAGE}</intermediateCatchEvent>
       <intermediateCatchEvent id="week">${timer('timeDuration', 'P7D')}</intermediateCatchEvent>`,
      's Answer e',
      'Again Remind',
      'Late Call Vote race paid Thank e',
      'race week Cancel e',
    ),
  );
  await run.until((now) => statusesOf(now, 'Remind').length === 2);
  await madang.restart('SIGKILL');
  const report = (name) => madang.api('POST /api/process/event', { runId: run.id, name });
  await report('Late');
  await run.waitingAt('Call');
  expect(await waitingIn(run, 3)).toEqual(['Call', 'Remind', 'Remind']);
  for (const step of ['Remind', 'Remind', 'Call']) await run.send(step);
  expect(await waitingIn(run, 3)).toEqual(['Vote', 'Vote', 'Vote']);
  await run.send('Vote', { Score: 1 });
  await run.do('pause');
  await run.do('resume');
  await run.send('Vote', { Score: 2 });
  await madang.restart('SIGKILL');

  await run.waitingAt('Payment received');
  await expect(report('Goods received')).rejects.toThrow('409 This instance is not waiting for “Goods received”');
  expect(await report('payment  received')).toEqual({ reached: 1 });
  expect((await run.send('Thank')).input.data.map(([, value]) => value).toSorted()).toEqual([1, 2]);
  const ended = await run.end();
  expect(
    ['Answer', 'Remind', 'Vote', 'week', 'Cancel'].map((id) => statusesOf(ended, id).toSorted().join(' ')),
  ).toEqual(['cancelled', 'complete complete', 'cancelled complete complete', 'skipped', '']);
  expect([ended.requests, await madang.api('GET /api/inbox')]).toEqual([[], []]);
});

test('a person raises the events on their step, an answer meets a condition, and an agent is stopped or caught', async ({
  madang,
}) => {
  const agent = (id, step) =>
    `<serviceTask id="${id}"><documentation>${madang.script(step)}</documentation></serviceTask>`;
  const isHigh = '<conditionalEventDefinition><condition>Amount &gt; 10</condition></conditionalEventDefinition>';
  const run = await start(
    madang,
    bpmn(
      `${START}${tasks('Pack', 'Order')}${task('Look', form('Amount: number'))}${agent('slow', { text: [never] })}
       <serviceTask id="broken" xmlns:madang="urn:madang:bpmn" madang:agent="absent"/>${END}${boundary('Missing', 'Pack', '<errorEventDefinition/>')}
       ${boundary('Unclear', 'Pack', '<escalationEventDefinition/>', false)}${boundary('High', 'Order', isHigh)}
       ${boundary('Withdrawn', 'slow', MESSAGE)}${boundary('Down', 'broken', '<errorEventDefinition/>')}`,
      's Pack e',
      'Unclear Look',
      'Missing Order e',
      'High slow e',
      'Withdrawn broken e',
      'Down e',
    ),
  );
  const { requestId, input } = await run.waitingAt('Pack');
  const raise = (name) =>
    madang.api('POST /api/process/raise', { requestId, event: input.events.find((event) => event.name === name).id });
  await raise('Unclear');
  expect(await waitingIn(run, 2)).toEqual(['Look', 'Pack']);
  await raise('Missing');
  await run.waitingAt('Order');
  await expect(raise('Unclear')).rejects.toThrow('409');
  await run.send('Look', { Amount: 11 });

  await run.until(({ visits }) => visits.some(({ stepId, sessionId }) => stepId === 'slow' && sessionId));
  await madang.api('POST /api/process/event', { runId: run.id, name: 'Withdrawn' });
  const ended = await run.end();
  expect(['Pack', 'Order', 'slow', 'broken', 'Down'].flatMap((id) => statusesOf(ended, id))).toEqual([
    ...Array(4).fill('cancelled'),
    'complete',
  ]);
  expect(ended.visits.find(({ stepId }) => stepId === 'broken').error).toBeTruthy();
});

test('what cannot be computed is asked: the start, the flows, the rounds, and a join that waits in vain', async ({
  madang,
}) => {
  const run = await start(
    madang,
    bpmn(
      `<startEvent id="a" name="By post"/><startEvent id="b" name="By phone"/><inclusiveGateway id="Which" name="Which"/>
       ${task('Sample', '', '<multiInstanceLoopCharacteristics isSequential="true"/>')}${task('Polish', '', '<standardLoopCharacteristics/>')}
       ${tasks('Post', 'Spare')}<parallelGateway id="All" name="All"/>${END}`,
      'a Post',
      'b Which Sample Polish All e',
      'Which Spare All',
    ),
  );
  await run.send('Test', {}, 'By phone');
  await run.send('Which', { Sample: true });
  await run.send('Sample', { Times: 1.5 });
  await run.send('Sample', { Times: 2 });
  for (const round of ['1/2', '2/2']) expect((await run.send('Sample')).input.data).toEqual([['Round', round]]);
  for (const choice of [undefined, 'Do it', undefined, 'Go on']) await run.send('Polish', {}, choice);
  expect((await run.end('failed')).error).toContain('a path that was not taken');
  await run.do('retry');
  await run.send('All', {}, 'Go on');
  expect(statusesOf(await run.end(), 'Polish')).toEqual(['complete', 'complete']);
});

test('only those in an instance report to it, and only an admin gets past a step by its error or deadline', async ({
  madang,
}) => {
  const [starter, outsider] = [await Teammate.join(madang, 'Starter'), await Teammate.join(madang, 'Outsider')];
  const xml = bpmn(
    `${START}${task('Approve')}<endEvent id="e"><errorEventDefinition/></endEvent>${boundary('Late', 'Approve', timer('timeDuration', 'P1D'))}
     ${boundary('Lost', 'Approve', '<errorEventDefinition/>')}${boundary('Withdrawn', 'Approve', MESSAGE)}`,
    's Approve e',
    'Late e',
    'Lost e',
    'Withdrawn e',
  );
  const { id } = await madang.api('POST /api/process', { xml });
  const run = Object.assign(await Instance.start(starter, id), { world: madang });
  const { requestId, input } = await run.waitingAt('Approve');
  const report = (who, name) => who.api('POST /api/process/event', { runId: run.id, name });
  await expect(report(outsider, 'Withdrawn')).rejects.toThrow(/^40[34]/);
  for (const name of ['Late', 'Lost']) await expect(report(starter, name)).rejects.toThrow('403');
  await expect(starter.api('POST /api/process/raise', { requestId, event: input.events[0].id })).rejects.toThrow(
    /^40[34]/,
  );
  await report(starter, 'Withdrawn');
  const ended = await run.end();
  expect([ended.outcome, statusesOf(ended, 'Approve')]).toEqual(['stopped', ['cancelled']]);
});

test('a saved process is called for each listed item, one rejection counts, and an error that nothing catches is told', async ({
  madang,
}) => {
  const review = bpmn(START + task('Review', form('Approved: yes/no')) + END, 's Review e');
  await madang.api('POST /api/process', { xml: review, name: 'Reviewing' });
  const each =
    '<multiInstanceLoopCharacteristics><loopCardinality>Teams</loopCardinality></multiInstanceLoopCharacteristics>';
  const xml = bpmn(
    `<startEvent id="s" ${form('Teams: text')}/><callActivity id="call" calledElement="Reviewing">${each}</callActivity>
     <exclusiveGateway id="g"/>${task('Sign')}${flowIf('g', 'Sign', 'Approved = yes')}<endEvent id="e"><errorEventDefinition/></endEvent>`,
    's call g e',
  );
  const run = await start(madang, xml, { Teams: 'Legal, Finance, Sales' });
  const { requests } = await run.until((now) => now.requests.length === 3);
  const rounds = requests.map(({ input }) => Object.fromEntries(input.data).Round);
  expect(rounds.toSorted()).toEqual(['1/3 · Legal', '2/3 · Finance', '3/3 · Sales']);
  for (const [index, { requestId }] of requests.entries())
    await madang.api('POST /api/process/answer', { requestId, values: { Approved: index !== 1 } });
  const ended = await run.end();
  expect([ended.visits.at(-1).output, statusesOf(ended, 'Sign')]).toEqual([expect.stringContaining('ended here'), []]);
});

test('a later approval does not erase a rejection, unless a gateway has acted on that', async ({ madang }) => {
  const reviewers = ['Legal', 'Finance', 'Board'].map((id) => task(id, form('Approved: yes/no'))).join('');
  const gateways = ['g', 'h']
    .map((id) => `<exclusiveGateway id="${id}"/>${flowIf(id, 'Sign', 'Approved = yes')}`)
    .join('');
  const run = await start(
    madang,
    bpmn(START + reviewers + gateways + tasks('Sign', 'Refuse'), 's Legal Finance g Board h Refuse'),
  );
  await run.send('Legal', { Approved: false });
  await run.send('Finance', { Approved: true });
  expect(await waitingIn(run, 1)).toEqual(['Board']);
  await run.send('Board', { Approved: true });
  expect(await waitingIn(run, 1)).toEqual(['Sign']);
});
