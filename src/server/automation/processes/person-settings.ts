import { PERSON_ATTRIBUTES, type PersonSettings } from '../../../contract/automation/person-steps.ts';
import type { FormField } from '../../../contract/platform/forms.ts';
import type { UserError } from '../../platform/errors.ts';
import { problems } from './approval-problems.ts';
import { type Node, is } from './bpmn.ts';
import { lengthOf } from './due-dates.ts';

/** What a task says about approving, its due date and its reminders. `roles` holds the role of each element. */
export function personSettingsOf(node: Node, roles: Map<Node, string | undefined>): PersonSettings {
  const given = PERSON_ATTRIBUTES.map((name) => [name, (node as PersonSettings)[name]?.trim() || undefined]);
  const role = roles.get(node);
  const isStartersRole = role && roles.entries().some(([other, its]) => its === role && is(other, 'StartEvent'));
  return { ...Object.fromEntries(given), isStartersRole: isStartersRole || undefined };
}

/** Why its due date or a reminder cannot be followed. `fields` are those of all the process's forms. */
export function settingsProblem(node: Node, fields: FormField[]): UserError | undefined {
  const { due, remindBefore, remindEvery } = personSettingsOf(node, new Map());
  const isField = fields.some(({ name, type }) => type === 'date' && name === due?.normalize());
  if (due && !isField && !lengthOf(due)) return problems.badDue({ text: due });
  const text = [remindBefore, remindEvery].find((each) => each && !lengthOf(each));
  return text ? problems.badReminder({ text }) : undefined;
}
