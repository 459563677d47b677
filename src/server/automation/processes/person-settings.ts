import { PERSON_ATTRIBUTES, type PersonSettings } from '../../../contract/automation/person-steps.ts';
import { type Node, is } from './bpmn.ts';

/** What a task says about approving, its due date and its reminders. `roles` holds the role of each element. */
export function personSettingsOf(node: Node, roles: Map<Node, string | undefined>): PersonSettings {
  const given = PERSON_ATTRIBUTES.map((name) => [name, (node as PersonSettings)[name]?.trim() || undefined]);
  const role = roles.get(node);
  const isStartersRole = role && roles.entries().some(([other, its]) => its === role && is(other, 'StartEvent'));
  return { ...Object.fromEntries(given), isStartersRole: isStartersRole || undefined };
}
