import type { Replay } from '../../../../contract/automation/mining-views.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { beginOf } from '../log.ts';
import type { Selection } from './selection.ts';

const MOVES_PER_CASE = 100;

/** A large log is played from a sample. In a log without times, each move takes one tick. */
export function replayOf({ log, table: { links }, cases }: Selection): Replay {
  const places = new Map<number, number>();
  const placeOf = (event: number) => {
    const activity = log.activityOf[event] as number;
    if (!places.has(activity)) places.set(activity, places.size);
    return places.get(activity) as number;
  };
  function movesOf(ofCase: number): Replay['cases'][number] {
    const first = log.firsts[ofCase] as number;
    const end = Math.min(log.firsts[ofCase + 1] as number, first + MOVES_PER_CASE);
    const arrives = (event: number) => (log.timing === 'none' ? event - first : beginOf(log, event));
    const leaves = (event: number) => (log.timing === 'none' ? event - first : (log.ends[event] as number));
    const moves: Replay['cases'][number] = [];
    for (let event = first; event < end; event++)
      if (arrives(event) < leaves(event)) moves.push([placeOf(event), -1, arrives(event), leaves(event)]);
    const lastLink = Math.min(links.firsts[ofCase + 1] as number, (links.firsts[ofCase] as number) + MOVES_PER_CASE);
    for (let link = links.firsts[ofCase] as number; link < lastLink; link++) {
      const [from, to] = [links.from[link] as number, links.to[link] as number];
      moves.push([placeOf(from), placeOf(to), leaves(from), arrives(to)]);
    }
    return moves;
  }
  const size = Math.min(cases.length, LIMITS.replayedCases);
  // One from each stretch of the log, at changing places, so that a pattern in its order does not decide.
  const pick = (stretch: number) => {
    const [first, end] = [stretch, stretch + 1].map((each) => Math.floor((each * cases.length) / size)) as [
      number,
      number,
    ];
    return cases[first + Math.floor(((stretch * Math.SQRT2) % 1) * (end - first))] as number;
  };
  const sample = Array.from({ length: size }, (_, stretch) => movesOf(pick(stretch)));
  return { activities: [...places.keys()].map((activity) => log.activities[activity] as string), cases: sample };
}
