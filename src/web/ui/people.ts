import { useQuery } from '@tanstack/react-query';
import { t as shell } from '../i18n/shell.ts';
import { apiQuery } from '../platform/api.ts';
import { useHasTeam, useMe } from '../platform/server.ts';

/** Those to choose among, so none for one person alone. */
export const usePeople = () => useQuery({ ...apiQuery('GET /api/people'), enabled: useHasTeam() }).data ?? [];

export function useNameOf(): (id: string) => string {
  // A history names those who have left, even when only one person remains.
  const [people, me] = [useQuery(apiQuery('GET /api/people')).data ?? [], useMe()];
  return (id) => {
    const person = id === me?.id ? me : people.find((each) => each.id === id);
    return person ? person.name || shell.owner : '…';
  };
}
