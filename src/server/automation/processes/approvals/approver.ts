import { isApproval } from '../../../../contract/automation/person-steps.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import type { Access } from '../../../platform/access.ts';
import type { Actor } from '../../../platform/tables.ts';

/**
 * Who gets a step: the holder of its role, or else the person for whom the instance runs. An approval never goes to
 * its `requester` while there is another admin. If there is none, it lies with them until they name someone.
 */
export function assigneeOf(access: Access, holder: Actor | undefined, runsFor: Actor, requester?: Actor): Actor {
  const admins = requester ? access.people.keys().filter((id) => access.has(id, 'admin')) : [];
  const candidates = [holder, ...admins];
  return candidates.find((id) => id && id !== requester && access.has(id, 'member')) ?? runsFor;
}

/** The lane of the start event, which is the first step. */
export const startersRoleOf = ([start]: Step[]) => start?.flow?.role;

/** Whether the step is an approval, or a sub-process with one in it. */
export function holdsApproval({ title = '', flow }: Step, steps: Step[]): boolean {
  if (flow?.node.kind === 'person') return isApproval(title, flow.node, startersRoleOf(steps));
  return Boolean(flow?.inside) && steps.some((step) => step.flow?.scope === flow?.inside && holdsApproval(step, steps));
}
