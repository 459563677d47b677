import { expect, test } from 'vitest';
import { Stage, catching, gateway, stepsOf, throwing, timer } from '../../../tests/support/token-flow.js';
import { CAUGHT } from './task.ts';

const isInstant = ({ step: { flow }, awaits, purpose, isStuck }) =>
  !awaits && !purpose && !isStuck && !flow.chooses && !flow.choosesSome && !('form' in flow.node);

/** `end` ends the oldest open visit of a step and then all that needs nobody. Both return what waits then. */
async function play(elements, steps = stepsOf(elements)) {
  const stage = new Stage(steps);
  async function end(id, outcome) {
    for (
      let task = stage.open.find((each) => (id ? each.step.id === id : isInstant(each)));
      task;
      task = stage.open.find(isInstant)
    ) {
      stage.store(task.key, task.step.id === id ? outcome : {});
      await stage.tell();
    }
    const waiting = stage.open.filter(({ awaits }) => !/time|process|report/.test(awaits));
    return (
      stage.status ??
      waiting
        .map(({ step }) => step.id)
        .toSorted()
        .join(' ')
    );
  }
  await stage.restart();
  const statusOf = (id) =>
    [...stage.visits.values()].flatMap((visit) => (visit.id === id && !visit.purpose ? visit.status : []));
  return { stage, end, statusOf, first: await end(), taskOf: (id) => stage.open.find(({ step }) => step.id === id) };
}

const OR_JOIN = gateway({ joins: true, joinsSome: true });
const form = (...names) => ({ node: { kind: 'person', choices: [], form: names.map((name) => ({ name })) } });

test('steps that were stored without scopes keep their keys, and go on from endings that have no order', async () => {
  const old = stepsOf({
    start: ['fork'],
    fork: ['a sub', gateway()],
    a: ['join'],
    sub: ['join', { inside: 'inner' }],
    inner: ['b', { node: { kind: 'event' } }],
    b: [],
    join: ['c', gateway({ joins: true })],
    c: [],
  }).map((step) => ({ ...step, flow: { ...step.flow, scope: undefined, start: undefined } }));
  const stage = new Stage(old);
  for (const key of ['start~1', 'fork~2', 'a~3.0', 'sub~3.1', 'inner~4.1', 'b~5.1', 'join~6'])
    stage.visits.set(key, { key, status: 'complete', order: 0 });
  await stage.restart();
  expect(stage.open.map(({ key }) => key)).toEqual(['c~7']);
});

test('an inclusive join waits for a token that can still come, and goes on when that turns away', async () => {
  const { end, first } = await play({
    start: ['a b'],
    a: ['join'],
    b: ['which'],
    which: ['join away', gateway({ chooses: true })],
    away: [],
    join: ['c', OR_JOIN],
    c: [],
  });
  expect([first, await end('a'), await end('b')]).toEqual(['a b', 'b', 'which']);
  expect(await end('which', { verdict: 'which-away' })).toBe('away c');
});

test('an inclusive join does not wait for a token that can also reach a flow that has arrived', async () => {
  const { end } = await play({
    start: ['a b'],
    a: ['join'],
    b: ['which'],
    which: ['a join', gateway({ chooses: true })],
    join: ['c', OR_JOIN],
    c: [],
  });
  expect(await end('a')).toBe('b c');
});

test('a join that waits in vain is a visit that says so', async () => {
  const { end, taskOf } = await play({
    start: ['which'],
    which: ['a b', gateway({ chooses: true })],
    a: ['join'],
    b: ['join'],
    join: ['', gateway({ joins: true })],
  });
  await end('which', { verdict: 'which-a' });
  await end('a');
  expect(taskOf('join').isStuck).toBe(true);
  expect(await end('join', { status: 'failed' })).toBe('failed');
});

test('a cycle reminds as often as it says, and a deadline cancels the step', async () => {
  const { end, statusOf, taskOf } = await play({
    start: ['a'],
    a: [],
    daily: ['remind', timer({ attachedTo: 'a' }, 2)],
    remind: [],
    late: ['call', timer({ attachedTo: 'a', interrupts: true })],
    call: [],
  });
  expect([await end('daily'), await end('daily'), taskOf('daily')]).toEqual(['a remind', 'a remind remind', undefined]);
  expect([await end('late'), statusOf('a')]).toEqual(['call remind remind', ['cancelled']]);
});

test('an error goes to the nearest event that names it, and an escalation lets the work go on', async () => {
  const { first, end, statusOf } = await play({
    start: ['outer'],
    outer: ['', { inside: 'O' }],
    inner: ['', { scope: 'O', start: 'all', inside: 'I' }],
    other: ['', catching('error', 'other', { scope: 'O', attachedTo: 'inner', interrupts: true })],
    warn: ['a b', throwing('escalation', 'slow', { scope: 'I', start: 'all' })],
    a: ['fail', { scope: 'I' }],
    b: ['', { scope: 'I' }],
    fail: ['', throwing('error', 'broke', { scope: 'I' })],
    warned: ['look', catching('escalation', undefined, { attachedTo: 'outer' })],
    any: ['wrong', catching('error', undefined, { attachedTo: 'outer', interrupts: true })],
    named: ['mend', catching('error', 'broke', { attachedTo: 'outer', interrupts: true })],
    look: [],
    wrong: [],
    mend: [],
  });
  expect([first, await end('a'), statusOf('b'), statusOf('any')]).toEqual([
    'a b look',
    'look mend',
    ['cancelled'],
    ['skipped'],
  ]);
});

test('a failed agent goes to an error event, and without one it fails the run although a timer waits', async () => {
  const agent = { node: { kind: 'agent', form: [], choices: [] } };
  const { end, taskOf } = await play({
    start: ['a'],
    a: ['', agent],
    failed: ['b', catching('error', 'down', { attachedTo: 'a', interrupts: true })],
    b: ['', agent],
    late: ['', timer({ attachedTo: 'b', interrupts: true })],
  });
  expect(taskOf('a').isGuarded).toBe(true);
  expect([await end('a', { verdict: CAUGHT }), taskOf('b').isGuarded]).toEqual(['b', undefined]);
  expect(await end('b', { status: 'failed' })).toBe('failed');
});

test('terminate ends its own sub-process, and an error that nothing catches ends the process', async () => {
  const { end } = await play({
    start: ['sub c'],
    sub: ['d', { inside: 'S' }],
    a: ['stop', { scope: 'S', start: 'all', ...form() }],
    b: ['', { scope: 'S', start: 'all', ...form() }],
    stop: ['', throwing('terminate', '', { scope: 'S' })],
    c: [],
    d: ['fail'],
    fail: ['', throwing('error')],
  });
  expect([await end('a'), await end('d')]).toEqual(['c d', 'complete']);
});

test('a cancelled transaction takes back what it has done, the latest first, before it is left', async () => {
  const inside = { scope: 'T' };
  const undo = (id) => ({
    [`on-${id}`]: [`undo-${id}`, catching('compensation', '', { ...inside, attachedTo: id })],
    [`undo-${id}`]: ['', inside],
  });
  const { end } = await play({
    start: ['booking'],
    booking: ['confirm', { inside: 'T' }],
    begin: ['flight car', { ...inside, start: 'one' }],
    flight: ['hotel', inside],
    hotel: ['cancel', inside],
    car: ['', inside],
    cancel: ['', throwing('cancel', undefined, inside)],
    ...undo('flight'),
    ...undo('hotel'),
    ...undo('car'),
    cancelled: ['sorry', catching('cancel', undefined, { attachedTo: 'booking', interrupts: true })],
    confirm: [],
    sorry: [],
  });
  await end('flight');
  expect([await end('hotel'), await end('undo-hotel'), await end('undo-flight')]).toEqual([
    'undo-hotel',
    'undo-flight',
    'sorry',
  ]);
});

test('a message is kept for its receiver, a signal starts pools, and a wait that nothing can end is asked about', async () => {
  const { first, end, taskOf } = await play({
    start: ['a'],
    a: ['hired'],
    hired: ['b', throwing('signal', 'hired')],
    b: ['ready'],
    ready: ['again', catching('message', 'ready')],
    again: ['never', catching('message', 'ready')],
    never: [],
    it: ['laptop', catching('signal', 'hired', { scope: 'IT', start: 'one' })],
    laptop: ['done', { scope: 'IT' }],
    done: ['', throwing('message', 'ready', { scope: 'IT' })],
  });
  expect([first, await end('a'), await end('laptop'), await end('b')]).toEqual(['a', 'b laptop', 'b', 'again']);
  expect(taskOf('again').awaits).toBe('decide');
  expect(await end('again', { flows: [] })).toBe('complete');
});

test('a completion condition cancels the rounds that are left, and the answers of all the others stand', async () => {
  const loop = { kind: 'each', count: {}, until: {} };
  const { stage, end, statusOf, taskOf } = await play({
    start: ['vote'],
    vote: ['next', { loop, ...form('Yes') }],
    next: [],
  });
  await end('vote', { verdict: '3' });
  for (const verdict of ['', 'yes']) {
    await end('vote');
    stage.store(stage.open.find(({ purpose }) => purpose).key, { verdict });
    await stage.tell();
  }
  expect(statusOf('vote')).toEqual(['complete', 'complete', 'cancelled']);
  expect(taskOf('next').answers.Yes).toEqual(['vote~2.0', 'vote~2.1']);
});

test('answers given side by side all stand, and a second review replaces only its own', async () => {
  const { end, taskOf } = await play({
    start: ['claim'],
    claim: ['legal finance', form('Amount')],
    legal: ['join', form('Approved', 'Amount')],
    finance: ['join', form('Approved')],
    join: ['which', OR_JOIN],
    which: ['legal sign', gateway({ chooses: true })],
    sign: [],
  });
  for (const id of ['claim', 'finance', 'legal']) await end(id);
  expect(taskOf('which').answers).toMatchObject({ Approved: ['finance~3.1', 'legal~3.0'], Amount: ['legal~3.0'] });
  await end('which', { verdict: 'which-legal' });
  await end('legal');
  expect(taskOf('which').answers).toMatchObject({
    Approved: ['finance~3.1', 'legal~6'],
    'legal.Approved': ['legal~6'],
  });
});
