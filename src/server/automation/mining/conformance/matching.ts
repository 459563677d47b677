import { type FlowGraph, isEvent } from '../../../../contract/automation/flow-graph.ts';
import type { Comparison } from '../../../../contract/automation/mining-filter.ts';
import { type Element, allInside, isWork, poolsOf } from './elements.ts';
import { problems } from './problems.ts';

/** An activity that no task has the name of, and one that is left out of the comparison. */
export const UNMATCHED = -1;
export const LEFT_OUT = -2;

const folded = (name: string) =>
  name
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    .toUpperCase()
    .toLowerCase();

/** The elements of a model that share a name. A log cannot tell them apart. */
export interface Task {
  name: string;
  elements: Element[];
  /** How many events of the log stand for it. */
  events: number;
  isUnrecorded: boolean;
}

export interface Matching {
  graph: FlowGraph;
  /** Those that the log has anything of. The others are taken to do their part unseen. */
  pools: Element[];
  /** What a case is expected to show, the commonest first. A place in this list is a label. */
  tasks: Task[];
  labels: Map<Element, number>;
  /** By activity, its label, `UNMATCHED` or `LEFT_OUT`. */
  labelOf: number[];
  /** All names that an activity may be matched to. */
  names: string[];
}

/** A name stands for the tasks that have it, or else for such sub-processes, awaited events, or other events. */
function namedIn(pools: Element[]): Map<string, Task> {
  const rankOf = (element: Element) =>
    [isWork(element), element.children.length > 0, isEvent(element), true].indexOf(true);
  const named = pools.flatMap(allInside).filter(({ title, flow }) => folded(title) && flow.node.kind !== 'gateway');
  const groups = [...Map.groupBy(named, ({ title }) => folded(title))];
  return new Map(
    groups.map(([key, all]) => {
      const elements = all.filter((element) => rankOf(element) === Math.min(...all.map(rankOf)));
      return [key, { name: elements[0]?.title ?? '', elements, events: 0, isUnrecorded: false }];
    }),
  );
}

/** Pairs a log's activities with a model's tasks: as said by hand, or else by name, or else by id. */
export function match(
  graph: FlowGraph,
  activities: { id: string; name: string; events: number }[],
  { matches = {}, unrecorded = [] }: Omit<Comparison, 'model'>,
): Matching {
  const allPools = poolsOf(graph);
  const named = namedIn(allPools);
  const byId = new Map([...named.values()].flatMap((task) => task.elements.map(({ id }) => [id, task])));
  const require = (name: string) => {
    const task = named.get(folded(name));
    if (!task) throw problems.unknownTask({ name });
    return task;
  };
  const byHand = new Map(Object.entries(matches).map(([name, task]) => [folded(name), task ? require(task) : null]));
  const known = new Set(activities.map(({ name }) => folded(name)));
  const stray = Object.keys(matches).find((name) => !known.has(folded(name)));
  if (stray !== undefined) throw problems.unknownActivity({ name: stray });
  for (const name of unrecorded) require(name).isUnrecorded = true;

  const taskOf = activities.map(({ id, name, events }) => {
    const task = byHand.has(folded(name)) ? byHand.get(folded(name)) : (named.get(folded(name)) ?? byId.get(id));
    if (task) Object.assign(task, { events: task.events + events, isUnrecorded: false });
    return task;
  });

  const seen = new Set([...named.values()].flatMap(({ events, elements }) => (events > 0 ? elements : [])));
  const showsInside = (scope: Element) => allInside(scope).some((element) => seen.has(element));
  const pools = allPools.some(showsInside) ? allPools.filter(showsInside) : allPools.slice(0, 1);
  // A sub-process of which the log has only the name is one task. If the log has its steps, they alone count.
  const expectedIn = (scope: Element): Element[] =>
    scope.children.flatMap((child) => {
      if (child.children.length === 0) return seen.has(child) || isWork(child) ? [child] : [];
      return seen.has(child) && !showsInside(child) && !child.flow.isTriggered ? [child] : expectedIn(child);
    });
  const expected = new Set(pools.flatMap(expectedIn));
  const tasks = [...named.values()]
    .map((task) => Object.assign(task, { elements: task.elements.filter((element) => expected.has(element)) }))
    .filter(({ elements }) => elements.length > 0)
    .toSorted((a, b) => b.events - a.events);
  const labelled = new Map(tasks.map((task, label) => [task, label]));
  return {
    graph,
    pools,
    tasks,
    labels: new Map(
      tasks.flatMap(({ elements, isUnrecorded }, label) => (isUnrecorded ? [] : elements.map((each) => [each, label]))),
    ),
    labelOf: taskOf.map((task) => (task === undefined ? UNMATCHED : ((task && labelled.get(task)) ?? LEFT_OUT))),
    names: [...named.values()].map(({ name }) => name),
  };
}
