import type { Catch, Flow, Throw } from './flow.ts';
import type { Step } from './workflows.ts';

export type Element = Step & { flow: Flow };

/** Instances that began before there were scopes name a sub-process by its first step, and have one start. */
function withScopes(steps: Element[]): Element[] {
  const [first] = steps;
  if (first?.flow.scope !== undefined) return steps;
  const starts = new Set([first?.id, ...steps.map(({ flow }) => flow.inside)]);
  return steps.map((step) =>
    starts.has(step.id) ? { ...step, flow: { ...step.flow, scope: step.id, start: 'one' } } : step,
  );
}

function groupBy<Item>(items: Item[], keysOf: (item: Item) => string[] | string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    for (const key of [keysOf(item) ?? []].flat()) groups.set(key, [...(groups.get(key) ?? []), item]);
  return groups;
}

export const isCatch = ({ flow: { node } }: Element, type: Catch['type']) =>
  node.kind === 'catch' && node.type === type;
export const isEvent = ({ flow: { node } }: Element) => node.kind === 'catch' || node.kind === 'timer';

/** Messages and signals go by their names. An error or escalation is also caught by an event that names none. */
export function catches({ flow: { node } }: Element, thrown: Pick<Throw, 'type' | 'name'>): boolean {
  if (node.kind !== 'catch' || node.type !== thrown.type) return false;
  return node.name ? node.name === thrown.name : node.type !== 'message' && node.type !== 'signal';
}

/** What follows from a process's drawing alone. */
export class FlowGraph {
  readonly steps: Element[];
  readonly #byId: Map<string, Element>;
  readonly #byScope: Map<string, Element[]>;
  readonly #boundaries: Map<string, Element[]>;
  readonly #before: Map<string, Element[]>;
  readonly #upstream = new Map<string, Set<string>>();
  #receivers: Set<Element> | undefined;
  readonly #isCaused = new Map<Element, boolean>();

  constructor(steps: Step[]) {
    this.steps = withScopes(steps.filter((step): step is Element => !!step.flow));
    this.#byId = new Map(this.steps.map((step) => [step.id, step]));
    this.#byScope = groupBy(this.steps, ({ flow }) => flow.scope);
    this.#boundaries = groupBy(this.steps, ({ flow }) => flow.attachedTo);
    this.#before = groupBy(this.steps, ({ flow }) => flow.to.map(({ step }) => step));
  }

  get(id: string | undefined): Element | undefined {
    return this.#byId.get(id ?? '');
  }

  /** The processes that run by themselves, the main one first. */
  get pools(): string[] {
    const called = new Set(this.steps.map(({ flow }) => flow.inside));
    return [...this.#byScope.keys()].filter((scope, index) => index === 0 || !called.has(scope));
  }

  isInMainPool(step: Element): boolean {
    return this.#deepIn(this.pools[0]).includes(step);
  }

  startsOf(scope: string | undefined): Element[] {
    return this.#within(scope).filter(({ flow }) => flow.start);
  }

  boundariesOf(id: string): Element[] {
    return this.#boundaries.get(id) ?? [];
  }

  /** The start events of a scope's event sub-processes. */
  triggersIn(scope: string | undefined): { handler: Element; start: Element }[] {
    return this.#within(scope)
      .filter(({ flow }) => flow.isTriggered)
      .flatMap((handler) => this.startsOf(handler.flow.inside).map((start) => ({ handler, start })));
  }

  /** For each message that a step sends, the steps of which one receives it. A message never stays in its own pool. */
  receiversOf({ flow: { sends = [], node, scope } }: Element): Element[][] {
    if (sends.length > 0) return sends.map((id) => [this.get(id) ?? []].flat());
    if (node.kind !== 'throw' || node.type !== 'message') return [];
    const others = this.pools
      .map((pool) => this.#deepIn(pool))
      .filter((all) => !all.some(({ flow }) => flow.scope === scope));
    return [others.flat().filter((step) => catches(step, node))];
  }

  /** Whether something in the process can set this event off. Any other is reported from outside. */
  isCaused(step: Element): boolean {
    const isCaused = this.#isCaused.get(step) ?? this.#findCause(step);
    this.#isCaused.set(step, isCaused);
    return isCaused;
  }

  /**
   * The rule of an inclusive join: it waits while a token at one of `places` can reach an empty flow into it, and none
   * of those that are `filled`.
   */
  canStillArrive(join: Element, filled: string[], places: string[]): boolean {
    const empty = (join.flow.joins ?? []).filter((id) => !filled.includes(id));
    const reaches = (place: string, flows: string[]) => flows.some((id) => this.#upstreamOf(join, id).has(place));
    return places.some((place) => reaches(place, empty) && !reaches(place, filled));
  }

  #within(scope: string | undefined): Element[] {
    return (scope !== undefined && this.#byScope.get(scope)) || [];
  }

  #deepIn(scope: string | undefined): Element[] {
    const scopes = new Set([scope]);
    for (const each of scopes) for (const { flow } of this.#within(each)) scopes.add(flow.inside);
    return [...scopes].flatMap((each) => this.#within(each));
  }

  #findCause(step: Element): boolean {
    const { node, attachedTo, scope } = step.flow;
    const isThrownIn = (steps: Element[]) =>
      steps.some(({ flow }) => flow.node.kind === 'throw' && catches(step, flow.node));
    this.#receivers ??= new Set(this.steps.flatMap((sender) => this.receiversOf(sender).flat()));
    if (this.#receivers.has(step)) return true;
    if (node.kind !== 'catch' || node.type === 'message') return false;
    if (node.type === 'condition') return node.condition !== undefined;
    if (node.type === 'signal') return isThrownIn(this.steps);
    const around = attachedTo
      ? this.get(attachedTo)?.flow.inside
      : this.steps.find(({ flow }) => flow.inside === scope)?.flow.scope;
    return isThrownIn(this.#deepIn(around));
  }

  /** The steps from which a token can come along this flow without passing the join. */
  #upstreamOf(join: Element, flowId: string): Set<string> {
    const known = this.#upstream.get(flowId);
    if (known) return known;
    const found = new Set(this.#before.get(join.id)?.filter(({ flow }) => flow.to.some(({ id }) => id === flowId)));
    found.delete(join);
    for (const { id, flow } of found)
      for (const earlier of [...(this.#before.get(id) ?? []), this.get(flow.attachedTo)])
        if (earlier && earlier !== join) found.add(earlier);
    const ids = new Set([...found].map(({ id }) => id));
    this.#upstream.set(flowId, ids);
    return ids;
  }
}
