import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import type { Route, RouteReply } from '../../../contract/api.ts';
import { type Filter, Filters, type ScopeQuery } from '../../../contract/automation/mining-filter.ts';
import { apiQuery } from '../../platform/api.ts';
import type { AnalysisView } from './address.ts';

export interface TabProps {
  /** The source with its filters, for a query of the tab's own. */
  scope: ScopeQuery;
  mined: RouteReply<'GET /api/mining'>;
  /** Undefined until they have loaded. */
  choices: RouteReply<'GET /api/mining/choices'> | undefined;
}

/** The analysis's address, and the ways to change it. */
export function useAnalysis() {
  const view = useSearch({ from: '/analysis' });
  const navigate = useNavigate();
  const filters = Filters.safeParse(view.filter).data ?? [];
  // A filter that is not understood goes to the server all the same, which says what is wrong with it.
  const scope: ScopeQuery = {
    source: view.source ?? 'tools',
    filter: JSON.stringify(view.filter),
  };
  const change = (changes: AnalysisView, replace = false) =>
    void navigate({
      to: '/analysis',
      search: (old: AnalysisView) => ({ ...old, page: undefined, ...changes }),
      replace,
    });
  const setFilters = (next: Filter[], changes?: AnalysisView) =>
    change({ filter: next.length > 0 ? next : undefined, case: undefined, ...changes });
  const addFilter = (filter: Filter, changes?: AnalysisView) =>
    setFilters([...filters.filter((other) => JSON.stringify(other) !== JSON.stringify(filter)), filter], changes);
  return { view, scope, filters, change, setFilters, addFilter };
}

/** Asks about the cases. The last answer stays in view until the next has come. */
export function useAnswer<R extends Route>(...request: Parameters<typeof apiQuery<R>>) {
  return useQuery({
    ...apiQuery<R>(...request),
    staleTime: 0,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
  });
}
