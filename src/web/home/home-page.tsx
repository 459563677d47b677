import { Link } from '@tanstack/react-router';
import { FolderPlus, Folders, Plus, Sparkles, Workflow } from 'lucide-react';
import type { Project } from '../../contract/conversations/projects.ts';
import { needsPerson, useActivity } from '../activity/index.ts';
import { Elsewhere, useServers } from '../admin/servers/index.ts';
import {
  RunRequests,
  RunRows,
  isActive,
  isOutOfBudget,
  useInstances,
  useRunRequests,
  useRuns,
} from '../automation/runs/index.ts';
import { HomePanels } from '../content/panels/index.ts';
import { DEFAULT_AGENT, SetupNotice } from '../conversations/agents/index.ts';
import { SessionRow, useSessions } from '../conversations/history/index.ts';
import { addProject, useAllProjects, useProjects } from '../conversations/projects/index.ts';
import { t as activity } from '../i18n/activity.ts';
import { t } from '../i18n/home.ts';
import { t as projectStrings } from '../i18n/projects.ts';
import { t as shell } from '../i18n/shell.ts';
import { can } from '../platform/role.ts';
import { Button } from '../ui/button.tsx';
import { NoRows, Page, Rows, Section } from '../ui/page.tsx';
import { Empty, Loaded, Loading } from '../ui/states.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { TaskRows, useOpenTasks } from '../workbench/workspaces/index.ts';
import { NeedsYou } from './needs-you.tsx';

const RECENT_SESSIONS = 8;
const RECENT_PROJECTS = 5;
const RECENT_INSTANCES = 10;

/** What needs me, what is ready, what is running, and where was I. */
export function HomePage() {
  // The assistant's conversations are in no project of the user's.
  const lists = [useAllProjects(), useRuns(), useInstances({ limit: 1 })];
  const isEmpty = lists.every(({ data }) => !data?.length);
  const start = lists.some(({ isPending }) => isPending) ? <Loading /> : <Welcome />;
  return (
    <Page>
      <Loaded query={useProjects()}>{(projects) => (isEmpty ? start : <Overview projects={projects} />)}</Loaded>
    </Page>
  );
}

function Welcome() {
  if (!can('developer'))
    return (
      <>
        <HomePanels hidesWhenEmpty />
        <Empty icon={Sparkles} title={t.welcome} text={can('member') ? t.welcomeMember : t.welcomeViewer}>
          <OfficeWork />
        </Empty>
      </>
    );
  return (
    <>
      <SetupNotice agentId={DEFAULT_AGENT} />
      <Elsewhere />
      <HomePanels hidesWhenEmpty />
      <Empty icon={FolderPlus} title={t.welcome} text={t.welcomeText}>
        <Button variant="primary" onClick={addProject}>
          {projectStrings.add}
        </Button>
        <Button asChild>
          <Link to="/assistant">
            <Sparkles />
            {t.askAssistant}
          </Link>
        </Button>
      </Empty>
    </>
  );
}

/** Where those who have no projects begin. */
function OfficeWork() {
  return (
    <>
      {can('member') && (
        <>
          <Button asChild>
            <Link to="/assistant">
              <Sparkles className="text-accent" />
              {t.askAssistant}
            </Link>
          </Button>
          <Button asChild>
            <Link to="/runs" search={{ show: 'processes' }}>
              <Workflow className="text-accent" />
              {shell.processes}
            </Link>
          </Button>
        </>
      )}
      <Button asChild>
        <Link to="/folders">
          <Folders className="text-accent" />
          {shell.folders}
        </Link>
      </Button>
    </>
  );
}

function Overview({ projects }: { projects: Project[] }) {
  const active = useActivity();
  const waiting = active.filter(needsPerson);
  const waitsElsewhere = useServers().some((server) => server.sessions.some(needsPerson));
  const { data: instances = [] } = useInstances({ active: 'true', limit: RECENT_INSTANCES });
  const unfinished = [...(useRuns().data?.filter(isActive) ?? []), ...instances];
  const spent = unfinished.filter(isOutOfBudget);
  const runs = unfinished.filter((run) => !isOutOfBudget(run));
  const asking = useRunRequests().data?.total ?? 0;
  const tasks = useOpenTasks();
  const ready = tasks.filter(({ state, size }) => state === 'ready' && size?.files !== 0);
  const landing = tasks.filter(({ state }) => state === 'queued' || state === 'landing');
  const shownAsTasks = new Set([...ready, ...landing].flatMap(({ sessionIds }) => sessionIds));
  // A run's row stands for its steps.
  const stepFolders = new Set(
    useAllProjects().data?.flatMap(({ path, partOf, workspaceId }) =>
      partOf && !tasks.some(({ id, runId }) => id === workspaceId && !runId) ? [path] : [],
    ),
  );
  const running = active.filter((session) => !needsPerson(session) && !stepFolders.has(session.projectPath));
  const { data: sessions = [] } = useSessions({
    steps: 'false',
    limit: RECENT_SESSIONS + active.length + ready.length + landing.length,
  });
  const recent = sessions
    .filter(({ id }) => !shownAsTasks.has(id) && !active.some(({ sessionId }) => sessionId === id))
    .slice(0, RECENT_SESSIONS);
  const isCalm = waiting.length + asking + spent.length === 0;

  return (
    <>
      {!(isCalm && ready.length > 0) && (
        <Section title={activity.needsYou}>
          {asking > 0 && <RunRequests />}
          {waiting.length > 0 && <NeedsYou sessions={waiting} />}
          {spent.length > 0 && <RunRows runs={spent} />}
          {isCalm && <NoRows>{waitsElsewhere ? t.nothingWaitsHere : t.nothingWaits}</NoRows>}
        </Section>
      )}
      {ready.length > 0 && (
        <Section title={t.ready}>
          <TaskRows tasks={ready} />
        </Section>
      )}
      {running.length + runs.length + landing.length > 0 && (
        <Section title={t.running}>
          {landing.length > 0 && <TaskRows tasks={landing} />}
          {runs.length > 0 && <RunRows runs={runs} />}
          {instances.length === RECENT_INSTANCES && (
            <Button asChild variant="ghost">
              <Link to="/runs" search={{ show: 'processes' }}>
                {t.allInstances}
              </Link>
            </Button>
          )}
          {running.length > 0 && (
            <Rows>
              {running.map((session) => (
                <SessionRow
                  key={session.sessionId}
                  id={session.sessionId}
                  {...session}
                  detail={session.activity || (session.elsewhere ? activity.inTerminal : activity.working)}
                />
              ))}
            </Rows>
          )}
        </Section>
      )}
      <Elsewhere />
      <Section title={can('developer') ? t.start : t.begin}>
        <div className="flex flex-wrap gap-2">
          {projects
            .filter(({ isViewOnly }) => !isViewOnly)
            .slice(0, RECENT_PROJECTS)
            .map(({ id, name, path }) => (
              <Button key={id} asChild className="max-w-56">
                <Link to="/project/$projectId" params={{ projectId: id }} title={path}>
                  <Plus className="text-accent" />
                  <span className="truncate">{name}</span>
                </Link>
              </Button>
            ))}
          {can('developer') ? (
            <Button variant="ghost" onClick={addProject}>
              <FolderPlus />
              {projectStrings.add}
            </Button>
          ) : (
            <OfficeWork />
          )}
        </div>
      </Section>
      {recent.length > 0 && (
        <Section title={t.recent}>
          <Rows>
            {recent.map((session) => (
              <SessionRow key={session.id} {...session}>
                <TimeAgo time={session.updatedAt} />
              </SessionRow>
            ))}
          </Rows>
        </Section>
      )}
      <HomePanels />
    </>
  );
}
