import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitTime } from '../../../../contract/automation/lead-time.ts';
import { logOfCases } from '../own-work/own-log.ts';
import { QUESTIONS } from '../questions.ts';
import { selectorOf } from './selection.ts';

const RUNS = { seed: 7, numRuns: 150 };
const select = (cases, view = {}, guesses = false) => selectorOf(logOfCases({ name: 'log', cases }), guesses)(view);
const mined = (...given) => QUESTIONS.mine(select(...given));
/** Each letter is a step, an hour after the one before. */
const traces = (...all) =>
  all.map((trace, id) => ({
    id: `${id}`,
    done: [...trace].map((activity, hour) => ({ activity, end: hour * 3_600_000 })),
  }));

const activity = fc.constantFrom(...'abcd');
const person = fc.constantFrom('Clerk', 'Judge', 'Cashier');
const time = fc.nat(12);
const events = (length) =>
  fc
    .array(fc.record({ activity, resource: person, end: time, length }), { minLength: 1, maxLength: 7 })
    .map((all) =>
      all.map(({ length: took, ...event }) => ({ ...event, start: took === undefined ? undefined : event.end - took })),
    )
    .map((all) => all.toSorted((a, b) => begin(a) - begin(b)));
/** So that every name which a filter may use is in the log. */
const WHOLE = {
  isOpen: false,
  attributes: { Region: 'North', Amount: 1 },
  done: [...'abcd'].map((name, end) => ({ activity: name, resource: 'Clerk', end })),
};
const logs = fc
  .constantFrom(fc.constant(undefined), fc.nat(4))
  .chain((length) =>
    fc.array(
      fc.record({
        isOpen: fc.constantFrom(false, false, true),
        attributes: fc.record({ Region: fc.constantFrom('North', 'South'), Amount: time }, { requiredKeys: [] }),
        done: events(length),
      }),
      { maxLength: 14, size: 'max' },
    ),
  )
  .map((cases) => [WHOLE, ...cases].map((each, id) => ({ ...each, id: `case ${id}` })));

const range = { min: fc.option(time, { nil: undefined }), max: fc.option(time, { nil: undefined }) };
const some = (value) => fc.array(value, { minLength: 1, maxLength: 2 });
const filterBy = (by, fields) => fc.record({ by: fc.constant(by), not: fc.boolean(), ...fields });
const filters = fc.array(
  fc.oneof(
    filterBy('time', { rule: fc.constantFrom('active', 'within', 'started', 'ended'), ...range }),
    filterBy('duration', range),
    filterBy('activity', { rule: fc.constantFrom('has', 'starts', 'ends', 'repeats'), values: some(activity) }),
    filterBy('edge', { from: activity, to: activity, eventually: fc.boolean() }),
    filterBy('attribute', { name: fc.constant('Region'), values: some(fc.constantFrom('North', 'South', '')) }),
    filterBy('attribute', { name: fc.constant('Amount'), ...range }),
    filterBy('resource', { values: some(person) }),
    filterBy('handover', { from: person, to: person }),
    filterBy('open', {}),
  ),
  { maxLength: 2 },
);

// The same, worked out slowly and from the definitions.
const begin = (event) => event.start ?? event.end;
const startOf = ({ done }) => begin(done[0]);
const endOf = ({ done }) => Math.max(...done.map(({ end }) => end));
const leadTimeOf = (each) => endOf(each) - startOf(each);
const precedes = (done, a, b) => done.indexOf(a) < done.indexOf(b) && a.end <= begin(b);
const laterPairs = ({ done }) => done.flatMap((a) => done.filter((b) => precedes(done, a, b)).map((b) => [a, b]));
const links = (each) =>
  laterPairs(each).filter(([a, b]) => !each.done.some((c) => precedes(each.done, a, c) && precedes(each.done, c, b)));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const byName = (items, nameOf, valueOf) =>
  Object.fromEntries([...Map.groupBy(items, nameOf)].map(([name, group]) => [name, valueOf(group)]));

function quantile(values, share) {
  const [sorted, place] = [values.toSorted((a, b) => a - b), (values.length - 1) * share];
  const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return low + (high - low) * (place % 1);
}

const timesOf = (values) =>
  values.length === 0
    ? undefined
    : {
        median: quantile(values, 0.5),
        p80: Math.round(quantile(values, 0.8)),
        mean: sum(values) / values.length,
        total: sum(values),
      };

function passes(each, { by, rule, values, name, from, to, eventually, min = -Infinity, max = Infinity }) {
  const { done, isOpen, attributes } = each;
  const [start, end] = [startOf(each), endOf(each)];
  const isIn = (value) => value >= min && value <= max;
  const named = done.filter((event) => values?.includes(event.activity));
  return {
    time: () =>
      ({
        active: end >= min && start <= max,
        within: !isOpen && start >= min && end <= max,
        started: isIn(start),
        ended: !isOpen && isIn(end),
      })[rule],
    duration: () => isIn(end - start),
    activity: () =>
      named.some(
        (event) =>
          ({
            has: true,
            starts: !done.some((other) => precedes(done, other, event)),
            ends: !done.some((other) => precedes(done, event, other)),
            repeats: named.some((other) => other !== event && other.activity === event.activity),
          })[rule],
      ),
    edge: () => (eventually ? laterPairs : links)(each).some(([a, b]) => a.activity === from && b.activity === to),
    attribute: () => (values ? values.includes(attributes[name] ?? '') : isIn(attributes[name])),
    resource: () => done.some(({ resource }) => values.includes(resource)),
    handover: () => links(each).some(([a, b]) => a.resource === from && b.resource === to),
    open: () => isOpen,
  }[by]();
}

const forFilteredLogs = (check) =>
  fc.assert(
    fc.property(logs, filters, (cases, filter) => {
      check(
        select(cases, { filter }),
        cases.filter((each) => filter.every((one) => passes(each, one) !== one.not)),
      );
    }),
    RUNS,
  );

test('filters keep the cases that they say, in any order of the list', () => {
  forFilteredLogs((selection, kept) => {
    const list = (order, descending) => QUESTIONS.cases(selection, { q: '', order, descending, offset: 0 }).rows;
    expect(list('name', false).map(({ key }) => key)).toEqual(kept.map(({ id }) => id));
    expect(list('duration', true).map(({ duration }) => duration)).toEqual(
      kept.map(leadTimeOf).toSorted((a, b) => b - a),
    );
  });
});

test('counts, edges, variants and lead times are those of the kept cases', () => {
  forFilteredLogs((selection, kept) => {
    const result = QUESTIONS.mine(selection);
    const finished = kept.filter(({ isOpen }) => !isOpen);
    expect(result).toMatchObject({
      cases: kept.length,
      events: sum(kept.map(({ done }) => done.length)),
      leadTime: timesOf(finished.map(leadTimeOf)),
      open: { cases: kept.length - finished.length },
    });
    const pairs = kept.flatMap((each) => links(each).map(([a, b]) => ({ a, b, each })));
    expect(
      byName(
        result.edges,
        ({ from, to }) => from + to,
        ([edge]) => edge,
      ),
    ).toEqual(
      byName(
        pairs,
        ({ a, b }) => a.activity + b.activity,
        (group) => ({
          from: group[0].a.activity,
          to: group[0].b.activity,
          count: group.length,
          cases: new Set(group.map(({ each }) => each)).size,
          ...timesOf(group.map(({ a, b }) => begin(b) - a.end)),
        }),
      ),
    );
    expect(
      byName(
        result.topVariants,
        ({ steps }) => steps.join(''),
        ([{ cases, median }]) => [cases, median],
      ),
    ).toEqual(
      byName(
        kept,
        ({ done }) => done.map((event) => event.activity).join(''),
        (group) => [group.length, timesOf(group.filter(({ isOpen }) => !isOpen).map(leadTimeOf))?.median],
      ),
    );
  });
});

test('a step takes from the last end before it, and the parts of the time add up', () => {
  forFilteredLogs((selection, kept) => {
    const { steps, split } = QUESTIONS.mine(selection);
    const readyOf = (each, event) =>
      Math.max(startOf(each), ...each.done.filter((other) => precedes(each.done, other, event)).map(({ end }) => end));
    for (const { id, time: shown, timed } of steps) {
      const times = kept.flatMap((each) => {
        const known = each.done.filter(
          (event, place) => event.activity === id && (place > 0 || event.start !== undefined),
        );
        return known.length > 0 ? sum(known.map((event) => event.end - readyOf(each, event))) : [];
      });
      expect(timed > 0 ? shown : undefined).toEqual(timesOf(times));
    }
    const finished = kept.filter(({ isOpen }) => !isOpen);
    const splits = (finished.length > 0 ? finished : kept).map((each) => {
      const spans = each.done.flatMap((event, place) => {
        const isAgain = each.done.findIndex((other) => other.activity === event.activity) < place;
        return [
          {
            kind: isAgain && event.start === undefined ? 'rework' : 'queue',
            from: readyOf(each, event),
            to: begin(event),
          },
          { kind: isAgain ? 'rework' : 'human', from: begin(event), to: event.end },
        ];
      });
      return splitTime(startOf(each), endOf(each), spans);
    });
    for (const [kind, total] of Object.entries(split)) expect(total).toBe(sum(splits.map((each) => each[kind])));
  });
});

test('resources and hand-overs are counted over the kept cases', () => {
  forFilteredLogs((selection, kept) => {
    const counted = (rows, nameOf) => byName(rows, nameOf, ([{ count }]) => count);
    expect(counted(QUESTIONS.resources(selection, '', 0).rows, ({ name }) => name)).toEqual(
      byName(
        kept.flatMap(({ done }) => done),
        ({ resource }) => resource,
        ({ length }) => length,
      ),
    );
    const passed = kept.flatMap(links).filter(([a, b]) => a.resource !== b.resource);
    expect(counted(QUESTIONS.handovers(selection, 0).rows, ({ from, to }) => from + to)).toEqual(
      byName(
        passed,
        ([a, b]) => a.resource + b.resource,
        ({ length }) => length,
      ),
    );
  });
});

test('a click on a variant, a value, a range or a part of the map keeps as many cases as it showed', () => {
  fc.assert(
    fc.property(logs, (cases) => {
      const selectAgain = selectorOf(logOfCases({ name: 'log', cases }), false);
      const all = selectAgain({});
      const { topVariants, edges, steps } = QUESTIONS.mine(all);
      const values = ['Region', 'Amount'].flatMap((name) =>
        QUESTIONS.values(all, name, '', 0).rows.map(({ value, min, max, cases: count }) => [
          count,
          { by: 'attribute', name, min, max, values: value === undefined ? undefined : [value] },
        ]),
      );
      const clicks = [
        ...values,
        ...topVariants.map(({ key, cases: count }) => [count, { by: 'variant', values: [key] }]),
        ...edges.map(({ from, to, cases: count }) => [count, { by: 'edge', from, to }]),
        ...steps.flatMap((step) =>
          ['starts', 'ends'].map((rule) => [step[rule], { by: 'activity', rule, values: [step.id] }]),
        ),
      ];
      expect(sum(values.map(([count]) => count))).toBe(cases.length * 2);
      expect(clicks.map(([, filter]) => selectAgain({ filter: [filter] }).cases.length)).toEqual(
        clicks.map(([count]) => count),
      );
    }),
    RUNS,
  );
});

test('a variant keeps its key when the log grows', () => {
  const [{ key }] = mined(traces('abc')).topVariants;
  const filter = [{ by: 'variant', values: [key] }];
  expect(mined(traces('cba', 'xabc', 'abc', 'abc'), { filter }).topVariants).toMatchObject([
    { steps: [...'abc'], cases: 2 },
  ]);
});

test('steps that overlap are drawn side by side', () => {
  const done = [
    ['a', 0, 1],
    ['b', 1, 9],
    ['c', 2, 4],
    ['d', 4, 8],
    ['e', 9, 10],
  ].map(([name, start, end]) => ({ activity: name, start, end }));
  const { edges, topVariants } = mined([{ id: '1', done }]);
  expect(edges.map(({ from, to }) => from + to).toSorted()).toEqual(['ab', 'ac', 'be', 'cd', 'de']);
  expect(topVariants[0].beside).toEqual([2]);
});

const FINISHED = Array(6).fill('abcz');
const openOf = (all, view) => mined(traces(...all), view, true).open;

test('a case that stops where most go on is open, and one with a rare ending is not', () => {
  const result = mined(traces(...FINISHED, 'abx', 'ab', 'ab', 'a', 'abc', 'a', 'ab'), {}, true);
  expect(result.open).toMatchObject({ cases: 6, midway: 6, medianWithMidway: 2 * 3_600_000, endings: ['z', 'x'] });
  expect(result).toMatchObject({ leadTime: { median: 3 * 3_600_000 }, medianLeadTimeSeconds: 3 * 3600 });
});

test.for(['Rejected', 'order_cancelled', '반려', 'Abgelehnt', '완료'])(
  '"%s" ends a case even if most are taken up again',
  (name) => {
    expect(openOf([...FINISHED.map(() => ['a', name, 'a', 'z']), ['a', name]]).cases).toBe(0);
  },
);

test('nothing is guessed from a few cases, or where a process has no fixed end', () => {
  expect(openOf(['abc', 'abc', 'ab'])).toMatchObject({ cases: 0, inDoubt: 1 });
  expect(openOf(['abcd', 'bcda', 'cdab', 'dabc'])).toMatchObject({ cases: 0, inDoubt: 0, endings: undefined });
});

test.for(['Closed', '처리 완료', '完了', '已办结', 'Erledigt'])(
  'before "%s", a case is open even if most are',
  (name) => {
    expect(openOf([['a', 'b', name], 'a', 'a', 'ab', 'ax'])).toMatchObject({ cases: 3, inDoubt: 0 });
  },
);

test('a case whose last steps changed places is finished', () => {
  expect(openOf([...FINISHED, 'abzc', 'abc']).cases).toBe(1);
});

test('many cases that stopped long before the log ends have ended, and the latest are open', () => {
  const openWith = (isShort) => {
    const cases = traces(...Array.from({ length: 60 }, (_, day) => (isShort(day) ? 'ab' : 'abz')));
    for (const [day, { done }] of cases.entries()) for (const event of done) event.end += day * 8 * 3_600_000;
    return mined(cases, {}, true).open;
  };
  expect(openWith((day) => day % 4 === 0)).toMatchObject({ cases: 0, inDoubt: 15 });
  expect(openWith((day) => day >= 48)).toMatchObject({ cases: 12, inDoubt: 0 });
});

test('chosen end activities replace the guess', () => {
  const all = [...FINISHED, 'abx', 'ab'];
  expect(openOf(all, { endings: ['c'] })).toMatchObject({ cases: 2, areEndingsChosen: true });
  expect(openOf(all, { endings: [] }).cases).toBe(0);
  expect(() => openOf(all, { endings: ['q'] })).toThrow('There is no activity "q"');
});
