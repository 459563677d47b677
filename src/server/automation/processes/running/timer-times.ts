import { Cron } from 'croner';
import type { Timer } from '../../../../contract/automation/timers.ts';

/** One month after the 31st of January is the last of February. */
function later(from: number, { months = 0, ms = 0 }: Timer, times: number): number {
  const date = new Date(from);
  if (months > 0) {
    const day = date.getDate();
    date.setMonth(date.getMonth() + months * times + 1, 0);
    date.setDate(Math.min(day, date.getDate()));
  }
  return date.getTime() + ms * times;
}

function cronTime(cron: string, after: number, round: number): number | undefined {
  // Quartz, which Camunda 7 follows, needs a "?" and counts Sunday as 1.
  const options = { alternativeWeekdays: cron.includes('?'), sloppyRanges: true };
  return new Cron(cron.replaceAll('?', '*'), options).nextRuns(round + 1, new Date(after))[round]?.getTime();
}

/** When a timer that was set at `armedAt` rings for the first time, or in a later round. Undefined if it does not. */
export function dueAt(timer: Timer, armedAt: number, round = 0): number | undefined {
  const { at, cron, times = 1, until = Infinity, months = 0, ms = 0 } = timer;
  if (cron) return cronTime(cron, armedAt, round);
  let due = later(armedAt, timer, round + 1);
  let passed = 0;
  if (at !== undefined) {
    // The rounds of a cycle that lie before it was set do not all ring at once.
    if (timer.times && at < armedAt) passed = Math.floor((armedAt - at) / (months * 31 * 86_400_000 + ms));
    while (timer.times && later(at, timer, passed) < armedAt) passed++;
    due = later(at, timer, passed + round);
  }
  return (times === 'endless' || passed + round < times) && due <= until ? due : undefined;
}

/** False for a cron expression that is wrong, and for a cycle that is over. */
export function willRing(timer: Timer): boolean {
  try {
    return dueAt(timer, Date.now()) !== undefined;
  } catch {
    return false;
  }
}
