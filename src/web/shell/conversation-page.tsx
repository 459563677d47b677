import { useParams } from '@tanstack/react-router';
import { Folder, UserRound } from 'lucide-react';
import { useMemo } from 'react';
import { variationIdOf } from '../../contract/conversations/assistant-folders.ts';
import type { Project, SessionSummary } from '../../contract/conversations/projects.ts';
import { StatusMark, useActivityOf } from '../activity/index.ts';
import { openHandOver } from '../automation/handovers/index.ts';
import { HarnessBadge } from '../automation/issues/index.ts';
import { TeamPanel } from '../automation/teams/index.ts';
import { BesideDocument, ConversationContext, DocumentsMenu } from '../content/documents/index.ts';
import { VariationBar } from '../content/shared-folders/index.ts';
import { makeSkillAction } from '../content/skills/index.ts';
import { AgentTag } from '../conversations/agents/index.ts';
import {
  SessionMenu,
  folderName,
  titleOf,
  useIsViewOnly,
  useSessionActions,
  useSessionSummary,
} from '../conversations/history/index.ts';
import { projectOf, useAllProjects } from '../conversations/projects/index.ts';
import { Chat, pointAt, useAgentActions, useAttachment } from '../conversations/sessions/index.ts';
import { t } from '../i18n/history.ts';
import { t as shell } from '../i18n/shell.ts';
import { isNotFound } from '../platform/api.ts';
import { can } from '../platform/role.ts';
import { useHasTeam } from '../platform/server.ts';
import { useView } from '../platform/view.ts';
import { onDemand } from '../ui/on-demand.tsx';
import { Failed, Loading } from '../ui/states.tsx';
import { Tooltip } from '../ui/tooltip.tsx';
import { useOfferedActions } from '../ui/view-actions.ts';
import { FilesPanel, useQuickOpen } from '../workbench/files/index.ts';
import { GitPanel } from '../workbench/git/index.ts';
import { TerminalPanel } from '../workbench/terminal/index.ts';
import { TaskBar } from '../workbench/workspaces/index.ts';
import { Header } from './header.tsx';
import { NotFound, Place } from './place.tsx';
import { Tabs, useTabs } from './tabs.tsx';

const Split = onDemand(async () => (await import('../ui/split.tsx')).Split);
const PANELS = { terminal: TerminalPanel, files: FilesPanel, git: GitPanel, team: TeamPanel };

export function SessionRoute() {
  const { sessionId } = useParams({ from: '/session/$sessionId' });
  useAttachment(sessionId);
  const summary = useSessionSummary(sessionId);
  const projects = useAllProjects(summary.data?.projectPath);
  const project = projectOf(summary.data, projects.data);
  if (isNotFound(summary.error)) return <NotFound />;
  if (project && summary.data) return <ConversationPage project={project} session={summary.data} />;
  return <Waiting error={summary.error ?? projects.error} />;
}

export function ProjectRoute() {
  const { projectId } = useParams({ from: '/project/$projectId' });
  const projects = useAllProjects(projectId);
  const project = projects.data?.find(({ id }) => id === projectId);
  if (project) return <ConversationPage project={project} />;
  return projects.data ? <NotFound /> : <Waiting error={projects.error} />;
}

function Waiting({ error }: { error: Error | null }) {
  return <Place title="Madang">{error ? <Failed error={error} retry={() => location.reload()} /> : <Loading />}</Place>;
}

function ConversationPage({ project, session }: { project: Project; session?: SessionSummary }) {
  const title = session ? titleOf(session) : t.untitled;
  const { tab, isSplit, hasRoom } = useTabs(project);
  const [{ doc }] = useView();
  const conversation = useMemo(() => {
    const place = { sessionId: session?.id, projectPath: project.path };
    return { ...place, pointAt: (text: string) => pointAt(place, text) };
  }, [session?.id, project.path]);
  const activity = useActivityOf(session?.id ?? '');
  useQuickOpen(project);

  const variationId = variationIdOf(project.path);
  const taskId = session?.workspaceId ?? project.workspaceId;
  const chatMark = activity && <StatusMark activity={activity} />;
  const chat = <Chat project={project} session={session} />;
  const Panel = tab && PANELS[tab];
  const panel = Panel && <Panel key={project.path} project={project} session={session} />;
  return (
    <ConversationContext value={conversation}>
      <Header title={title}>
        <ProjectChip project={project} />
        <div className="flex min-w-0 flex-1 items-center gap-1 pl-1.5">
          <h1 className="truncate font-medium">{title}</h1>
          {session && <AgentTag id={session.agent} />}
          {session?.archived && <span className="shrink-0 text-xs text-muted">{t.archived}</span>}
          {session && <OwnMenu session={session} />}
        </div>
        {session && <DocumentsMenu sessionId={session.id} />}
        {can('developer') && <HarnessBadge projectPath={project.path} />}
        {hasRoom && <Tabs project={project} chatMark={chatMark} className="mr-1 border-r pr-2" />}
      </Header>
      {!hasRoom && !doc && <Tabs project={project} chatMark={chatMark} className="border-b p-1" />}
      {variationId && <VariationBar id={variationId} />}
      {taskId && can('developer') && <TaskBar key={taskId} id={taskId} />}
      {doc ? (
        <BesideDocument id={doc} chatMark={chatMark}>
          {chat}
        </BesideDocument>
      ) : panel ? (
        <Split name="chat" firstSize="40%" minimums={[340, 340]}>
          {isSplit && chat}
          {panel}
        </Split>
      ) : (
        chat
      )}
    </ConversationContext>
  );
}

function ProjectChip({ project }: { project: Project }) {
  return (
    <Tooltip text={project.path}>
      <span className="flex max-w-[30%] shrink-0 items-center gap-1.5 rounded-md border bg-panel px-2 py-0.5 text-xs font-medium">
        <Folder className="size-3.5 text-muted" />
        <span className="truncate">{folderName(project.partOf ?? project.path)}</span>
      </span>
    </Tooltip>
  );
}

function OwnMenu({ session }: { session: SessionSummary }) {
  const [works, hasTeam] = [!useIsViewOnly(session.partOf ?? session.projectPath), useHasTeam()];
  const ofDeveloper = [...useAgentActions(session), makeSkillAction(session.id)];
  const agentActions = [
    ...(works && hasTeam ? [{ label: shell.handOver, icon: UserRound, run: () => openHandOver(session) }] : []),
    ...(works && can('developer') ? ofDeveloper : []),
  ];
  useOfferedActions([...agentActions, ...useSessionActions(session)]);
  return <SessionMenu session={session} first={agentActions} />;
}
