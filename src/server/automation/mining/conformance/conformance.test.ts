import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, selectionOf, times } from '../../../../../tests/support/cases.js';
import { BLOCKS, draw } from '../../../../../tests/support/drawn-flows.js';
import { Stage, catching, gateway, stepsOf, throwing, timer } from '../../../../../tests/support/token-flow.js';
import { conformanceOf } from './report.ts';

const SEEDS = fc.integer({ min: 1, max: 2 ** 30 });
const LINE = stepsOf({ start: ['a'], a: ['b'], b: ['c'], c: ['d'], d: [] });

const compare = (steps, cases, byHand) => conformanceOf(selectionOf(cases), { steps, ...byHand });
const wordsOf = ({ deviations }) => deviations.map(({ kind, name }) => `${kind} ${name}`).toSorted();
const judged = (steps, trace) => wordsOf(compare(steps, [trace])).join(', ');

/** These take no time, so nothing comes between them. */
const isAutomatic = ({ step: { flow }, purpose, awaits }) =>
  !purpose && !awaits && !flow.chooses && !flow.choosesSome && flow.node.kind !== 'person';

/** The tasks that the engine does, in the order in which they end. */
async function playOut({ steps, decisions }, seed) {
  const [stage, trace] = [new Stage(steps), []];
  await stage.restart();
  while (!stage.status) {
    const ready = stage.open.filter(({ awaits }) => awaits !== 'process');
    const task = ready.find(isAutomatic) ?? ready[(seed = (seed * 48_271) % (2 ** 31 - 1)) % ready.length];
    if (task.step.flow.node.kind === 'person' && !task.purpose) trace.push(task.step.id);
    stage.store(task.key, decisions[task.step.id]?.(task));
    await stage.tell();
  }
  return trace;
}

test('what the engine does fits its diagram, and a deviation that is planted in it is found', async () => {
  let unknown = 0;
  await fc.assert(
    fc.asyncProperty(BLOCKS, SEEDS, async (root, seed) => {
      const drawn = draw(root);
      const trace = await playOut(drawn, seed);
      const cut = 1 + (seed % trace.length);
      const report = compare(drawn.steps, [{ trace }, { trace: trace.slice(0, cut), isOpen: true }]);
      expect(report).toMatchObject({ deviating: 0 });
      if (report.unknown > 0) return void unknown++;
      expect(judged(drawn.steps, { trace: trace.toSpliced(cut, 0, 'stray') })).toBe('extra stray');
      // Every diagram ends with this task, once.
      const twice = compare(drawn.steps, [{ trace: [...trace, 'last'] }]);
      expect([twice.fitting, ...wordsOf(twice)]).toEqual(twice.unknown ? [0] : [0, 'repeated last']);
    }),
    { seed: 19, numRuns: 120 },
  );
  expect(unknown).toBeLessThan(3);
});

test('against a sequence, the cost is that of the longest part in common', () => {
  const inCommon = ([a, ...as], [b, ...bs]) => {
    if (!a || !b) return 0;
    return a === b ? 1 + inCommon(as, bs) : Math.max(inCommon(as, [b, ...bs]), inCommon([a, ...as], bs));
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...'abcdx'), { minLength: 1, maxLength: 7 }), (trace) => {
      const cost = trace.length + 4 - 2 * inCommon(trace, [...'abcd']);
      const { fitness, variants } = compare(LINE, [{ trace }]);
      expect(variants[0]?.cost ?? 0).toBe(cost);
      expect(fitness).toBeCloseTo(1 - cost / (trace.length + 4));
    }),
    { seed: 19, numRuns: 300 },
  );
});

test.for([
  ['a b c d', ''],
  ['a c d', 'skipped b'],
  ['a b b c d', 'repeated b'],
  ['a b x c d', 'extra x'],
  ['a c d b', 'order b'],
  ['a b', 'skipped c, skipped d'],
  [{ trace: 'a b', isOpen: true }, ''],
  [{ trace: 'a c d', isOpen: true }, 'skipped b'],
  ['a b… c d', 'skipped b'],
])('%j deviates from a sequence by "%s"', ([trace, words]) => {
  expect(judged(LINE, trace)).toBe(words);
});

const split = (from, to) =>
  stepsOf({ start: ['g'], g: ['a b', gateway(from)], a: ['j'], b: ['j'], j: ['z', gateway(to)], z: [] });

test.for([
  ['exclusive', split({ chooses: true }), ['a z', 'b z'], ['a b z', 'z']],
  ['parallel', split({}, { joins: true }), ['a b z', 'b a z'], ['a z', 'a z b']],
  [
    'an interrupting timer',
    stepsOf({ start: ['a'], a: ['z'], late: ['b', timer({ attachedTo: 'a', interrupts: true })], b: [], z: [] }),
    ['a z', 'b', 'a… b'],
    ['a b', 'a z b'],
  ],
  [
    'a reminder that comes again',
    stepsOf({ start: ['a'], a: ['z'], due: ['r', timer({ attachedTo: 'a' }, 'endless')], r: [], z: [] }),
    ['a z', 'r r a z', 'a z r r r'],
    ['r r z', 'z r a'],
  ],
  [
    'a reminder that comes once',
    stepsOf({ start: ['a'], a: [], due: ['r', timer({ attachedTo: 'a' })], r: [] }),
    ['a', 'r a'],
    ['r r a'],
  ],
  [
    'terminate',
    stepsOf({ start: ['a b'], a: ['stop'], stop: ['', throwing('terminate')], b: ['c'], c: [] }),
    ['a', 'b a', 'b c a'],
    ['a b', 'b c'],
  ],
  [
    'a message between pools',
    stepsOf({
      start: ['a'],
      a: ['', { sends: ['got'] }],
      got: ['b', catching('message', '', { start: 'one', scope: 'other' })],
      b: ['', { scope: 'other' }],
    }),
    ['a b'],
    ['b a'],
  ],
])('cases follow the rules of %s', ([, steps, fitting, deviating]) => {
  expect([...fitting, ...deviating].filter((trace) => compare(steps, [trace]).fitting === 1)).toEqual(fitting);
});

test('names match whatever their case, spacing and form, and the rest are named and can be matched by hand', () => {
  const titles = ['', 'Check  ticket', '서류 검토', 'Pay', 'File'];
  const steps = LINE.map((step, place) => ({ ...step, title: titles[place] }));
  const cases = [{ trace: ['ＣＨＥＣＫ Ticket', '서류검토'.normalize('NFD'), 'Payment', 'Note'] }];
  expect(compare(steps, cases)).toMatchObject({ fitting: 0, unmatched: ['Payment', 'Note'], unseen: ['Pay', 'File'] });
  const byHand = { matches: { payment: 'pay', Note: '' }, unrecorded: ['File'] };
  expect(compare(steps, cases, byHand)).toMatchObject({ fitting: 1, fitness: 1, unmatched: [], unseen: [] });
  expect(() => compare(steps, cases, { matches: { Note: 'Nothing' } })).toThrow('no task “Nothing”');
});

test('a search that gives up says so, and a diagram without an end is refused', () => {
  const ids = times(24, (index) => `t${index}`);
  const optional = Object.fromEntries(
    ids.flatMap((id) => [
      [`may ${id}`.replace(' ', ''), [`${id} end`, gateway({ chooses: true })]],
      [id, []],
    ]),
  );
  const wide = stepsOf({ start: [ids.map((id) => `may${id}`).join(' ')], ...optional, end: ['', gateway()] });
  expect(compare(wide, ['t1 t1'])).toMatchObject({ fitting: 0, deviating: 0, unknown: 1, fitness: undefined });
  expect(() => compare(stepsOf({ start: ['a'], a: ['b'], b: ['a'] }), ['a b'])).toThrow('reaches an end');
});

test('a deviation has its cases, its cost in time, and only the values that go with it', () => {
  const cases = times(60, (index) => ({
    trace: index >= 48 ? 'a c d@9' : 'a b c d',
    attributes: { Amount: index * 100, Desk: `desk ${index % 3}`, Region: index >= 45 ? 'North' : 'South' },
  }));
  const [skipped, ...others] = compare(LINE, cases).deviations;
  expect(others).toEqual([]);
  expect(skipped).toMatchObject({ kind: 'skipped', name: 'b', elements: ['b'], cases: 12, extraTime: 5 * HOUR });
  expect(skipped.causes).toMatchObject([
    { attribute: 'Amount', min: 4800, share: 1, otherShare: 0 },
    { attribute: 'Region', value: 'North', share: 0.8, otherShare: 0 },
  ]);
  const filter = [{ by: 'conformance', model: 'm', result: 'skipped', name: 'b' }];
  expect([...selectionOf(cases, { filter, models: { m: LINE } }).cases]).toEqual(times(12, (index) => 48 + index));
});

test('whoever does an extra step is not given as its cause', () => {
  const { deviations } = compare(
    LINE,
    times(40, (index) => (index < 10 ? 'a b x/porter b/deputy c d' : 'a b/clerk c d')),
  );
  expect(deviations.map(({ causes }) => causes)).toEqual([[], []]);
});
