import type { Recorded } from '../../../contract/automation/interpreter.ts';
import type { RunDetail, StepExecution } from '../../../contract/automation/runs.ts';
import { lastOf } from '../../../contract/automation/step-graph.ts';
import { RESULT_STEP, Step } from '../../../contract/automation/workflows.ts';
import type { RunStore, Setup } from './store.ts';

/** A run in the project's own folder has nothing to join. */
export const resultStepOf = ({ repository }: Setup, dependsOn: string[] = []): Step | undefined =>
  repository && Step.parse({ id: RESULT_STEP, type: 'command', dependsOn });

/** An event that the process itself set off has no ending of its own, since a replay sets it off again. */
export const recordOf = ({ key, status, verdict, flows, order, awaits }: StepExecution): Recorded => ({
  key,
  status,
  verdict,
  flows,
  order: order ?? (status === 'complete' && !awaits ? 0 : undefined),
});

/** The graph as it is by now: each plan is followed by the steps that it made. */
export function detailOf(store: RunStore, id: string): RunDetail {
  const [run, setup, entries] = [store.require(id), store.setupOf(id), store.entries(id)];
  const plans = new Map(entries.flatMap(({ visit, notes }) => (notes.steps ? [[visit.stepId, notes.steps]] : [])));
  const steps = setup.steps.flatMap((step) => [
    {
      ...step,
      dependsOn: step.dependsOn.flatMap((other) => (plans.has(other) ? lastOf(plans.get(other) ?? []) : other)),
    },
    ...(plans.get(step.id) ?? []).map((planned) =>
      planned.dependsOn.length > 0 ? planned : { ...planned, dependsOn: [step.id] },
    ),
  ]);
  const result = resultStepOf(setup, lastOf(steps));
  return {
    ...run,
    steps: result ? [...steps, result] : steps,
    visits: entries.map(({ visit }) => ({ ...visit, output: store.outputOf(id, visit) })),
    requests: store.requestsOf(id),
  };
}
