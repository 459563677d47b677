import { ancestorsOf } from './step-graph.ts';

/** A step of a graph without cycles, and how long it takes. */
export interface Timed {
  id: string;
  dependsOn: string[];
  work: number;
  wait: number;
  /** The share of both that goes to doing it again. */
  repeated?: number;
}

export interface Planned {
  id: string;
  /** The earliest. With the slack added, they are the latest. */
  start: number;
  end: number;
  /** How much later it could be without making the whole later. The critical path has none. */
  slack: number;
}

export function plan(steps: Timed[]): { total: number; steps: Planned[] } {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const longest = (next: (step: Timed) => Timed[]) => {
    const known = new Map<Timed, number>();
    const through = (step: Timed): number => {
      const length = known.get(step) ?? step.work + step.wait + Math.max(0, ...next(step).map(through));
      known.set(step, length);
      return length;
    };
    return through;
  };
  const upTo = longest(({ dependsOn }) => dependsOn.flatMap((id) => byId.get(id) ?? []));
  const onFrom = longest(({ id }) => steps.filter(({ dependsOn }) => dependsOn.includes(id)));
  const total = Math.max(0, ...steps.map(upTo));
  return {
    total,
    steps: steps.map((step) => {
      const start = upTo(step) - step.work - step.wait;
      return { id: step.id, start, end: upTo(step), slack: total - start - onFrom(step) };
    }),
  };
}

/** Those that a diagram or a workflow can express. The others are only estimated. */
export const SAVED_WHAT_IFS = ['automate', 'skip', 'parallel'] as const;
export const WHAT_IFS = [...SAVED_WHAT_IFS, 'predraft', 'capacity', 'rework'] as const;
export type WhatIf = { id: string; change: (typeof WHAT_IFS)[number] };
export type SavedWhatIf = { id: string; change: (typeof SAVED_WHAT_IFS)[number] };

/** The step now starts with those that it waited for, and all that waited for it waits for those too. */
export function inParallel<Step extends Pick<Timed, 'id' | 'dependsOn'>>(steps: Step[], id: string): Step[] {
  const direct = steps.find((step) => step.id === id)?.dependsOn ?? [];
  const parents = direct.filter((parent) => !direct.some((other) => ancestorsOf(steps, other).has(parent)));
  const earlier = steps.filter((step) => parents.includes(step.id)).flatMap(({ dependsOn }) => dependsOn);
  return steps.map((step) => {
    const dependsOn = step.id === id ? earlier : [...step.dependsOn, ...(step.dependsOn.includes(id) ? parents : [])];
    return { ...step, dependsOn: [...new Set(dependsOn)] };
  });
}

/**
 * An automated step waits for nobody and takes `agentWork`. A draft, which the agent writes while the step waits, halves
 * the work. Twice the capacity halves the wait.
 */
export function supposing(steps: Timed[], { id, change }: WhatIf, agentWork: number): Timed[] {
  if (change === 'parallel') return inParallel(steps, id);
  const times = ({ work, wait, repeated = 0 }: Timed) =>
    ({
      automate: { work: agentWork, wait: 0 },
      skip: { work: 0, wait: 0 },
      predraft: { work: Math.round(work / 2), wait: Math.max(wait, agentWork) },
      capacity: { work, wait: Math.round(wait / 2) },
      rework: { work: Math.round(work * (1 - repeated)), wait: Math.round(wait * (1 - repeated)) },
    })[change];
  return steps.map((step) => (step.id === id ? { ...step, ...times(step) } : step));
}
