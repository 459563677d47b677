import { Link } from '@tanstack/react-router';
import {
  Archive,
  Building2,
  ChartColumn,
  FileStack,
  FolderPlus,
  Folders,
  House,
  Search,
  Settings,
  ShieldCheck,
  Sparkles,
  Stamp,
  Users,
  Workflow,
} from 'lucide-react';
import { needsPerson, useActivity } from '../activity/index.ts';
import { ServerSwitcher } from '../admin/servers/index.ts';
import { useApprovalCount } from '../automation/approvals/index.ts';
import { isOutOfBudget, useRunRequests, useRuns } from '../automation/runs/index.ts';
import { addProject, useProjects } from '../conversations/projects/index.ts';
import { t as history } from '../i18n/history.ts';
import { t as home } from '../i18n/home.ts';
import { t as projects } from '../i18n/projects.ts';
import { t as settings } from '../i18n/settings.ts';
import { t } from '../i18n/shell.ts';
import { SERVER_ID } from '../platform/address.ts';
import { MODIFIER } from '../platform/keys.ts';
import { can } from '../platform/role.ts';
import { useHasTeam } from '../platform/server.ts';
import { IconButton } from '../ui/button.tsx';
import { openPalette } from './open-palette.tsx';
import { ProjectTree } from './project-tree.tsx';

const ITEM =
  'flex h-7.5 w-full shrink-0 items-center gap-2 rounded-md px-2 text-[13px] hover:bg-hover aria-[current]:bg-hover pointer-coarse:h-10 [&>svg]:text-muted';

function Count({ value }: { value: number }) {
  return (
    value > 0 && (
      <span className="ml-auto rounded-full bg-warn px-1.5 text-[11px] font-semibold text-page">{value}</span>
    )
  );
}

export function Sidebar() {
  const ofRuns = (useRuns().data?.filter(isOutOfBudget).length ?? 0) + (useRunRequests().data?.total ?? 0);
  const waiting = useActivity().filter(needsPerson).length + ofRuns;
  const approvals = useApprovalCount();
  const [hasTeam, hasProjects] = [useHasTeam(), Boolean(useProjects().data?.length)];
  return (
    <nav aria-label={t.sidebar} className="flex h-full w-72 max-w-[85vw] shrink-0 flex-col border-r bg-panel">
      <div className="flex h-11 shrink-0 items-center gap-2 pr-2 pl-3.5 font-semibold">
        <img src="icon.svg" alt="" className="size-5" />
        Madang
        {(can('admin') || SERVER_ID) && <ServerSwitcher />}
      </div>
      <div className="flex flex-col gap-0.5 px-2">
        <Link to="/" className={ITEM}>
          <House />
          {home.home}
          <Count value={waiting} />
        </Link>
        <Link to="/approvals" className={ITEM}>
          <Stamp />
          {t.approvals}
          <Count value={approvals} />
        </Link>
        <Link to="/office" className={ITEM}>
          <Building2 />
          {t.office}
        </Link>
        <Link to="/runs" className={ITEM}>
          <Workflow />
          {t.runs}
        </Link>
        {can('member') && (
          <Link to="/assistant" className={ITEM}>
            <Sparkles />
            {t.assistant}
          </Link>
        )}
        <Link to="/documents" className={ITEM}>
          <FileStack />
          {t.myDocuments}
        </Link>
        <Link to="/folders" className={ITEM}>
          <Folders />
          {t.folders}
        </Link>
        <button type="button" className={ITEM} onClick={openPalette}>
          <Search />
          {t.search}
          <kbd className="ml-auto font-sans text-[11px] text-muted pointer-coarse:hidden">{MODIFIER} K</kbd>
        </button>
      </div>
      {(can('developer') || hasProjects) && (
        <div className="mt-3 flex min-h-6 items-center justify-between pr-3 pl-4">
          <h2 className="text-xs font-medium text-muted">{projects.projects}</h2>
          {can('developer') && <IconButton small icon={FolderPlus} label={projects.add} onClick={addProject} />}
        </div>
      )}
      <div className="relative min-h-0 flex-1 overflow-y-auto px-2 py-1">
        <ProjectTree />
      </div>
      <div className="border-t p-2">
        {can('developer') && (
          <>
            <Link to="/usage" className={ITEM}>
              <ChartColumn />
              {t.usage}
            </Link>
            <Link to="/policy" className={ITEM}>
              <ShieldCheck />
              {t.permissions}
            </Link>
          </>
        )}
        {can('admin') && hasTeam && (
          <Link to="/people" className={ITEM}>
            <Users />
            {t.people}
          </Link>
        )}
        <Link to="/archive" className={ITEM}>
          <Archive />
          {history.archiveAndTrash}
        </Link>
        <Link to="/settings" className={`${ITEM} sm:hidden`}>
          <Settings />
          {settings.settings}
        </Link>
      </div>
    </nav>
  );
}
