import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import { api } from '../../platform/api.ts';

/** The waiting requests of conversations with these ids, oldest first. */
export function useRequests(ids: string[]): InboxRequest[] {
  const { data = [] } = useQuery({
    queryKey: ['GET /api/inbox', ids],
    queryFn: () => api('GET /api/inbox', { runs: 'false' }),
    enabled: ids.length > 0,
    placeholderData: keepPreviousData,
  });
  return data.filter(({ requestId }) => ids.includes(requestId));
}
