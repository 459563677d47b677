import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useMemo } from 'react';
import type { RunDetail } from '../../../contract/automation/runs.ts';
import { useActivity } from '../../activity/index.ts';
import { FileCards, useCards } from '../../content/documents/index.ts';
import { useIsViewOnly } from '../../conversations/history/index.ts';
import { RequestCard, useRequests } from '../../conversations/inbox/index.ts';
import { t } from '../../i18n/processes.ts';
import { apiQuery } from '../../platform/api.ts';
import { useIsWide } from '../../platform/media.ts';
import { cn } from '../../ui/cn.ts';
import { FormFacts } from '../../ui/form-facts.tsx';
import { Page, Section } from '../../ui/page.tsx';
import { RunFiles, RunHeader, RunRequest } from '../runs/index.ts';
import { AwaitedEvents } from './awaited-events.tsx';
import { Diagram } from './diagram.tsx';
import { InstanceForecast } from './forecast.tsx';
import { marksOf } from './marks.ts';
import { Timeline, answersOf } from './timeline.tsx';

export function Instance({ run }: { run: RunDetail }) {
  const { id = '', version = 1 } = run.process ?? {};
  const process = useQuery(apiQuery('GET /api/process', { id, version })).data;
  const isViewOnly = useIsViewOnly(run.projectPath);
  const isWide = useIsWide();
  const marks = useMemo(() => marksOf(run), [run]);
  const sessionIds = [...new Set(run.visits.flatMap(({ sessionId }) => sessionId ?? []))];
  const ofAgents = useRequests(
    useActivity().flatMap(({ sessionId, requestIds }) => (sessionIds.includes(sessionId) ? requestIds : [])),
  );
  const outputs = answersOf(run);
  const diagram = (className: string) =>
    process ? (
      <Diagram xml={process.xml} marks={marks} className={className} />
    ) : (
      <div className={cn('shrink-0', className)} />
    );
  return (
    <>
      <RunHeader run={run} />
      {isWide && diagram('h-[32dvh] border-b')}
      <Page>
        {run.requests.length + ofAgents.length > 0 && (
          <div className="flex flex-col gap-3">
            {run.requests.map((request) => (
              <RunRequest key={request.requestId} request={request} projectPath={run.projectPath} />
            ))}
            {ofAgents.map((request) => (
              <RequestCard key={request.requestId} request={request} projectPath={run.projectPath} />
            ))}
          </div>
        )}
        <InstanceForecast run={run} />
        {!isWide && diagram('h-[32dvh] overflow-hidden rounded-lg border')}
        <AwaitedEvents run={run} canReport={!isViewOnly} />
        <Section
          title={t.timeline}
          action={
            <Link
              to="/processes/$processId"
              params={{ processId: id }}
              className="truncate text-xs text-muted hover:underline"
            >
              {run.name} · {t.version({ number: version })}
            </Link>
          }
        >
          <Timeline run={run} />
        </Section>
        {outputs.length + sessionIds.length > 0 && (
          <Section title={t.outputs}>
            <FormFacts facts={outputs} runId={run.id} />
            <RunFiles path={run.projectPath} changedBy={run.visits.length} />
            {sessionIds.map((sessionId) => (
              <FilesOf key={sessionId} sessionId={sessionId} />
            ))}
          </Section>
        )}
      </Page>
    </>
  );
}

function FilesOf({ sessionId }: { sessionId: string }) {
  const latest = new Map(useCards(sessionId).map((card) => [card.documentId, card]));
  return <FileCards sessionId={sessionId} cards={[...latest.values()]} />;
}
