import type { Act, Outcome, Recorded } from './task.ts';
import { taskOf } from './token-frames.ts';
import { Tokens } from './token-rules.ts';
import type { Step } from './workflows.ts';

/** The tokens as the stored endings have left them. */
function replay(steps: Step[], record: Recorded[]): Tokens {
  const tokens = new Tokens(steps);
  const endings = record.filter(({ order }) => order !== undefined).toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
  for (const { key, verdict, flows } of endings) tokens.end(key, { verdict, flows });
  return tokens;
}

/**
 * Runs a process from where its record ends. Endings take effect in the order in which they were stored, not that in
 * which they are heard of, so every race comes out the same when it is replayed.
 */
export async function followFlows(steps: Step[], act: Act, record: Recorded[] = []): Promise<Outcome['status']> {
  const tokens = replay(steps, record);
  const { open, stopped } = tokens.visits;
  const stored = new Map(record.map(({ key, status }) => [key, status]));
  const [begun, failed] = [new Set<string>(), new Set<string>()];
  const early = new Map<number, [string, Outcome]>();
  const heard: (() => [string, Outcome])[] = [];
  let last = record.reduce((most, { order = 0 }) => Math.max(most, order), 0);
  let wake = () => {};
  const hear = (news: (typeof heard)[number]) => (heard.push(news), wake());

  for (;;) {
    // What is interrupted has stopped before anything that follows begins.
    const stops = stopped
      .splice(0)
      .filter(({ key, stop }) => (stored.has(key) ? stored.get(key) !== stop : begun.has(key) || stop === 'complete'));
    if (stops.length > 0) await Promise.all(stops.map(act));

    const next = early.get(last + 1);
    if (next) {
      early.delete(++last);
      tokens.end(...next);
      continue;
    }
    if (open.size === 0) return 'complete';
    // Events that wait aside, and timers that may run for weeks, must not keep a failure from being seen.
    const visits = [...open.values()];
    const going = visits.filter(({ task, isAside }) => !failed.has(task.key) && !isAside && task.awaits !== 'process');
    const hasFailed = visits.some(({ task }) => failed.has(task.key));
    const isBusy = going.some(({ task }) => !hasFailed || task.awaits !== 'time');
    if (!isBusy && early.size === 0 && heard.length === 0) return 'failed';

    for (const visit of visits) {
      const { key } = visit.task;
      if (begun.has(key)) continue;
      begun.add(key);
      act(taskOf(visit)).then(
        (outcome) => hear(() => [key, outcome]),
        (error: unknown) =>
          hear(() => {
            throw error;
          }),
      );
    }
    if (heard.length === 0) await new Promise<void>((resolve) => (wake = resolve));
    for (const news of heard.splice(0)) {
      const [key, outcome] = news();
      if (outcome.order) early.set(outcome.order, [key, outcome]);
      else if (!open.has(key)) continue;
      else if (outcome.status === 'halted') return 'halted';
      else if (outcome.status === 'failed') failed.add(key);
      else tokens.end(key, outcome);
    }
  }
}
