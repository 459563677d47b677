import type { Span } from '../../../../contract/automation/lead-time.ts';
import { type Log, beginOf } from '../log.ts';

const lengthOf = (spans: Span[]) => spans.reduce((sum, { from, to }) => sum + to - from, 0);

const isWork = ({ kind }: Span) => kind === 'human' || kind === 'agent' || kind === 'rework';

/** All that the log knows of an activity. */
export function describe({ activities, steps }: Log, activity: number): Log['steps'][string] & { id: string } {
  const id = activities[activity] as string;
  return { id, name: id, by: 'human', ...(Object.hasOwn(steps, id) && steps[id]) };
}

/** How long an event that could begin at `ready` waited, and how long it was worked on. */
export function waitAndWork(log: Log, event: number, ready: number): { wait: number; work: number } {
  const spans = log.spans.get(event);
  if (spans) return { wait: lengthOf(spans.filter((span) => !isWork(span))), work: lengthOf(spans.filter(isWork)) };
  const [begin, paused] = [beginOf(log, event), lengthOf(log.pauses.get(event) ?? [])];
  return { wait: Math.max(begin - ready, 0) + paused, work: (log.ends[event] as number) - begin - paused };
}
