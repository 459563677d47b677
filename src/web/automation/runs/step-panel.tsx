import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ArrowLeft, CircleAlert, FolderOpen, GitBranch, RotateCcw } from 'lucide-react';
import type { RunDetail, StepExecution } from '../../../contract/automation/runs.ts';
import { ANY_WORKER } from '../../../contract/automation/workers.ts';
import { RESULT_STEP, type Step } from '../../../contract/automation/workflows.ts';
import { useSessionSummary } from '../../conversations/history/index.ts';
import { projectOf, useAllProjects } from '../../conversations/projects/index.ts';
import { Chat, useAttachment } from '../../conversations/sessions/index.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/runs.ts';
import { t as workers } from '../../i18n/workers.ts';
import { apiQuery } from '../../platform/api.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { cn } from '../../ui/cn.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Segments } from '../../ui/segments.tsx';
import { Failed, Loading } from '../../ui/states.tsx';
import { Changes } from './changes.tsx';
import { Elapsed } from './elapsed.tsx';
import { spending, titleOfStep, wordForVerdict } from './labels.ts';
import { type StepProgress, statusOfVisit } from './progress.ts';
import { RunRequest } from './requests.tsx';
import { askToRetry } from './run-dialogs.tsx';
import { StatusIcon } from './status.tsx';
import type { RunsView } from './view.ts';

interface Props {
  run: RunDetail;
  step: Step;
  progress: StepProgress;
  view: RunsView;
  onView(view: RunsView): void;
  canGoBack: boolean;
}

type Pane = 'request' | 'conversation' | 'output' | 'changes';

function panesOf(run: RunDetail, visit?: StepExecution): Pane[] {
  if (visit?.stepId === RESULT_STEP && run.branch) return ['changes'];
  const offered: [Pane, unknown][] = [
    ['request', run.requests.some(({ callId }) => callId === visit?.key)],
    ['conversation', visit?.sessionId],
    ['output', visit?.output || visit?.status !== 'waiting'],
    ['changes', visit?.commit !== undefined && visit.commit !== visit.from],
  ];
  return offered.flatMap(([pane, isThere]) => (isThere ? [pane] : []));
}

/** One step: what it said, what it changed, and what it asks. */
export function StepPanel({ run, step, progress: { visits, status }, view, onView, canGoBack }: Props) {
  const visit = visits.find(({ key }) => key === view.visit) ?? visits.at(-1);
  const panes = panesOf(run, visit);
  const pane = panes.find((candidate) => candidate === view.show) ?? panes[0] ?? 'output';
  const change = (changes: RunsView) => onView({ ...view, step: step.id, ...changes });
  const rounds = visits.map(({ key, verdict }, index) => ({
    value: key,
    label: t.round({ round: index + 1 }),
    hint: wordForVerdict(verdict),
  }));

  return (
    // The panel follows the run, but not from under someone who is typing in it.
    <section
      aria-label={titleOfStep(step)}
      className="flex min-h-0 flex-1 flex-col"
      onInput={() => pane === 'conversation' && !view.step && change({})}
    >
      <header className="flex min-h-11.5 shrink-0 flex-wrap items-center gap-x-2 gap-y-1.5 border-b px-3 py-1.5 text-[13px]">
        <div className="flex min-w-0 flex-1 basis-72 items-center gap-2">
          {canGoBack && (
            <IconButton icon={ArrowLeft} label={common.back} className="-ml-2" onClick={() => onView({})} />
          )}
          <StatusIcon status={visit && visit !== visits.at(-1) ? statusOfVisit(step, visit) : status} />
          <h3 className="max-w-1/2 shrink-0 truncate font-semibold">{titleOfStep(step)}</h3>
          {step.id === RESULT_STEP && run.branch ? <Branch name={run.branch} /> : visit && <Facts visit={visit} />}
        </div>
        {visit && rounds.length > 1 && (
          <Choice label={t.rounds} value={visit.key} choices={rounds} onChange={(key) => change({ visit: key })} />
        )}
        {panes.length > 1 && (
          <Segments
            label={titleOfStep(step)}
            value={pane}
            choices={panes.map((value) => ({ value, label: t[value] }))}
            onChange={(show) => change({ show })}
          />
        )}
        {visit && <VisitActions run={run} visit={visit} />}
      </header>
      {visit?.error && !run.error?.includes(visit.error) && (
        <div className="px-3 pt-2">
          <Notice icon={CircleAlert} tone={visit.status === 'failed' ? 'danger' : 'warn'}>
            <span className="line-clamp-4">{visit.error}</span>
          </Notice>
        </div>
      )}
      {visit && pane !== 'output' ? (
        <VisitPane key={visit.key} run={run} visit={visit} pane={pane} />
      ) : (
        <Output runId={run.id} step={step} visit={visit} status={status} />
      )}
    </section>
  );
}

function VisitPane({ run, visit, pane }: { run: RunDetail; visit: StepExecution; pane: Pane }) {
  if (pane === 'changes') return <Changes id={run.id} visit={visit.key} commit={visit.commit} />;
  if (pane === 'conversation' && visit.sessionId) {
    const isMerged = run.mergedAt !== undefined;
    // A worker keeps its agent only for as long as the step runs.
    const isAtWork = run.visits.some(({ sessionId, status }) => sessionId === visit.sessionId && status === 'running');
    const left = isAtWork ? undefined : visit.worker;
    const isCommitted = run.base && run.visits.findLast(({ stepId }) => stepId === visit.stepId)?.status === 'complete';
    return (
      <>
        <Conversation key={visit.sessionId} sessionId={visit.sessionId} isReadOnly={isMerged || !!left} />
        {left && !isMerged && <p className="p-3 text-center text-xs text-muted">{workers.heldOn({ worker: left })}</p>}
        {isCommitted && !isMerged && !left && (
          <p className="px-3 pb-1.5 text-center text-xs text-muted sm:-mt-2.5">{t.stepEnded}</p>
        )}
      </>
    );
  }
  return (
    <div className="min-h-0 flex-1 overflow-y-auto p-3">
      <div className="mx-auto flex max-w-3xl flex-col gap-2">
        {run.requests.map(
          (request) =>
            request.callId === visit.key && (
              <RunRequest key={request.requestId} request={request} projectPath={visit.folder ?? run.projectPath} />
            ),
        )}
      </div>
    </div>
  );
}

function VisitActions({ run, visit: { projectId, stepId } }: { run: RunDetail; visit: StepExecution }) {
  // A merge removes the steps' folders.
  const hasFolder = projectId !== undefined && !run.mergedAt;
  return (
    <div className="ml-auto flex">
      {hasFolder && (
        <Button asChild variant="ghost" size="icon">
          <Link
            to="/project/$projectId"
            params={{ projectId }}
            search={{ tab: 'files' }}
            aria-label={t.openFolder}
            title={t.openFolder}
          >
            <FolderOpen />
          </Link>
        </Button>
      )}
      {stepId !== RESULT_STEP && (
        <IconButton icon={RotateCcw} label={t.retryFromHere} onClick={() => askToRetry(run, stepId)} />
      )}
    </div>
  );
}

function Branch({ name }: { name: string }) {
  return (
    <span className="flex min-w-0 items-center gap-1 font-mono text-xs text-muted">
      <GitBranch className="size-3.5" />
      <span className="truncate">{name}</span>
      <CopyButton text={name} />
    </span>
  );
}

function Facts({ visit }: { visit: StepExecution }) {
  const facts = [
    visit.stepId !== RESULT_STEP && wordForVerdict(visit.verdict),
    visit.agent,
    visit.worker,
    ...spending(visit),
    visit.failures > 0 && t.failures({ count: visit.failures }),
  ].filter(Boolean);
  const isTimed = visit.endedAt !== undefined || visit.status !== 'halted';
  return (
    <span className="min-w-0 text-xs text-muted">
      {facts.join(' · ')}
      {isTimed && facts.length > 0 && ' · '}
      {isTimed && <Elapsed from={visit.startedAt} to={visit.endedAt} />}
    </span>
  );
}

function Conversation({ sessionId, isReadOnly }: { sessionId: string; isReadOnly: boolean }) {
  useAttachment(sessionId);
  const { data: session, error, refetch } = useSessionSummary(sessionId);
  const project = projectOf(session, useAllProjects(session?.projectPath).data);
  if (session && project) return <Chat project={project} session={session} isReadOnly={isReadOnly} hidesChanges />;
  return error ? <Failed error={error} retry={() => void refetch()} /> : <Loading />;
}

function Queued({ runId, stepId }: { runId: string; stepId: string }) {
  const { data } = useQuery({ ...apiQuery('GET /api/workers'), staleTime: 0 });
  const label = data?.waiting.find((work) => work.runId === runId && work.stepId === stepId)?.label;
  if (!label) return t.queued;
  return label === ANY_WORKER ? workers.waiting : workers.waitingFor({ label });
}

function Output({
  runId,
  step,
  visit,
  status,
}: {
  runId: string;
  step: Step;
  visit?: StepExecution;
  status: StepProgress['status'];
}) {
  const plan = step.command ?? step.promptTemplate;
  const pre = 'rounded-lg bg-panel p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap';
  function body() {
    if (visit?.output)
      return visit.sessionId ? <Markdown text={visit.output} /> : <pre className={pre}>{visit.output}</pre>;
    const state = status === 'queued' ? <Queued runId={runId} stepId={step.id} /> : t[status];
    return (
      <>
        <p className="text-muted">{visit?.status === 'complete' && step.id !== RESULT_STEP ? t.noOutput : state}</p>
        {plan && <pre className={pre}>{plan}</pre>}
      </>
    );
  }
  return (
    // In a reversed column the browser keeps the end of a growing output in view.
    <div
      tabIndex={0}
      className={cn(
        'flex min-h-0 flex-1 overflow-y-auto p-4',
        visit?.output && !visit.sessionId ? 'flex-col-reverse' : 'flex-col',
      )}
    >
      <div className="mx-auto mb-auto flex w-full max-w-3xl flex-col gap-2">{body()}</div>
    </div>
  );
}
