import { type Move, SILENT, type State, type States } from './states.ts';

/** One line of an alignment: an event that the model expects, one that it does not, or a task that the case lacks. */
export type Pairing = { side: 'both' | 'model'; move: Move; place: number } | { side: 'log'; place: number };

export interface Alignment {
  /** How many pairings have only one side. */
  cost: number;
  pairings: Pairing[];
}

/** How far a search has come in the model and in the trace, and how it got there. */
interface Reached {
  state: State;
  place: number;
  from?: Reached;
  move?: Move;
}

function pairingsTo(last: Reached): Pairing[] {
  const pairings: Pairing[] = [];
  for (let at = last; at.from; at = at.from) {
    const [{ move }, { place }] = [at, at.from];
    if (!move) pairings.push({ side: 'log', place });
    else if (move.label !== SILENT) pairings.push({ side: at.place > place ? 'both' : 'model', move, place });
  }
  return pairings.toReversed();
}

/** More tokens in one place than events that could take them away are of no use. */
function crowdTest(trace: number[]): (move: Move, place: number) => boolean {
  const remaining = new Map<Set<number>, Int32Array>();
  return ({ crowd }, place) => {
    if (!crowd) return false;
    let counts = remaining.get(crowd.labels);
    if (!counts) {
      remaining.set(crowd.labels, (counts = new Int32Array(trace.length + 1)));
      for (let at = trace.length - 1; at >= 0; at--)
        counts[at] = (counts[at + 1] as number) + Number(crowd.labels.has(trace[at] as number));
    }
    return crowd.size > (counts[place] as number) + 1;
  };
}

/** The last is tried first: of equally cheap ways the one that fits for longest, and a skipped task before an extra event. */
function deviationsFrom(done: Reached[], length: number): Reached[] {
  const ways: Reached[] = [];
  for (const from of done.toSorted((a, b) => a.place - b.place)) {
    const { state, place } = from;
    if (place < length) ways.push({ state, place: place + 1, from });
    for (const move of state.moves ?? []) if (move.label !== SILENT) ways.push({ state: move.to, place, from, move });
  }
  return ways;
}

/**
 * The cheapest way to explain a trace of labels, by Dijkstra's search with costs of 0 and 1. An open case need not reach
 * the model's end. The answer is `unknown` once `effort` is spent, and `endless` if no way leads to an end.
 */
export function align(
  states: States,
  trace: number[],
  isOpen: boolean,
  effort: number,
): Alignment | 'unknown' | 'endless' {
  if (!states.first) return 'unknown';
  const [limit, visited, isCrowded] = [states.effort + effort, new Set<number>(), crowdTest(trace)];
  let stack: Reached[] = states.first.map((state) => ({ state, place: 0 }));
  // Behind a state whose moves are not known, a cheaper way may lie.
  let blindFrom = Infinity;

  for (let cost = 0; stack.length > 0 && cost <= blindFrom; cost++) {
    // Ways that add tokens wait for all others, so that those with the fewest are tried first.
    const [done, crowded] = [[] as Reached[], [] as Reached[]];
    let taken = 0;
    const next = () => stack.pop() ?? crowded[taken++];
    for (let from = next(); from; from = next()) {
      const { state, place } = from;
      if (++states.effort > limit) return 'unknown';
      if (visited.size === visited.add(state.id * (trace.length + 1) + place).size) continue;
      if (place === trace.length && (isOpen || state.isEnd)) return { cost, pairings: pairingsTo(from) };
      const moves = states.movesFrom(state);
      if (!moves) blindFrom = cost;
      done.push(from);
      for (const move of moves ?? [])
        if (move.label === SILENT && !isCrowded(move, place))
          (move.crowd ? crowded : stack).push({ state: move.to, place, from, move });
      for (const move of moves ?? [])
        if (move.label !== SILENT && move.label === trace[place])
          stack.push({ state: move.to, place: place + 1, from, move });
    }
    stack = deviationsFrom(done, trace.length);
  }
  return blindFrom < Infinity ? 'unknown' : 'endless';
}
