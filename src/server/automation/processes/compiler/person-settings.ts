import {
  PERSON_ATTRIBUTES,
  type PersonSettings,
  type PersonWork,
  isApproval,
  saysApproval,
} from '../../../../contract/automation/person-steps.ts';
import type { FormField } from '../../../../contract/platform/forms.ts';
import type { UserError } from '../../../platform/errors.ts';
import { problems } from '../approvals/approval-problems.ts';
import { lengthOf } from '../approvals/due-dates.ts';
import type { Node } from '../diagram/bpmn.ts';

/** What a task says about approving, its due date and its reminders. */
export const personSettingsOf = (node: Node): PersonSettings =>
  Object.fromEntries(PERSON_ATTRIBUTES.map((name) => [name, (node as PersonSettings)[name]?.trim() || undefined]));

type Titled = PersonWork & { title: string };

/** Whoever does the task before a gateway also decides it, unless a requester would thereby approve their own request. */
export function withDecision({ title, ...task }: Titled, gateway: Titled, startersRole?: string): PersonWork {
  const deciding = { ...task, choices: gateway.choices };
  const asksForApproval = saysApproval(gateway.title, gateway);
  if (task.settings?.approval) return deciding;
  if (isApproval(title, deciding, startersRole))
    return asksForApproval ? { ...deciding, settings: { ...task.settings, approval: 'true' } } : deciding;
  const isAnothers = gateway.role !== undefined && gateway.role !== task.role;
  return (asksForApproval || isAnothers) && isApproval(gateway.title, gateway, startersRole) ? task : deciding;
}

/** Why its due date or a reminder cannot be followed. `fields` are those of all the process's forms. */
export function settingsProblem(node: Node, fields: FormField[]): UserError | undefined {
  const { due, remindBefore, remindEvery } = personSettingsOf(node);
  const isField = fields.some(({ name, type }) => type === 'date' && name === due?.normalize());
  if (due && !isField && !lengthOf(due)) return problems.badDue({ text: due });
  const text = [remindBefore, remindEvery].find((each) => each && !lengthOf(each));
  return text ? problems.badReminder({ text }) : undefined;
}
