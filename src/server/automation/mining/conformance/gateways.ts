import type { FlowGraph } from '../../../../contract/automation/flow-graph.ts';
import type { Flow } from '../../../../contract/automation/flow.ts';
import type { Element } from './elements.ts';
import { type Kind, type Marking, type TokenMaker, without } from './marking.ts';

function* subsetsOf([first, ...rest]: number[]): Generator<number[]> {
  if (first === undefined) return yield [];
  for (const subset of subsetsOf(rest)) yield* [subset, [first, ...subset]];
}

/** Each set of flows that may be taken together, by their places in `to`. */
export function* waysOut({ to, chooses, choosesSome }: Flow): Generator<number[]> {
  const all = [...to.keys()];
  if (chooses && to.length > 0) return yield* all.map((place) => [place]);
  if (!choosesSome || to.length === 0) return yield all;
  const defaults = all.filter((place) => to[place]?.isDefault);
  const optional = all.filter((place) => !defaults.includes(place) && (to[place]?.condition || to[place]?.isAsked));
  const always = all.filter((place) => !defaults.includes(place) && !optional.includes(place));
  for (const subset of subsetsOf(optional)) {
    const taken = [...always, ...(subset.length > 0 ? subset : defaults)];
    if (taken.length > 0) yield taken;
  }
}

/**
 * What a join does now, if anything. One that needs only a number of flows notes those that it has used as `fired`, and
 * takes in the latecomers before it can be passed again.
 */
export function fire(graph: FlowGraph, token: TokenMaker, marking: Marking, join: Element): Marking | undefined {
  const { joins = [], joinsSome } = join.flow;
  const own = (kind: Kind) => joins.filter((flow) => marking.includes(token(kind, join, flow)));
  const tokens = (kind: Kind, flows: string[]) => flows.map((flow) => token(kind, join, flow));
  const places = marking.filter(({ isActive, at }) => isActive && at.parent === join.parent).map(({ at }) => at.id);
  const [filled, spent] = [own('arrived'), own('fired')];
  if (spent.length > 0) {
    const late = filled.filter((flow) => !spent.includes(flow));
    if (late.length > 0) return [...without(marking, ...tokens('arrived', late)), ...tokens('fired', late)];
    return graph.canStillArrive(join, spent, places) ? undefined : without(marking, ...tokens('fired', spent));
  }
  const isReady =
    joinsSome === true ? !graph.canStillArrive(join, filled, places) : filled.length >= (joinsSome ?? joins.length);
  if (!isReady) return undefined;
  const used = typeof joinsSome === 'number' ? tokens('fired', filled) : [];
  return [...without(marking, ...tokens('arrived', filled)), ...used, token('ready', join)];
}

/** Where a join waits for a flow that can no longer come, the engine lets a person send it on. */
export function freeStuck(token: TokenMaker, marking: Marking): Marking | undefined {
  const moving = marking.filter(({ isActive, kind }) => isActive && kind !== 'arrived');
  const stuck = marking.find(
    ({ kind, at }) => kind === 'arrived' && !moving.some((other) => other.at.parent === at.parent),
  );
  return stuck && [...marking.filter(({ at }) => at !== stuck.at), token('ready', stuck.at)];
}
