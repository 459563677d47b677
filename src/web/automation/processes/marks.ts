import type { RunDetail, StepExecution } from '../../../contract/automation/runs.ts';
import type { Step } from '../../../contract/automation/workflows.ts';

export interface StepVisit {
  step: Step;
  visit: StepExecution;
}

export function stepVisitsOf({ steps, visits }: RunDetail): StepVisit[] {
  const byId = new Map(steps.map((step) => [step.id, step]));
  return visits.flatMap((visit) => {
    const step = byId.get(visit.stepId);
    return step && visit.status !== 'skipped' ? { step, visit } : [];
  });
}

/** It is ready for an event that may never come, and holds nothing up. */
export const waitsAside = ({ step: { flow }, visit }: StepVisit) =>
  !!visit.awaits && !visit.endedAt && (!!flow?.attachedTo || flow?.start === 'one');

const isOpen = (status: string | undefined) => status !== undefined && status !== 'complete' && status !== 'cancelled';

/** Each element by its open visit or else its last, a sub-process by what is within it, and the flows that were taken. */
export function marksOf(run: RunDetail): Map<string, string> {
  const entries = stepVisitsOf(run).filter((entry) => !waitsAside(entry));
  const marks = new Map<string, string>();
  for (const { step, visit } of entries) if (!isOpen(marks.get(step.id))) marks.set(step.id, visit.status);
  for (const { step, visit } of entries)
    if (
      step.flow?.interrupts &&
      step.flow.attachedTo &&
      visit.status === 'complete' &&
      !isOpen(marks.get(step.flow.attachedTo))
    )
      marks.set(step.flow.attachedTo, 'cancelled');
  const around = Map.groupBy(run.steps, ({ flow }) => flow?.inside ?? '');
  const open = new Set(entries.flatMap(({ step, visit }) => (isOpen(visit.status) ? step : [])));
  for (const { flow } of open)
    for (const outer of (flow?.scope && around.get(flow.scope)) || []) {
      open.add(outer);
      marks.set(outer.id, 'running');
    }
  for (const {
    step: { flow },
    visit,
  } of entries) {
    const isTaken = (id: string) =>
      flow?.chooses ? id === visit.verdict : !flow?.choosesSome || visit.flows?.includes(id);
    const hasLeft = visit.status === 'complete' && (!flow?.inside || marks.get(visit.stepId) === 'complete');
    for (const { id, step } of (hasLeft && flow?.to) || [])
      if (isTaken(id) && marks.has(step)) marks.set(id, 'complete');
  }
  return marks;
}
