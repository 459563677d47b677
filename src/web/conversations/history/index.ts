import { onDemand } from '../../ui/on-demand.tsx';

export {
  folderName,
  projectsQuery,
  refreshLists,
  titleOf,
  useIsViewOnly,
  useProjectName,
  useSessionSummary,
  useSessions,
} from './lists.ts';
export { useSessionActions } from './session-actions.tsx';
export { SessionMenu } from './session-menu.tsx';
export { SessionRow } from './session-row.tsx';
export { restore } from './trash.tsx';

export const ArchivePage = onDemand(async () => (await import('./archive-page.tsx')).ArchivePage);
