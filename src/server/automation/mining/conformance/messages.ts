import { type FlowGraph, catches } from '../../../../contract/automation/flow-graph.ts';
import { type Element, allInside, isInside, triggersOf } from './elements.ts';

/** The nearest event that catches this error, escalation or cancel. One of its own name comes before one for all. */
function findCatcher(thrower: Element): Element | undefined {
  const { node } = thrower.flow;
  if (node.kind !== 'throw' || (node.type !== 'error' && node.type !== 'escalation' && node.type !== 'cancel'))
    return undefined;
  const nameOf = ({ flow }: Element) => (flow.node.kind === 'catch' ? flow.node.name : undefined);
  for (let scope = thrower.parent; scope; scope = scope.parent)
    for (const events of [
      triggersOf(scope).filter(({ parent }) => !isInside(thrower, parent as Element)),
      scope.boundaries,
    ]) {
      const fitting = events.filter((event) => catches(event, node));
      const found = fitting.find(nameOf) ?? fitting[0];
      if (found) return found;
    }
  return undefined;
}

function targetsOf(graph: FlowGraph, sender: Element, all: Element[]): Element[] {
  const [{ node }, receivers] = [
    sender.flow,
    new Set(
      graph
        .receiversOf(sender)
        .flat()
        .map(({ id }) => id),
    ),
  ];
  const isSignalled = (target: Element) => node.kind === 'throw' && node.type === 'signal' && catches(target, node);
  const listens = ({ flow }: Element) => flow.node.kind === 'catch' || flow.start === 'one';
  return all.filter((target) => (receivers.has(target.id) && listens(target)) || isSignalled(target));
}

/** Who throws what to whom among these pools. What none of them throws comes from outside, at any time. */
export class Messages {
  readonly #targets: Map<Element, Element[]>;
  readonly #catchers: Map<Element, Element | undefined>;
  readonly #sentTo: Set<Element>;
  readonly #raised: Set<Element | undefined>;

  constructor(graph: FlowGraph, pools: Element[]) {
    const all = pools.flatMap(allInside);
    const senders = all.filter(({ flow }) => flow.sends ?? flow.node.kind === 'throw');
    this.#targets = new Map(senders.map((sender) => [sender, targetsOf(graph, sender, all)]));
    this.#catchers = new Map(senders.map((sender) => [sender, findCatcher(sender)]));
    this.#sentTo = new Set([...this.#targets.values()].flat());
    this.#raised = new Set(this.#catchers.values());
  }

  sentBy(element: Element): Element[] {
    return this.#targets.get(element) ?? [];
  }

  isSentTo(event: Element): boolean {
    return this.#sentTo.has(event);
  }

  catcherOf(thrower: Element): Element | undefined {
    return this.#catchers.get(thrower);
  }

  /** Whether only a throw sets it off. An error event without a name also takes an agent's failure. */
  isOnlyRaised(event: Element, around: Element): boolean {
    const takesFailures =
      catches(event, { type: 'error' }) && allInside(around).some(({ flow }) => flow.node.kind === 'agent');
    return this.#raised.has(event) && !takesFailures;
  }
}
