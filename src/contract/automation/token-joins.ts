import type { Element, FlowGraph } from './flow-graph.ts';
import type { Join, Scope } from './token-frames.ts';
import type { Token } from './token.ts';

const filledOf = ({ queues }: Join) => [...queues].flatMap(([id, queue]) => (queue.length > 0 ? id : []));
const take = ({ queues }: Join, flows: string[]) => flows.flatMap((id) => queues.get(id)?.splice(0, 1) ?? []);

/** The gateways at which tokens wait. */
export const heldIn = (scope: Scope) => [...scope.joins].filter(([, join]) => filledOf(join).length > 0);

export function arrive(scope: Scope, step: Element, by: string, token: Token): void {
  const join = scope.joins.get(step) ?? { queues: new Map(step.flow.joins?.map((id) => [id, [] as Token[]])) };
  scope.joins.set(step, join);
  join.queues.get(by)?.push(token);
}

/** Takes the tokens with which a gateway goes on now. There are none while it must wait. */
export function release(graph: FlowGraph, scope: Scope, step: Element, join: Join): Token[] {
  const { joinsSome } = step.flow;
  if (!joinsSome) return filledOf(join).length === join.queues.size ? take(join, filledOf(join)) : [];
  const places = scope.places.map((place) => place.step.id);
  const mustWait = (filled: string[]) =>
    graph.canStillArrive(step, filled, [...places, ...heldIn(scope).map(([{ id }]) => id)]);
  if (join.spent) {
    // A complex gateway swallows the latecomers before it can be passed again.
    const late = filledOf(join).filter((id) => !join.spent?.includes(id));
    scope.ended.push(...take(join, late));
    join.spent.push(...late);
    if (mustWait(join.spent)) return [];
    join.spent = undefined;
  }
  const filled = filledOf(join);
  // A token within the gateway itself may yet come round to it.
  if (filled.length === 0 || places.includes(step.id)) return [];
  if (joinsSome === true) return mustWait(filled) ? [] : take(join, filled);
  if (filled.length < joinsSome) return [];
  join.spent = filled;
  return take(join, filled);
}
