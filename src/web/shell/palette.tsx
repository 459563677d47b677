import { useNavigate } from '@tanstack/react-router';
import {
  Archive,
  Building2,
  CalendarClock,
  ChartColumn,
  FileStack,
  FolderPlus,
  Folders,
  GitBranch,
  Globe,
  House,
  MessageSquare,
  Plug,
  Plus,
  QrCode,
  Server,
  Settings,
  ShieldCheck,
  SlidersHorizontal,
  Sparkles,
  Stamp,
  SunMoon,
  Users,
  WandSparkles,
  Workflow,
} from 'lucide-react';
import { useState } from 'react';
import type { UserRole } from '../../contract/platform/roles.ts';
import { pairDevice } from '../admin/devices/index.ts';
import { addServer, switchTo, useServers } from '../admin/servers/index.ts';
import { folderName, titleOf, useSessions } from '../conversations/history/index.ts';
import { addProject, useProjects } from '../conversations/projects/index.ts';
import { usePaletteHits } from '../conversations/search/index.ts';
import { t as history } from '../i18n/history.ts';
import { t as home } from '../i18n/home.ts';
import { t as projectStrings } from '../i18n/projects.ts';
import { t as servers } from '../i18n/servers.ts';
import { t as settings } from '../i18n/settings.ts';
import { t } from '../i18n/shell.ts';
import { SERVER_ID } from '../platform/address.ts';
import { can } from '../platform/role.ts';
import { useShortPath } from '../platform/server.ts';
import { useLanguageChoice, useThemeChoice } from '../settings/index.ts';
import { Picker, type PickerItem, matches } from '../ui/picker.tsx';
import { offeredActions } from '../ui/view-actions.ts';
import { editWorkspaceSettings, useOpenTasks } from '../workbench/workspaces/index.ts';

const SESSIONS_SHOWN = 6;
const TASKS_SHOWN = 6;
const PROJECTS_SHOWN = 4;

const only = (role: UserRole, item: PickerItem) => (can(role) ? [item] : []);

export function Palette() {
  const navigate = useNavigate();
  const shortPath = useShortPath();
  const [query, setQuery] = useState('');
  const { data: found = [], isPlaceholderData } = useSessions({ q: query, steps: 'false', limit: SESSIONS_SHOWN });
  const hits = usePaletteHits(query);
  const [languages, themes] = [useLanguageChoice(), useThemeChoice()];
  const matching = (items: PickerItem[]) =>
    items.filter(({ label, detail }) => matches(`${label} ${detail ?? ''}`, query));

  const sessions = found.map((session) => ({
    id: session.id,
    label: titleOf(session),
    detail: folderName(session.partOf ?? session.projectPath),
    icon: MessageSquare,
    run: () => navigate({ to: '/session/$sessionId', params: { sessionId: session.id } }),
  }));
  const tasks = useOpenTasks().map((task) => ({
    id: `task:${task.id}`,
    label: titleOf(task),
    detail: folderName(task.projectPath),
    icon: GitBranch,
    run: () => navigate({ to: '/tasks/$taskId', params: { taskId: task.id } }),
  }));
  const own = (useProjects().data ?? []).filter(({ isViewOnly }) => !isViewOnly);
  const workspaceSettings = own.flatMap(({ id, name, path }) =>
    only('developer', {
      id: `settings:${id}`,
      label: t.workspaceSettings,
      detail: name,
      icon: SlidersHorizontal,
      run: () => editWorkspaceSettings(path),
    }),
  );
  const projects = own.map(({ id, name, path }) => ({
    id,
    label: projectStrings.newIn({ name }),
    detail: shortPath(path),
    icon: Plus,
    run: () => navigate({ to: '/project/$projectId', params: { projectId: id } }),
  }));
  const general = [
    { label: home.home, icon: House, run: () => navigate({ to: '/' }) },
    { label: t.office, icon: Building2, run: () => navigate({ to: '/office' }) },
    { label: t.runs, icon: Workflow, run: () => navigate({ to: '/runs' }) },
    ...only('developer', {
      label: t.newRun,
      icon: Plus,
      run: () => navigate({ to: '/runs', search: { show: 'new' } }),
    }),
    { label: t.schedules, icon: CalendarClock, run: () => navigate({ to: '/runs', search: { show: 'schedules' } }) },
    { label: t.approvals, icon: Stamp, run: () => navigate({ to: '/approvals' }) },
    { label: t.processes, icon: Workflow, run: () => navigate({ to: '/runs', search: { show: 'processes' } }) },
    ...only('member', { label: t.assistant, icon: Sparkles, run: () => navigate({ to: '/assistant' }) }),
    ...only('developer', {
      label: t.skills,
      icon: WandSparkles,
      run: () => navigate({ to: '/assistant', search: { show: 'skills' } }),
    }),
    ...only('developer', {
      label: t.connectors,
      icon: Plug,
      run: () => navigate({ to: '/assistant', search: { show: 'connectors' } }),
    }),
    ...only('developer', { label: projectStrings.add, icon: FolderPlus, run: addProject }),
    { label: t.myDocuments, icon: FileStack, run: () => navigate({ to: '/documents' }) },
    { label: t.folders, icon: Folders, run: () => navigate({ to: '/folders' }) },
    ...only('admin', { label: t.people, icon: Users, run: () => navigate({ to: '/people' }) }),
    { label: history.archiveAndTrash, icon: Archive, run: () => navigate({ to: '/archive' }) },
    ...only('developer', { label: t.usage, icon: ChartColumn, run: () => navigate({ to: '/usage' }) }),
    ...only('developer', { label: t.permissions, icon: ShieldCheck, run: () => navigate({ to: '/policy' }) }),
    { label: settings.settings, icon: Settings, run: () => navigate({ to: '/settings' }) },
    { label: t.pairPhone, icon: QrCode, run: pairDevice },
    ...only('admin', { label: servers.add, icon: Server, run: addServer }),
    ...useServers()
      .filter(({ id }) => id !== SERVER_ID)
      .map(({ id, name }) => ({ label: servers.switchFrom({ name }), icon: Server, run: () => switchTo(id) })),
    ...themes.choices.map(({ value, label }) => ({
      label: `${themes.label}: ${label}`,
      icon: SunMoon,
      run: () => themes.onChange(value),
    })),
    ...languages.choices.map(({ value, label }) => ({
      label: `${languages.label}: ${label}`,
      icon: Globe,
      run: () => languages.onChange(value),
    })),
  ];

  const groups = [
    { heading: t.tasks, items: matching(tasks).slice(0, TASKS_SHOWN) },
    { heading: t.conversations, items: matching(sessions) },
    { heading: t.here, items: matching(offeredActions()) },
    { heading: projectStrings.projects, items: matching(projects).slice(0, PROJECTS_SHOWN) },
    { heading: 'Madang', items: [...matching(general), ...matching(workspaceSettings).slice(0, PROJECTS_SHOWN)] },
  ];
  // Enter waits for the messages only if nothing else could be meant.
  const isSearching = isPlaceholderData || (hits.isSearching && groups.every(({ items }) => items.length === 0));
  return (
    <Picker
      title={t.paletteTitle}
      query={query}
      onQuery={setQuery}
      groups={[...groups, hits.group]}
      isSearching={isSearching}
    />
  );
}
