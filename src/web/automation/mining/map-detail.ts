import type { Activity, Edge } from '../../../contract/automation/mining.ts';

/** An activity is known by its place in the analysis's steps. These two stand for where cases begin and end. */
export const START = -1;
export const END = -2;

export interface Path {
  from: number;
  to: number;
  count: number;
  /** Absent on a path from the start or to the end, and on one that is indirect. */
  edge?: Edge;
  /** It leads through activities that are not shown. */
  isIndirect?: boolean;
  /** It goes to the end from where only open cases stand, so no case has taken it yet. */
  isAhead?: boolean;
}

type Step = Pick<Activity, 'id' | 'cases' | 'count' | 'starts' | 'ends' | 'open'>;

/** Every path, commonest first. */
export function pathsOf(steps: Step[], edges: Edge[]): Path[] {
  const places = new Map(steps.map(({ id }, place) => [id, place]));
  return [
    ...edges.map((edge) => ({
      from: places.get(edge.from) ?? START,
      to: places.get(edge.to) ?? END,
      count: edge.count,
      edge,
    })),
    ...steps.flatMap(({ starts, ends, open }, place) => [
      { from: START, to: place, count: starts },
      { from: place, to: END, count: ends - open || ends, isAhead: open === ends },
    ]),
  ]
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => b.count - a.count);
}

/** Where only hidden activities lie between two that show. Such a path counts as much as its rarest part. */
function indirectPaths(paths: Path[], shown: Set<number>): Path[] {
  const leaving = Map.groupBy(paths, ({ from }) => from);
  return [...shown].flatMap((from) => {
    const widest = new Map([[from, Infinity]]);
    const waiting = new Set([from]);
    for (const node of waiting) {
      waiting.delete(node);
      for (const { to, count } of leaving.get(node) ?? []) {
        const width = Math.min(widest.get(node) ?? 0, count);
        if (width <= (widest.get(to) ?? 0)) continue;
        widest.set(to, width);
        if (!shown.has(to)) waiting.add(to);
      }
    }
    for (const { to } of [...(leaving.get(from) ?? []), { to: from }]) widest.delete(to);
    return [...widest].flatMap(([to, count]) => (shown.has(to) ? { from, to, count, isIndirect: true } : []));
  });
}

/** The commonest paths by which every node is reached from the start or, backwards, from the end. */
function tree(paths: Path[], nodes: number[], root: typeof START | typeof END): Path[] {
  const [near, far] = root === START ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const reached = new Set([START, END]);
  return nodes.map(() => {
    const path = paths.find((each) => reached.has(each[near]) && !reached.has(each[far]));
    // What joins it to the rest is too rare to be in the analysis.
    const lone = nodes.find((node) => !reached.has(node)) ?? root;
    const chosen = path ?? { from: root, to: root, [far]: lone, count: 0, isIndirect: true };
    reached.add(chosen[far]);
    return chosen;
  });
}

/**
 * The `size` activities that most cases have. The `needed` paths put each of them on a way from the start to the end,
 * and the `others` between them follow, commonest first.
 */
export function detailOf(
  steps: Step[],
  edges: Edge[],
  size: number,
): { nodes: number[]; needed: Path[]; others: Path[] } {
  const nodes = [...steps.entries()]
    .toSorted(([, a], [, b]) => b.cases - a.cases || b.count - a.count)
    .slice(0, size)
    .map(([place]) => place)
    .toSorted((a, b) => a - b);
  const [all, shown] = [pathsOf(steps, edges), new Set([START, END, ...nodes])];
  const direct = all.filter(({ from, to }) => shown.has(from) && shown.has(to));
  const taken = all.filter(({ isAhead }) => !isAhead);
  const candidates = [...direct.filter(({ isAhead }) => !isAhead), ...indirectPaths(taken, shown)].toSorted(
    (a, b) => b.count - a.count,
  );
  candidates.push(...direct.filter(({ isAhead }) => isAhead));
  const needed = new Set([...tree(candidates, nodes, START), ...tree(candidates, nodes, END)]);
  return { nodes, needed: [...needed], others: direct.filter((path) => !needed.has(path) && !path.isAhead) };
}
