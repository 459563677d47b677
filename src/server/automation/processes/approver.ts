import type { Access } from '../../platform/access.ts';
import type { Actor } from '../../platform/tables.ts';

/**
 * Who gets a step: the holder of its role, or else the person for whom the instance runs. An approval never goes to
 * its `requester` while there is another admin. If there is none, it lies with them until they name someone.
 */
export function assigneeOf(access: Access, holder: Actor | undefined, runsFor: Actor, requester?: Actor): Actor {
  const admins = requester ? access.people.keys().filter((id) => access.has(id, 'admin')) : [];
  const candidates = [holder, ...admins];
  return candidates.find((id) => id && id !== requester && access.has(id, 'member')) ?? runsFor;
}
