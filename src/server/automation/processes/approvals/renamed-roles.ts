import { type Node, processesOf, rolesIn } from '../diagram/bpmn.ts';

function rolesById(definitions: Node): Map<string, string> {
  const roles = processesOf(definitions).flatMap((process) => [...rolesIn(process)]);
  return new Map(roles.flatMap(([node, role]) => (role ? [[node.id, role]] : [])));
}

/** A role was renamed if it is gone, and its elements now have one role that was not there before. */
export function renamedRoles(before: Node, after: Node): [oldRole: string, newRole: string][] {
  const [old, now] = [rolesById(before), rolesById(after)];
  const [oldRoles, newRoles] = [new Set(old.values()), new Set(now.values())];
  const added = newRoles.difference(oldRoles);
  const pairs = [...oldRoles.difference(newRoles)].flatMap((oldRole): [string, string][] => {
    const successors = old.entries().flatMap(([id, role]) => (role === oldRole ? [now.get(id)] : []));
    const [newRole, other] = added.intersection(new Set(successors));
    return newRole && !other ? [[oldRole, newRole]] : [];
  });
  // Where two roles became one, there is no telling whose it is.
  return pairs.filter(([, newRole]) => pairs.filter(([, other]) => other === newRole).length === 1);
}
