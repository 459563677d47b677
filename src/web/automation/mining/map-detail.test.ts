import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { END, START, detailOf } from './map-detail.ts';
import { layOut } from './map-layout.ts';

function minedOf(traces) {
  const count = (passes) => traces.filter(passes).length;
  const steps = [...new Set(traces.flat())].map((id) => ({
    id,
    count: traces.flat().filter((each) => each === id).length,
    cases: count((trace) => trace.includes(id)),
    open: 0,
    starts: count((trace) => trace[0] === id),
    ends: count((trace) => trace.at(-1) === id),
  }));
  const pairs = traces.flatMap((trace) => trace.slice(1).map((to, place) => ({ from: trace[place], to })));
  const edges = [...Map.groupBy(pairs, ({ from, to }) => from + to).values()].map((same) => ({
    ...same[0],
    count: same.length,
  }));
  return { steps, edges };
}

function reached(paths, root, near, far) {
  const found = new Set([root]);
  for (const node of found) for (const path of paths) if (path[near] === node) found.add(path[far]);
  return found;
}

test('at any detail, every activity lies on a way from the start to the end that cases really took', () => {
  const trace = fc.array(fc.constantFrom(...'abcdefgh'), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(fc.array(trace, { minLength: 1 }), fc.integer({ min: 1, max: 8 }), (traces, size) => {
      const { steps, edges } = minedOf(traces);
      const { nodes, needed, others } = detailOf(steps, edges, size);
      expect(nodes).toHaveLength(Math.min(size, steps.length));
      expect(reached(needed, START, 'from', 'to')).toEqual(new Set([START, ...nodes, END]));
      expect(reached(needed, END, 'to', 'from')).toEqual(new Set([START, ...nodes, END]));
      expect(needed.filter(({ count }) => count === 0)).toEqual([]);
      const points = layOut(nodes, needed, others).paths.flatMap(({ line, label }) => [label, ...line]);
      expect(points.filter(({ x, y }) => !Number.isFinite(x + y))).toEqual([]);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('no path leads to the end from where only open cases stand', () => {
  const { steps, edges } = minedOf([[...'abz'], [...'ab']]);
  const { needed, others } = detailOf(steps.with(1, { ...steps[1], open: 1 }), edges, 3);
  expect([...needed, ...others].filter(({ to }) => to === END)).toMatchObject([{ from: 2 }]);
});

test('a hidden activity leaves a dashed path', () => {
  const { steps, edges } = minedOf([[...'axz'], [...'ayz']]);
  expect(detailOf(steps, edges, 2).needed.filter(({ isIndirect }) => isIndirect)).toMatchObject([{ from: 0, to: 2 }]);
});
