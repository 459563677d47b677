import type { Flow } from '../../../../contract/automation/mining.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';

const ALIKE = 0.6;
const LEAST_CASES = 4;
const LEAST_STEPS = 3;

const isMuchShared = (shared: number, a: number, b: number) => shared >= (a + b - shared) * ALIKE;

export function areAlike(a: Iterable<string>, b: Iterable<string>): boolean {
  const [first, second] = [new Set(a), new Set(b)];
  return isMuchShared(first.intersection(second).size, first.size, second.size);
}

/** Each has its steps once. */
type Variant = { steps: string[]; cases: number };

/** A variant joins the first group whose first variant it is like. */
function groupsOf(variants: Variant[]): Variant[][] {
  const groups: Variant[][] = [];
  const groupsWith = new Map<string, number[]>();
  const shared = new Int32Array(variants.length);
  for (const variant of variants) {
    const { steps } = variant;
    shared.fill(0);
    for (const step of steps) for (const place of groupsWith.get(step) ?? []) (shared[place] as number)++;
    const group = groups.find((each, place) =>
      isMuchShared(shared[place] as number, each[0]?.steps.length ?? 0, steps.length),
    );
    if (group?.push(variant)) continue;
    for (const step of steps) if (!groupsWith.get(step)?.push(groups.length)) groupsWith.set(step, [groups.length]);
    groups.push([variant]);
  }
  return groups;
}

/** Groups variants, commonest first, by their activities. A flow is what half of a group does, in its commonest order. */
export function flowsIn(variants: Variant[]): Flow[] {
  return groupsOf(variants)
    .map((group) => {
      const cases = group.reduce((sum, variant) => sum + variant.cases, 0);
      const casesWith = new Map<string, number>();
      for (const variant of group)
        for (const step of variant.steps) casesWith.set(step, (casesWith.get(step) ?? 0) + variant.cases);
      const cores = group.map(({ steps }) => steps.filter((step) => (casesWith.get(step) ?? 0) * 2 >= cases));
      const steps = cores.reduce((best, core) => (core.length > best.length ? core : best));
      return { key: JSON.stringify(steps), steps, cases };
    })
    .filter(
      ({ steps, cases }) => cases >= LEAST_CASES && steps.length >= LEAST_STEPS && steps.length <= LIMITS.workflowSteps,
    )
    .toSorted((a, b) => b.cases - a.cases);
}
