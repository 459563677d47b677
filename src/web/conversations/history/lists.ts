import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { RouteInput } from '../../../contract/api.ts';
import { mayBeRunFolder, shownFolder } from '../../../contract/conversations/assistant-folders.ts';
import type { Project, SessionSummary } from '../../../contract/conversations/projects.ts';
import { t } from '../../i18n/history.ts';
import { t as shell } from '../../i18n/shell.ts';
import { apiQuery, queries, refresh } from '../../platform/api.ts';
import { frames } from '../../platform/connection.ts';

export const refreshLists = () =>
  refresh(
    'GET /api/ws/projects',
    'GET /api/ws/sessions',
    'GET /api/ws/session-lookup',
    'GET /api/trash',
    'GET /api/assistant',
  );

frames.listen((frame) => {
  if (frame.type === 'catalog_changed') void refreshLists();
});

export function useSessions(input: RouteInput<'GET /api/ws/sessions'>) {
  return useQuery({ ...apiQuery('GET /api/ws/sessions', input), placeholderData: keepPreviousData });
}

/** A session that was clicked in a list opens without waiting for its summary. */
export function useSessionSummary(sessionId: string) {
  const fromLists = () =>
    queries
      .getQueriesData<SessionSummary[]>({ queryKey: ['GET /api/ws/sessions'] })
      .flatMap(([, sessions]) => sessions ?? [])
      .find(({ id }) => id === sessionId);
  return useQuery({ ...apiQuery('GET /api/ws/session-lookup', { sessionId }), placeholderData: fromLists });
}

/** A run's own folder is among the projects only if it is asked for, by its path or id. */
export const projectsQuery = (including = '') =>
  apiQuery('GET /api/ws/projects', { workspaces: 'true', ...(mayBeRunFolder(including) && { including }) });

/** Whether the person may only look at what goes on in this folder. */
export function useIsViewOnly(projectPath: string): boolean {
  const select = (projects: Project[]) => projects.some(({ path, isViewOnly }) => path === projectPath && isViewOnly);
  return useQuery({ ...projectsQuery(projectPath), select }).data ?? false;
}

/** The name of the project that a folder is, or is a workspace of. */
export function useProjectName(folder: string): string {
  const select = (projects: Project[]) => projects.find(({ path }) => path === folder)?.partOf;
  return folderName(useQuery({ ...projectsQuery(), select }).data ?? folder);
}

export const titleOf = ({ title }: { title: string }) => title || t.untitled;

export const folderName = (path: string) =>
  shownFolder(path) === path ? (path.split(/[/\\]/).findLast(Boolean) ?? path) : shell.assistant;
