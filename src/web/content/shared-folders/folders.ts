import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { toast } from 'sonner';
import type { Changed } from '../../../contract/content/shared-folders.ts';
import { api, apiQuery, refresh } from '../../platform/api.ts';
import { offerUndo } from '../../ui/undo.ts';

export const useFolders = () => useQuery(apiQuery('GET /api/folders', {}));

/** Its copy changes on disk with no word to the page, so it is read whenever it shows. */
export const useComparison = (id: string) => useQuery({ ...apiQuery('GET /api/variation', { id }), staleTime: 0 });

/** Returns the function that makes a variation, and opens its conversation or one of its files. */
export function useVary(id: string) {
  const navigate = useNavigate();
  return async (wish: { prompt?: string; title?: string }, file?: string) => {
    const { sessionId = '' } = await api('POST /api/variations', { id, ...wish });
    await refresh('GET /api/ws/projects');
    await navigate({ to: '/session/$sessionId', params: { sessionId }, search: file ? { tab: 'files', file } : {} });
  };
}

/** A change that made no version has nothing to undo. */
export function sayChanged(id: string, { before, after }: Changed, done: string, same = done): void {
  if (before === after) toast(same);
  else offerUndo(done, () => api('POST /api/folder/undo', { id, at: after }));
}
