import { Link, useNavigate } from '@tanstack/react-router';
import { ChevronRight, Plus, ShieldCheck, ShieldOff, Trash2, UserPlus } from 'lucide-react';
import { memo, useState } from 'react';
import { LIMITS } from '../../contract/limits.ts';
import type { Project, SessionSummary } from '../../contract/projects.ts';
import { StatusMark, needsPerson, useActivity, useActivityOf } from '../activity/index.ts';
import { AgentTag, useHasTeam } from '../agents/index.ts';
import { SessionMenu, offerUndo, refreshLists, restore, titleOf, useSessions } from '../history/index.ts';
import { t as common } from '../i18n/common.ts';
import { t } from '../i18n/projects.ts';
import { t as shell } from '../i18n/shell.ts';
import { openSharing } from '../people/index.ts';
import { api, attempt } from '../platform/api.ts';
import { stored, useStored } from '../platform/stored.ts';
import { IconButton } from '../ui/button.tsx';
import { cn } from '../ui/cn.ts';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { ActionMenu } from '../ui/menu.tsx';
import { Loaded } from '../ui/states.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { setTrusted, useProjects } from './projects.ts';

const UNFOLDED_AT_FIRST = 3;
const FIRST_SESSIONS = 6;
const ROW = 'group flex h-7.5 items-center rounded-md hover:bg-hover pointer-coarse:h-10';
const ON_HOVER = 'not-pointer-coarse:not-group-hover:not-group-has-focus-visible:not-aria-expanded:sr-only';

export function ProjectTree() {
  return (
    <Loaded query={useProjects()}>
      {(projects) => (
        <ul className="flex flex-col gap-0.5 text-[13px]">
          {projects.map((project, rank) => (
            <ProjectItem key={project.path} project={project} isRecent={rank < UNFOLDED_AT_FIRST} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}

const ProjectItem = memo(function ProjectItem({ project, isRecent }: { project: Project; isRecent: boolean }) {
  const navigate = useNavigate();
  const choice = stored<boolean | null>(`unfolded:${project.path}`, null);
  const isUnfolded = useStored(choice) ?? isRecent;
  const active = useActivity().filter(({ projectPath }) => projectPath === project.path);
  const hasTeam = useHasTeam();
  const mostUrgent = active.find(needsPerson) ?? active[0];

  async function remove() {
    const { trashId } = await api('DELETE /api/ws/project', { id: project.id });
    await navigate({ to: '/' });
    await refreshLists();
    if (trashId) offerUndo(t.wasRemoved, () => restore(trashId));
  }
  const removeDialog = (
    <FormDialog
      danger
      title={t.removeTitle({ name: project.name })}
      description={t.removeText({ count: project.sessions.length + project.archivedCount, days: LIMITS.trashDays })}
      action={t.remove}
      onSubmit={remove}
    />
  );
  const actions = [
    {
      label: project.trusted ? t.distrust : t.trust,
      icon: project.trusted ? ShieldOff : ShieldCheck,
      run: () => attempt(setTrusted(project, !project.trusted)),
    },
    ...(hasTeam
      ? [
          {
            label: shell.share,
            icon: UserPlus,
            run: () => openSharing({ kind: 'project', id: project.id }, project.name),
          },
        ]
      : []),
    { label: t.remove, icon: Trash2, danger: true, run: () => openDialog(removeDialog) },
  ];

  return (
    <li>
      <div className={cn(ROW, 'pr-1')}>
        <button
          type="button"
          aria-expanded={isUnfolded}
          title={project.path}
          className="flex h-full min-w-0 flex-1 items-center gap-1.5 rounded-md px-2 font-medium"
          onClick={() => choice.set(!isUnfolded)}
        >
          <ChevronRight className={cn('size-3.5 text-muted transition-transform', isUnfolded && 'rotate-90')} />
          <span className="truncate">{project.name}</span>
          {!isUnfolded && mostUrgent && <StatusMark activity={mostUrgent} />}
        </button>
        {!project.isViewOnly && (
          <>
            <ActionMenu small label={t.actions({ name: project.name })} actions={actions} className={ON_HOVER} />
            <IconButton
              small
              icon={Plus}
              label={t.newIn({ name: project.name })}
              onClick={() => void navigate({ to: '/project/$projectId', params: { projectId: project.id } })}
            />
          </>
        )}
      </div>
      {isUnfolded && <SessionList project={project} />}
    </li>
  );
});

function SessionList({ project }: { project: Project }) {
  const [limit, setLimit] = useState(FIRST_SESSIONS);
  const { data: sessions = [] } = useSessions({ projectPath: project.path, limit });
  if (project.sessions.length === 0) return <p className="py-1 pl-7 text-xs text-muted">{t.noSessions}</p>;
  return (
    <ul className="mb-1.5">
      {sessions.map((session) => (
        <SessionItem key={session.id} session={session} />
      ))}
      {project.sessions.length > limit && (
        <li>
          <button
            type="button"
            className={cn(ROW, 'w-full pl-7 text-xs text-muted')}
            onClick={() => setLimit(limit * 4)}
          >
            {common.showMore}
          </button>
        </li>
      )}
    </ul>
  );
}

const SessionItem = memo(function SessionItem({ session }: { session: SessionSummary }) {
  const activity = useActivityOf(session.id);
  return (
    <li className={cn(ROW, 'pr-1 has-aria-[current]:bg-hover')}>
      <Link
        to="/session/$sessionId"
        params={{ sessionId: session.id }}
        activeOptions={{ includeSearch: false }}
        title={session.title}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md pr-1 pl-7"
      >
        <span className="flex-1 truncate">{titleOf(session)}</span>
        <AgentTag id={session.agent} />
        {activity ? (
          <StatusMark activity={activity} />
        ) : (
          <TimeAgo time={session.updatedAt} className="shrink-0 text-[11px] text-muted" />
        )}
      </Link>
      <SessionMenu session={session} className={ON_HOVER} />
    </li>
  );
});
