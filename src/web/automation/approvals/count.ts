import { useQuery } from '@tanstack/react-query';
import { apiQuery } from '../../platform/api.ts';

/** How many steps of processes wait for this person. */
export const useApprovalCount = () => useQuery(apiQuery('GET /api/approvals', { limit: 1 })).data?.total ?? 0;
