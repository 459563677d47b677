import { ancestorsOf } from '../../../../contract/automation/step-graph.ts';
import { RESULT_STEP, type Step } from '../../../../contract/automation/workflows.ts';
import type { OwnCases } from '../log.ts';

export type Described = Required<OwnCases>['steps'];

export const isEvent = ({ flow }: Step) => flow?.node.kind === 'timer' || flow?.node.kind === 'catch';
/** It waits beside the work, as a deadline does, and so takes none of a case's time. */
export const isWatching = ({ flow }: Step) => flow?.attachedTo !== undefined || flow?.start === 'one';

/** Gateways and plain events take no time of their own, and the start of an instance is that of its case. */
const isActivity = (step: Step) =>
  step.flow
    ? 'form' in step.flow.node ||
      (isEvent(step) && (!isWatching(step) || (!!step.title && step.flow.interrupts !== undefined)))
    : step.id !== RESULT_STEP;

/** By step, those that never wait for it nor it for them. In a process, they lie in different branches of one split. */
function besideIn(steps: Step[], ancestors: Map<string, Set<string>>): (a: string, b: string) => boolean {
  const leadsTo = (a: string, b: string) => a === b || !!ancestors.get(b)?.has(a);
  const splits = steps.flatMap(({ flow }) =>
    flow && flow.to.length > 1 && !flow.chooses && !flow.races ? [flow.to] : [],
  );
  const isBranchOf = (a: string, b: string) => (arrow: { step: string }) =>
    leadsTo(arrow.step, a) && !leadsTo(arrow.step, b);
  const isProcess = steps.some(({ flow }) => flow);
  return (a, b) =>
    !leadsTo(a, b) &&
    !leadsTo(b, a) &&
    (!isProcess || splits.some((arrows) => arrows.some(isBranchOf(a, b)) && arrows.some(isBranchOf(b, a))));
}

/** The steps of a run that are activities of its case. */
export function describeSteps(steps: Step[]): Described {
  const ancestors = new Map(steps.map(({ id }) => [id, ancestorsOf(steps, id)]));
  const [activities, areBeside] = [steps.filter(isActivity), besideIn(steps, ancestors)];
  const ids = new Set(activities.map(({ id }) => id));
  return Object.fromEntries(
    activities.map(({ id, title, type, flow }) => [
      id,
      {
        name: title || (flow ? (flow.node.kind === 'timer' ? '⏱' : '✉') : id),
        by: type === 'approval' ? 'human' : 'agent',
        dependsOn: [...(ancestors.get(id) ?? [])].filter((other) => ids.has(other)),
        beside: [...ids].filter((other) => areBeside(id, other)),
      },
    ]),
  );
}
