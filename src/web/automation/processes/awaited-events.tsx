import type { RunDetail } from '../../../contract/automation/runs.ts';
import { eventOf, isForItsPerson, reportFormOf } from '../../../contract/automation/visit-labels.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { t } from '../../i18n/instance.ts';
import { t as processes } from '../../i18n/processes.ts';
import { api } from '../../platform/api.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { FormFields, valuesIn } from '../../ui/form-fields.tsx';
import { Row, Rows, Section } from '../../ui/page.tsx';
import { type StepVisit, stepVisitsOf, waitsAside } from './marks.ts';
import { kindOf, titleOf } from './timeline.tsx';

function confirmReport(runId: string, { step, visit }: StepVisit): void {
  openDialog(
    <FormDialog
      title={t.reportThis({ name: titleOf(step) })}
      description={step.flow?.interrupts ? t.interrupts : undefined}
      action={t.report}
      onSubmit={(fields) =>
        api('POST /api/process/event', { runId, name: eventOf(visit.key), values: valuesIn(fields) })
      }
    >
      <FormFields form={reportFormOf(step)} values={{}} />
    </FormDialog>,
  );
}

/** The deadlines that run beside the work, and the events from outside that can be reported. */
export function AwaitedEvents({ run, canReport }: { run: RunDetail; canReport: boolean }) {
  const shown = stepVisitsOf(run)
    .filter(waitsAside)
    .filter(({ step, visit }) => (visit.awaits === 'report' ? !isForItsPerson(step, run.steps) : visit.output));
  if (run.status !== 'running' || shown.length === 0) return null;
  return (
    <Section title={t.meanwhile}>
      <Rows>
        {shown.map(({ step, visit }) => {
          const host = run.steps.find(({ id }) => id === step.flow?.attachedTo);
          const detail = [
            kindOf(step) !== titleOf(step) && kindOf(step),
            host && t.during({ name: titleOf(host) }),
            visit.awaits === 'time' && processes.until({ time: dateAndTime(Date.parse(visit.output)) }),
          ];
          return (
            <Row key={visit.key} title={titleOf(step)} detail={detail.filter(Boolean).join(' · ')}>
              {canReport && visit.awaits === 'report' && (
                <Button
                  aria-label={t.reportThis({ name: titleOf(step) })}
                  onClick={() => confirmReport(run.id, { step, visit })}
                >
                  {t.report}
                </Button>
              )}
            </Row>
          );
        })}
      </Rows>
    </Section>
  );
}
