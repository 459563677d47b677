import { selectorOf } from '../../src/server/automation/mining/analysis/selection.ts';
import { logOfCases } from '../../src/server/automation/mining/own-work/own-log.ts';

export const HOUR = 3_600_000;

/** One event from "a", which ends at its place in hours, "a@3", or "a@1-3" with its start. A "…" leaves it unfinished. */
function eventOf(text, place) {
  const [, activity, start, end = place + 1, resource, dots] =
    /^(.+?)(?:@(?:([\d.]+)-)?([\d.]+))?(?:\/(\w+))?(…)?$/.exec(text);
  return { activity, start: start && start * HOUR, end: end * HOUR, resource, isUnfinished: !!dots };
}

/** The cases of a log. Each is a trace such as "a b c", or `{ trace, ...more }`. */
export function selectionOf(cases, view = {}) {
  const own = cases.map((each, index) => {
    const { trace, ...more } = typeof each === 'string' ? { trace: each } : each;
    return { id: String(index), done: (Array.isArray(trace) ? trace : trace.split(' ')).map(eventOf), ...more };
  });
  return selectorOf(logOfCases({ name: 'log', cases: own }), false)(view);
}

export const times = (count, each) =>
  Array.from({ length: count }, (_, index) => (typeof each === 'function' ? each(index) : each));
