import type { FormRequest } from '../../../contract/automation/processes.ts';
import type { RunDetail } from '../../../contract/automation/runs.ts';
import { eventOf, needsAdmin, reportFormOf } from '../../../contract/automation/visit-labels.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { t } from '../../i18n/instance.ts';
import { t as processes } from '../../i18n/processes.ts';
import { api } from '../../platform/api.ts';
import { useMe } from '../../platform/server.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { FormFields, valuesIn } from '../../ui/form-fields.tsx';
import { Row, Rows, Section } from '../../ui/page.tsx';
import { type StepVisit, stepVisitsOf } from './marks.ts';
import { kindOf, titleOf } from './timeline.tsx';

const labelOf = ({ step, visit }: StepVisit) =>
  (visit.awaits === 'time' ? t.skipThis : t.reportThis)({ name: titleOf(step) });

function ReportButton({ runId, ...entry }: StepVisit & { runId: string }) {
  const { step, visit } = entry;
  const action = visit.awaits === 'time' ? t.skipWait : t.report;
  const dialog = (
    <FormDialog
      title={labelOf(entry)}
      description={step.flow?.interrupts ? t.interrupts : undefined}
      action={action}
      onSubmit={(fields) =>
        api('POST /api/process/event', { runId, name: eventOf(visit.key), values: valuesIn(fields) })
      }
    >
      <FormFields form={reportFormOf(step)} values={{}} />
    </FormDialog>
  );
  return (
    <Button aria-label={labelOf(entry)} onClick={() => openDialog(dialog)}>
      {action}
    </Button>
  );
}

/** The timers that run, and the events from outside that can be reported. */
export function AwaitedEvents({ run, canReport }: { run: RunDetail; canReport: boolean }) {
  const isAdmin = useMe()?.role === 'admin';
  const mayReport = ({ step, visit }: StepVisit) => isAdmin || (canReport && !needsAdmin(step, visit));
  const onForms = new Set(
    run.requests.flatMap(({ input }) => (input as Partial<FormRequest>).events?.map(({ id }) => id) ?? []),
  );
  const shown = stepVisitsOf(run).filter(
    ({ visit: { key, status, awaits, output } }) =>
      status === 'queued' && (awaits === 'time' ? output : awaits === 'report' && !onForms.has(eventOf(key))),
  );
  if (run.status !== 'running' || shown.length === 0) return null;
  return (
    <Section title={t.meanwhile}>
      <Rows>
        {shown.map((entry) => {
          const { step, visit } = entry;
          const host = run.steps.find(({ id }) => id === step.flow?.attachedTo);
          const detail = [
            kindOf(step) !== titleOf(step) && kindOf(step),
            host && t.during({ name: titleOf(host) }),
            visit.awaits === 'time' && processes.until({ time: dateAndTime(Date.parse(visit.output)) }),
          ];
          return (
            <Row key={visit.key} title={titleOf(step)} detail={detail.filter(Boolean).join(' · ')}>
              {mayReport(entry) && <ReportButton runId={run.id} {...entry} />}
            </Row>
          );
        })}
      </Rows>
    </Section>
  );
}
