import { ancestorsOf, lastOf, stepsFrom } from './step-graph.ts';
import type { Act, Outcome, Recorded } from './task.ts';
import { followFlows } from './token-flow.ts';
import type { Step } from './workflows.ts';

export type { Act, Outcome, Recorded, Task } from './task.ts';

/** What flows along the graph's edges. */
interface Trail {
  /** `stopped`: a verdict has ended this path. `skipped`: only the last step's condition did not hold. */
  state: 'failed' | 'halted' | 'stopped' | 'complete' | 'skipped';
  heads: string[];
  known: Map<string, { key: string; verdict?: string; depth: number }>;
}

const STRONGEST_FIRST: Trail['state'][] = ['halted', 'failed', 'stopped', 'complete', 'skipped'];

function join(trails: Trail[]): Trail {
  const visits = trails.flatMap(({ known }) => [...known]).toSorted(([, a], [, b]) => a.depth - b.depth);
  return {
    state: STRONGEST_FIRST.find((state) => trails.some((trail) => trail.state === state)) ?? 'skipped',
    heads: [...new Set(trails.flatMap(({ heads }) => heads))],
    known: new Map(visits),
  };
}

interface Scope {
  act: Act;
  /** All the steps of the workflow or plan. */
  steps: Step[];
  /** Makes the keys of one pass differ from those of every other. */
  suffix: string;
  feedback?: { stepId: string; key: string };
}

/** Does each of `steps` as soon as those of them that it waits for have ended. */
async function walk(steps: Step[], start: Trail, scope: Scope): Promise<Trail> {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const begun = new Map<string, Promise<Trail>>();
  function trailOf(id: string): Promise<Trail>[] {
    const step = byId.get(id);
    if (!step) return [];
    const trail =
      begun.get(id) ??
      Promise.all(step.dependsOn.flatMap(trailOf)).then((before) =>
        enter(step, before.length > 0 ? before : [start], scope),
      );
    begun.set(id, trail);
    return [trail];
  }
  return join(await Promise.all(lastOf(steps).flatMap(trailOf)));
}

async function enter(step: Step, before: Trail[], scope: Scope): Promise<Trail> {
  const trail = join(before);
  if (trail.state !== 'complete' && trail.state !== 'skipped') return trail;
  if (step.type === 'pick') {
    const { heads } = join(before.filter(({ state }) => state === 'complete'));
    return visit(step, { ...trail, heads }, scope);
  }
  const verdict = step.when && trail.known.get(step.when.step)?.verdict?.toLowerCase();
  const holds = step.when?.is.some((wanted) => wanted.toLowerCase() === verdict) ?? true;
  return holds && trail.state === 'complete' ? visit(step, trail, scope) : { ...trail, state: 'skipped' };
}

async function visit(step: Step, before: Trail, scope: Scope, round = 1): Promise<Trail> {
  const { act, steps } = scope;
  const suffix = round === 1 ? scope.suffix : `${scope.suffix}~${round}`;
  const key = step.id + suffix;
  const {
    status,
    verdict = '',
    steps: planned,
  } = await act({
    key,
    step,
    after: before.heads,
    known: Object.fromEntries(Array.from(before.known, ([id, known]) => [id, known.key])),
    feedback: round === 1 && scope.feedback?.stepId === step.id ? scope.feedback.key : undefined,
    isLastRound: round >= step.maxRounds,
  });
  if (status !== 'complete') return { ...before, state: status };

  const depth = 1 + Math.max(0, ...Array.from(before.known.values(), (known) => known.depth));
  const trail: Trail = {
    state: 'complete',
    heads: [key],
    known: new Map(before.known).set(step.id, { key, verdict, depth }),
  };
  if (planned) return walk(planned, trail, { act, steps: planned, suffix });
  const to = new Map(Object.entries(step.verdicts ?? {})).get(verdict) ?? 'next';
  if (to === 'next' || to === 'stop') return to === 'next' ? trail : { ...trail, state: 'stopped' };
  if (round >= step.maxRounds) return { ...trail, state: 'failed' };

  const ancestors = ancestorsOf(steps, step.id);
  const loop = stepsFrom(steps, to).filter(({ id }) => ancestors.has(id));
  const redone = await walk(loop, trail, {
    act,
    steps,
    suffix: `${scope.suffix}@${step.id}.${round}`,
    feedback: { stepId: to, key },
  });
  return redone.state === 'complete' || redone.state === 'skipped' ? visit(step, redone, scope, round + 1) : redone;
}

/**
 * Runs a graph, and then its `last` step on all that it left. Every key and task follows from the
 * outcomes alone, whatever their timing, so an engine can replay it. A process has races, and goes on from its `record`.
 */
export async function interpret(
  steps: Step[],
  last: Step | undefined,
  act: Act,
  record: Recorded[] = [],
): Promise<Outcome['status']> {
  if (steps[0]?.flow) return followFlows(steps, act, record);
  const scope = { act, steps, suffix: '' };
  let trail = await walk(steps, { state: 'complete', heads: [], known: new Map() }, scope);
  if (last && trail.state !== 'failed' && trail.state !== 'halted') trail = await visit(last, trail, scope);
  return trail.state === 'failed' || trail.state === 'halted' ? trail.state : 'complete';
}
