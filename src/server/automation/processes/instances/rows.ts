import type { FieldColumn, InstanceRow } from '../../../../contract/automation/instances.ts';
import { standingRefusals, stateOf } from '../../../../contract/automation/refusals.ts';
import type { StepExecution } from '../../../../contract/automation/runs.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import type { FormField, FormValues } from '../../../../contract/platform/forms.ts';
import type { RunOutline } from '../../runs/index.ts';

/** Without a field's name it is the step's decision. No field has a colon in its name. */
const keyOf = (stepId: string, field = '') => `${stepId}:${field}`;

/** Each step's answers have columns of their own, so two steps that ask the same never hide each other. */
export function columnsOf(startForm: FormField[], steps: Iterable<Step>): FieldColumn[] {
  // The first step is the start.
  const ofSteps = [...steps].slice(1).flatMap(({ id, title = '', flow }): FieldColumn[] => {
    const work = flow && 'form' in flow.node ? flow.node : undefined;
    const fields = (work?.form ?? flow?.form ?? []).map(({ name, type }) => ({
      key: keyOf(id, name),
      label: title ? `${title} · ${name}` : name,
      type,
    }));
    return work?.choices.length ? [{ key: keyOf(id), label: title, type: 'choice' }, ...fields] : fields;
  });
  return [...startForm.map(({ name, type }) => ({ key: name, label: name, type })), ...ofSteps];
}

function valuesOf({ run, visits }: RunOutline): FormValues {
  const latest = new Map(visits.flatMap((visit) => (visit.status === 'complete' ? [[visit.stepId, visit]] : [])));
  const answers = [...latest].flatMap(([stepId, { values = {}, verdict }]) => [
    ...Object.entries(values).map(([name, value]) => [keyOf(stepId, name), value]),
    ...(verdict?.startsWith('=') ? [[keyOf(stepId), verdict.slice(1)]] : []),
  ]);
  return { ...run.process?.values, ...Object.fromEntries(answers) };
}

/** An event that only listens beside the work, or a sub-process around it, is not where the instance stands. */
const isPlace = ({ flow }: Step) => !flow?.attachedTo && !flow?.inside && flow?.interrupts === undefined;

export function rowOf(outline: RunOutline, steps: Map<string, Step>, isVisible: boolean): InstanceRow {
  const { run, visits, requests } = outline;
  const titlesOf = (some: StepExecution[]) =>
    some.flatMap(({ stepId }) => {
      const step = steps.get(stepId);
      return step?.title && isPlace(step) ? step.title : [];
    });
  const open = visits.filter(({ status, endedAt }) => status === 'failed' || endedAt === undefined);
  // A reviewer who accepted may have answered after the one who rejected.
  const last = () =>
    run.outcome === 'rejected'
      ? [...new Set(titlesOf(standingRefusals(visits)))]
      : titlesOf(visits.filter(({ status }) => status === 'complete')).slice(-1);
  const dueAt = Math.min(...requests.map((request) => request.dueAt ?? Infinity));
  return {
    id: run.id,
    status: run.status,
    startedBy: run.startedBy,
    createdAt: run.createdAt,
    endedAt: run.endedAt,
    isVisible,
    steps: run.status === 'complete' ? last() : [...new Set(titlesOf(open))],
    waitsFor: [...new Set(requests.flatMap(({ assignee }) => assignee ?? []))],
    dueAt: dueAt < Infinity ? dueAt : undefined,
    state: dueAt < Date.now() ? 'overdue' : stateOf(run),
    values: isVisible ? valuesOf(outline) : {},
  };
}
