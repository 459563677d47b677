import { LOGGED_FIELDS } from '../../../contract/admin/audit-words.ts';
import type { Route } from '../../../contract/api.ts';
import type { Policy } from '../../conversations/policy/index.ts';
import type { Servers } from '../servers/index.ts';
import type { Parts } from './rights.ts';
import { RULES } from './rules.ts';

export type NamingParts = Parts & { policy: Policy; servers: Servers };

async function namesFor({ projects, processes, policy, servers }: NamingParts, route: Route, id: string) {
  if (RULES[route].id === 'project') return { project: (await projects.find(id))?.path };
  if (RULES[route].id === 'process') return { process: processes.store.require(id).name };
  if (route === 'DELETE /api/policy/rule') return policy.settings.ruleById(Number(id));
  return { name: route === 'DELETE /api/servers' ? servers.list().find((each) => each.id === id)?.name : id };
}

/** What the audit log keeps of a route's input: names in place of ids, which say nothing once the thing has gone. */
export async function loggedFieldsOf(parts: NamingParts, route: Route, input: object): Promise<string> {
  const { id, projectId, person } = input as Partial<Record<string, string>>;
  const fields = {
    ...(id && (await namesFor(parts, route, id))),
    ...(projectId && { project: (await parts.projects.find(projectId))?.path }),
    ...input,
    person: person && parts.access.people.get(person)?.name,
  };
  return Object.entries(fields)
    .filter(([name, value]) => Object.hasOwn(LOGGED_FIELDS, name) && value !== undefined)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ');
}
