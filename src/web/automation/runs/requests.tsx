import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ListTree } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import { useIsViewOnly } from '../../conversations/history/index.ts';
import { Origin, RequestCard } from '../../conversations/inbox/index.ts';
import { t as common } from '../../i18n/common.ts';
import { t as inbox } from '../../i18n/inbox.ts';
import { t } from '../../i18n/runs.ts';
import { t as shell } from '../../i18n/shell.ts';
import { api, apiQuery } from '../../platform/api.ts';
import { can } from '../../platform/role.ts';
import { useMe } from '../../platform/server.ts';
import { Button } from '../../ui/button.tsx';
import { TextDialog, openDialog } from '../../ui/dialog.tsx';
import { Form } from '../../ui/form.tsx';
import { FormCard } from './form-card.tsx';
import { GateCard } from './gate-card.tsx';
import { titleOfRun, titleOfStep, usePlaceOf } from './labels.ts';
import { useRunRequests } from './runs.ts';
import { RunSlots } from './slots.ts';
import { OthersStep } from './step-request.tsx';
import { WorkflowEditor, WorkflowPreview } from './workflow-editor.tsx';

const MORE_CARDS = 20;
/** Each card is a whole form. The next ones move up as these are answered. */
const MOST_CARDS = 200;

/** The runs' requests that wait for this person, away from their pages. */
export function RunRequests() {
  const placeOf = usePlaceOf();
  const [limit, setLimit] = useState<number>();
  const { total = 0, waiting = [] } = useRunRequests(limit).data ?? {};
  return (
    <>
      {waiting.map(({ request, run }) => (
        <RunRequest
          key={request.requestId}
          request={request}
          projectPath={run.projectPath}
          origin={<Origin to="/runs/$runId" params={{ runId: run.id }} place={placeOf(run)} title={titleOfRun(run)} />}
        />
      ))}
      {total > waiting.length && (
        <div className="flex flex-wrap items-center justify-center gap-3 text-[13px] text-muted">
          {t.moreWait({ amount: total - waiting.length })}
          {waiting.some(({ run }) => run.process) && (
            <Button asChild>
              <Link to="/approvals">{shell.approvals}</Link>
            </Button>
          )}
          {waiting.length < MOST_CARDS && (
            <Button onClick={() => setLimit(waiting.length + MORE_CARDS)}>{common.showMore}</Button>
          )}
        </div>
      )}
    </>
  );
}

interface Props {
  request: InboxRequest;
  projectPath: string;
  origin?: ReactNode;
}

export function RunRequest(props: Props) {
  const { request, origin } = props;
  const me = useMe();
  // Asking costs a request for each card, and one's own step needs no answer.
  const isViewOnly = useIsViewOnly(request.assignee && request.assignee === me?.id ? '' : props.projectPath);
  if (request.assignee && me ? request.assignee !== me.id : isViewOnly)
    return <OthersStep request={request} mayPassOn={!isViewOnly || can('admin')} />;
  if ('from' in request.input) return <RunSlots.HandOverCard {...props} />;
  const gate = request.view.kind === 'question' && request.view.questions[0];
  if (gate && 'form' in request.input) return <FormCard request={request} question={gate.question} origin={origin} />;
  if (gate) return <GateCard request={request} gate={gate} origin={origin} />;
  return request.kind === 'plan' ? <PlanCard {...props} /> : <RequestCard {...props} />;
}

function PlanCard({ request: { requestId, input }, origin }: Props) {
  const proposed = String(input.text);
  const [edited, setEdited] = useState<string>();
  const { data: entry } = useQuery(apiQuery('POST /api/workflow/check', { text: proposed }));
  const sendBack = () =>
    openDialog(
      <TextDialog
        required
        title={inbox.keepPlanning}
        label={inbox.planFeedback}
        action={inbox.keepPlanning}
        onSubmit={(message) => api('POST /api/inbox/answer', { requestId, allow: false, message })}
      />,
    );
  const actions = (
    <>
      <Button onClick={sendBack}>{inbox.keepPlanning}</Button>
      {edited === undefined && <Button onClick={() => setEdited(proposed)}>{t.editPlan}</Button>}
      <Button type="submit" variant="primary">
        {inbox.approve}
      </Button>
    </>
  );
  return (
    <section
      aria-label={inbox.approvePlan}
      className="shrink-0 overflow-hidden rounded-lg border border-warn/45 bg-card text-[13px] shadow-sm"
    >
      <header className="border-b bg-warn/6 px-3 py-2">
        {origin}
        <h3 className="flex items-center gap-2 font-semibold">
          <ListTree className="text-warn" />
          {inbox.approvePlan}
        </h3>
      </header>
      <Form
        className="p-2"
        onSubmit={() => api('POST /api/run/plan', { requestId, text: edited ?? proposed })}
        actions={actions}
      >
        {edited !== undefined && <WorkflowEditor text={edited} onChange={setEdited} />}
        {edited === undefined && entry && (
          <>
            <WorkflowPreview entry={entry} />
            <dl className="grid grid-cols-[fit-content(30%)_1fr] gap-x-3 gap-y-1 px-1 wrap-anywhere">
              {entry.steps.map((step) => (
                <div key={step.id} className="contents">
                  <dt className="font-medium">{titleOfStep(step)}</dt>
                  <dd className="whitespace-pre-wrap text-muted">{step.command ?? step.promptTemplate}</dd>
                </div>
              ))}
            </dl>
          </>
        )}
      </Form>
    </section>
  );
}
