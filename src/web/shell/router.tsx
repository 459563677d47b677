import { createRootRoute, createRoute, createRouter } from '@tanstack/react-router';
import { PeoplePage } from '../admin/people/index.ts';
import { ApprovalsPage } from '../automation/approvals/index.ts';
import { AnalysisPage, parseAnalysisView } from '../automation/mining/index.ts';
import { ProcessPage, parseProcessView } from '../automation/processes/index.ts';
import { RunPage, RunsPage, parseRunsView } from '../automation/runs/index.ts';
import { LibraryPage } from '../content/library/index.ts';
import { PanelPage } from '../content/panels/index.ts';
import { FolderPage, FoldersPage, VariationPage } from '../content/shared-folders/index.ts';
import { LoginReturn } from '../conversations/connectors/index.ts';
import { ArchivePage } from '../conversations/history/index.ts';
import { PolicyPage } from '../conversations/policy/index.ts';
import { SearchPage, parseSearchView } from '../conversations/search/index.ts';
import { UsagePage, parseUsageView } from '../conversations/usage/index.ts';
import { AssistantPage, parseAssistantView } from '../front/assistant/index.ts';
import { OfficePage, parseOfficeView } from '../front/office/index.ts';
import { HomePage } from '../home/index.ts';
import { t as history } from '../i18n/history.ts';
import { t as home } from '../i18n/home.ts';
import { t as settings } from '../i18n/settings.ts';
import { t as shell } from '../i18n/shell.ts';
import { BASE_PATH } from '../platform/address.ts';
import { parseView, textFields } from '../platform/view.ts';
import { SettingsPage } from '../settings/index.ts';
import { Failed } from '../ui/states.tsx';
import { TaskPage } from '../workbench/workspaces/index.ts';
import { ProjectRoute, SessionRoute } from './conversation-page.tsx';
import { Layout } from './layout.tsx';
import { NotFound, Place } from './place.tsx';

const root = createRootRoute({ component: Layout, notFoundComponent: NotFound });
const getParentRoute = () => root;

const routeTree = root.addChildren([
  createRoute({
    getParentRoute,
    path: '/usage',
    validateSearch: parseUsageView,
    component: () => (
      <Place title={shell.usage}>
        <UsagePage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/',
    component: () => (
      <Place title={home.home}>
        <HomePage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/archive',
    component: () => (
      <Place title={history.archiveAndTrash}>
        <ArchivePage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/settings',
    component: () => (
      <Place title={settings.settings}>
        <SettingsPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/policy',
    validateSearch: ({ project }): { project?: string } => (typeof project === 'string' ? { project } : {}),
    component: () => (
      <Place title={shell.permissions}>
        <PolicyPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/search',
    validateSearch: parseSearchView,
    component: () => (
      <Place title={shell.search}>
        <SearchPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/office',
    validateSearch: parseOfficeView,
    component: () => (
      <Place title={shell.office}>
        <OfficePage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/approvals',
    validateSearch: (search): { show?: string; q?: string; page?: number } => ({
      ...textFields(search, ['show', 'q']),
      page: Number.isInteger(search.page) && Number(search.page) > 1 ? Number(search.page) : undefined,
    }),
    component: () => (
      <Place title={shell.approvals}>
        <ApprovalsPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/runs',
    validateSearch: parseRunsView,
    component: () => (
      <Place title={shell.runs}>
        <RunsPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/runs/$runId',
    validateSearch: parseRunsView,
    component: () => (
      <Place title={shell.runs}>
        <RunPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/tasks/$taskId',
    component: () => (
      <Place title={shell.task}>
        <TaskPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/processes/$processId',
    validateSearch: parseProcessView,
    component: () => (
      <Place title={shell.processes}>
        <ProcessPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/analysis',
    validateSearch: parseAnalysisView,
    component: () => (
      <Place title={shell.analysis}>
        <AnalysisPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/panels/$panelId',
    component: () => (
      <Place title={shell.panel}>
        <PanelPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/people',
    validateSearch: (search): { show?: string } => textFields(search, ['show']),
    component: () => (
      <Place title={shell.people}>
        <PeoplePage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/documents',
    validateSearch: (search): { q?: string; doc?: string } => textFields(search, ['q', 'doc']),
    component: () => (
      <Place title={shell.myDocuments}>
        <LibraryPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/folders',
    component: () => (
      <Place title={shell.folders}>
        <FoldersPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/folders/$folderId',
    validateSearch: (search): { show?: string; place?: string; at?: string } =>
      textFields(search, ['show', 'place', 'at']),
    component: () => (
      <Place title={shell.folders}>
        <FolderPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/variations/$variationId',
    component: () => (
      <Place title={shell.variation}>
        <VariationPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/assistant',
    validateSearch: parseAssistantView,
    component: () => (
      <Place title={shell.assistant}>
        <AssistantPage />
      </Place>
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/connected',
    component: () => (
      <Place title={shell.connectors}>
        <LoginReturn />
      </Place>
    ),
  }),
  createRoute({ getParentRoute, path: '/session/$sessionId', component: SessionRoute, validateSearch: parseView }),
  createRoute({ getParentRoute, path: '/project/$projectId', component: ProjectRoute, validateSearch: parseView }),
]);

export const router = createRouter({
  routeTree,
  basepath: BASE_PATH,
  // After an update of the server, a part that loads late is gone, and only a reload helps.
  defaultErrorComponent: ({ error }) => <Failed error={error as Error} retry={() => location.reload()} />,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
