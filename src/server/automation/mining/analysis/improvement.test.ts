import { expect, test } from 'vitest';
import { HOUR, selectionOf, times } from '../../../../../tests/support/cases.js';
import { gateway, stepsOf } from '../../../../../tests/support/token-flow.js';
import { plan } from '../../../../contract/automation/critical-path.ts';
import { describeSteps } from '../own-work/run-steps.ts';
import { loadsOf } from './loads.ts';
import { pathsIn } from './paths.ts';

/** By step, its earliest start and its slack, in hours. */
function scheduleOf({ steps }) {
  const planned = plan(steps.map((step) => ({ ...step, work: step.time.median / HOUR, wait: 0 })));
  return [planned.total, Object.fromEntries(planned.steps.map(({ id, start, slack }) => [id, [start, slack]]))];
}

test('branches that exclude each other are different paths, each with its own times', () => {
  const { cases, paths } = pathsIn(
    selectionOf([...times(6, 'a@0 b@2 d@3'), ...times(2, 'a@0 c@10 d@15'), { trace: 'a@0', isOpen: true }]),
  );
  expect([cases, ...paths.map((path) => path.cases)]).toEqual([8, 6, 2]);
  expect(paths.map(scheduleOf)).toEqual([
    [3, { a: [0, 0], b: [0, 0], d: [2, 0] }],
    [15, { a: [0, 0], c: [0, 0], d: [10, 0] }],
  ]);
});

test('steps that overlap, or come in either order, are parallel on one path', () => {
  const overlapping = pathsIn(selectionOf(['a@0-1 b@1-3 c@2-6 d@6-7'])).paths;
  expect(overlapping.map(scheduleOf)).toEqual([[7, { a: [0, 0], b: [1, 3], c: [1, 0], d: [6, 0] }]]);
  const eitherWay = pathsIn(selectionOf([...times(3, 'a@0 b@2 c@5 d@6'), ...times(2, 'a@0 c@5 b@6 d@7')])).paths;
  expect(eitherWay.map(scheduleOf)).toEqual([[6, { a: [0, 0], b: [0, 3], c: [0, 0], d: [5, 0] }]]);
});

test('rework is a part of the time of a step, and told apart', () => {
  const [path] = pathsIn(selectionOf(['a@0-1 b@1-2 a@2-5 b@5-6 c@6-7'])).paths;
  expect(scheduleOf(path)[0]).toBe(7);
  expect(path.steps[0]).toMatchObject({ time: { median: 4 * HOUR }, firstRound: { median: HOUR } });
});

test("a process's steps are beside each other only in the branches of a parallel split", () => {
  const steps = stepsOf({
    start: ['g'],
    g: ['a b', gateway()],
    a: ['x'],
    x: ['c d', gateway({ chooses: true })],
    b: [],
    c: [],
    d: [],
  });
  const before = (id) => steps.filter(({ flow }) => flow.to.some(({ step }) => step === id)).map((step) => step.id);
  const described = describeSteps(steps.map((step) => ({ ...step, dependsOn: before(step.id) })));
  expect(Object.entries(described).map(([id, { beside }]) => `${id}:${beside}`)).toEqual([
    'a:b',
    'b:a,c,d',
    'c:b',
    'd:b',
  ]);
});

test('a step is a constraint by its load or by the wait for it, once there are enough cases', () => {
  const hourly = (count, trace) => loadsOf(selectionOf(times(count, trace)));
  const busy = (at) => `a@${at}-${at + 0.1}/clerk b@${at + 0.1}-${at + 1}/buyer`;
  const [b, a] = hourly(20, busy);
  expect([b.id, b.isConstraint, a.isConstraint, b.arrivals]).toEqual(['b', true, false, 24]);
  expect(b.load).toBeCloseTo(0.9);
  expect(hourly(9, busy)).toEqual([]);

  const [awaited] = hourly(20, (at) => `a@${at}-${at + 0.1} b@${at + 0.9}-${at + 1}`);
  expect(awaited).toMatchObject({
    id: 'b',
    isConstraint: true,
    load: expect.closeTo(0.1),
    waiting: expect.closeTo(0.8),
  });
  const [shared] = hourly(20, (at) => `b@${at}-${at + 1.2}/clerk${at % 2}`);
  expect(shared).toMatchObject({ isConstraint: false, load: expect.closeTo(0.594) });
});
