import { type FlowGraph, type Element as FlowStep, isCatch } from '../../../../contract/automation/flow-graph.ts';
import type { Flow } from '../../../../contract/automation/flow.ts';
import { problems } from './problems.ts';

/** Each call of a process gets its own copy, so a few calls can make many elements. */
const MOST_ELEMENTS = 5000;

/** A step in its place in the model, or a pool. */
export interface Element extends FlowStep {
  title: string;
  parent?: Element;
  /** Empty unless it is a pool or a sub-process. */
  children: Element[];
  boundaries: Element[];
  /** Where each of `flow.to` leads. */
  next: Element[];
}

export const isWork = ({ flow: { node } }: Element) => node.kind === 'person' || node.kind === 'agent';

export const isInside = ({ parent }: Element, scope: Element): boolean =>
  parent !== undefined && (parent === scope || isInside(parent, scope));
export const isAtOrInside = (element: Element, scope: Element) => element === scope || isInside(element, scope);
export const allInside = ({ children }: Element): Element[] => children.flatMap((each) => [each, ...allInside(each)]);

/** The starts of the event sub-processes that lie directly in a scope. */
export const triggersOf = ({ children }: Element) =>
  children.flatMap((child) => (child.flow.isTriggered ? child.children.filter(({ flow }) => flow.start) : []));

/** What undoes a finished activity. */
export const handlerOf = (activity: Element) =>
  activity.boundaries.find((each) => isCatch(each, 'compensation'))?.next[0] ??
  triggersOf(activity).find((each) => isCatch(each, 'compensation'))?.parent;

/** All that a token at one of these may come to, within their scope and the sub-processes there. */
export function reachedFrom(first: Element[]): Set<Element> {
  const found = new Set(first);
  for (const element of found)
    for (const other of [...element.next, ...element.boundaries, ...element.children]) found.add(other);
  return found;
}

/** The model as a tree, the main process first. */
export function poolsOf({ steps, pools }: FlowGraph): Element[] {
  const byScope = Map.groupBy(steps, ({ flow }) => flow.scope ?? '');
  let count = 0;

  function fill(parent: Element, around: string[]): Element {
    const { inside } = parent.flow;
    if (inside === undefined) return parent;
    // A process that calls itself has no end of copies, so that call is a task.
    if (around.includes(inside))
      return Object.assign(parent, { flow: { ...parent.flow, node: { kind: 'person', form: [], choices: [] } } });
    parent.children = (byScope.get(inside) ?? []).map((step) => {
      if (++count > MOST_ELEMENTS) throw problems.tooLarge({ count: MOST_ELEMENTS });
      return fill({ ...step, title: step.title ?? '', parent, children: [], boundaries: [], next: [] }, [
        ...around,
        inside,
      ]);
    });
    const byId = new Map(parent.children.map((child) => [child.id, child]));
    for (const child of parent.children) {
      child.flow = { ...child.flow, to: child.flow.to.filter(({ step }) => byId.has(step)) };
      child.next = child.flow.to.flatMap(({ step }) => byId.get(step) ?? []);
      byId.get(child.flow.attachedTo ?? '')?.boundaries.push(child);
    }
    return parent;
  }

  return pools.map((inside) => {
    const flow: Flow = { node: { kind: 'event' }, to: [], inside };
    return fill({ ...(steps[0] as FlowStep), id: inside, title: '', flow, children: [], boundaries: [], next: [] }, []);
  });
}
