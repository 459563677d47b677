import { answerName } from '../../../../contract/automation/flow.ts';
import { refusalsOf } from '../../../../contract/automation/person-steps.ts';
import type { FormRequest } from '../../../../contract/automation/processes.ts';
import { formOf, labelOfVisit } from '../../../../contract/automation/visit-labels.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import type { FormValue, FormValues } from '../../../../contract/platform/forms.ts';
import type { Job } from '../../runs/index.ts';
import { phrase } from './questions.ts';

const DATA_CHARS = 8000;
/** Beyond this many combinations of differing answers, a person decides. */
const MOST_READINGS = 256;

interface Given {
  field: string;
  /** The step that gave it, with its round. */
  by: string;
  value: FormValue;
  /** Its visit, if it rejects the request in this pass. */
  refusedAt?: string;
}

/** As a "no" to "Approved" does. */
export const rejects = ({ flow }: Step, field: string, value: FormValue) =>
  !!flow && 'form' in flow.node && refusalsOf(flow.node).some((each) => each.field === field && each.value === value);

/**
 * By each name that a condition may use, the answers that stand on the way here. A field that a later form leaves empty
 * is empty.
 */
function answersOf(job: Job): Map<string, Given[]> {
  const { run, setup, task } = job;
  const [start] = setup.steps;
  const answers = new Map<string, Given[]>();
  for (const [field, value] of Object.entries(run.process?.values ?? {}))
    for (const name of [field, answerName(start?.title ?? '', field)]) answers.set(name, [{ field, by: '', value }]);
  const visits = new Map([...new Set(Object.values(task.answers ?? {}).flat())].map((key) => [key, job.visitAt(key)]));
  for (const [name, keys] of Object.entries(task.answers ?? {})) {
    const given = keys.flatMap((key): Given[] => {
      const visit = visits.get(key);
      const step = setup.steps.find(({ id }) => id === visit?.stepId);
      const { name: field = '' } =
        (step ? formOf(step) : []).find((each) =>
          [each.name, answerName(step?.title ?? '', each.name)].includes(name),
        ) ?? {};
      const value = (visit?.values ?? (step === start ? run.process?.values : {}))?.[field];
      if (!visit || !step?.flow || value === undefined) return [];
      // One from an earlier pass would send the work back for ever, so it only differs from the approvals.
      const outweighs = rejects(step, field, value) && !task.outdated?.includes(key);
      return [{ field, by: labelOfVisit(step, visit), value, refusedAt: outweighs ? key : undefined }];
    });
    answers.set(
      name,
      given.toSorted((a, b) => a.by.localeCompare(b.by, 'en', { numeric: true })),
    );
  }
  return answers;
}

/** One rejection outweighs any number of approvals. Of other answers, nobody can tell which weighs more. */
function distinctValues(given: Given[]): FormValue[] {
  const refusals = given.filter(({ refusedAt }) => refusedAt);
  return [...new Set((refusals.length > 0 ? refusals : given).map(({ value }) => value))];
}

function loopValuesOf({ task: { round } }: Job): FormValues {
  const { number = 0, of = 0, ended = 0, active = 0 } = round ?? {};
  const counts = { Instances: of, CompletedInstances: ended, ActiveInstances: active };
  const named = Object.entries(counts).flatMap(([what, count]) =>
    ['numberOf', 'nrOf'].map((how) => [how + what, count]),
  );
  return round ? { loopCounter: number, ...Object.fromEntries(named) } : {};
}

const folded = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/**
 * Computes something from the answers. Where several steps have answered the same field side by side, it must come out
 * the same whichever of them is taken, so that no answer hides another.
 */
export function computeFrom<Result>(
  job: Job,
  expressions: string[],
  compute: (values: FormValues) => Result | undefined,
): { result?: Result; isDisputed: boolean; upholds?: string[] } {
  const text = folded(expressions.join(' '));
  let readings = [loopValuesOf(job)];
  const upholds: string[] = [];
  for (const [name, given] of answersOf(job)) {
    const isNamed = text.includes(folded(name));
    const values = distinctValues(given).slice(0, isNamed ? undefined : 1);
    if (isNamed) upholds.push(...given.flatMap(({ refusedAt }) => refusedAt ?? []));
    if (values.length > 0)
      readings = readings.flatMap((reading) => values.map((value) => ({ ...reading, [name]: value })));
    if (readings.length > MOST_READINGS) return { isDisputed: true };
  }
  const results = readings.map(compute);
  const isDisputed = new Set(results.map((result) => JSON.stringify(result))).size > 1;
  return { result: isDisputed ? undefined : results[0], isDisputed, upholds: upholds.length > 0 ? upholds : undefined };
}

/** Its round, the values of forms, what agents have written, and what was decided. */
export function dataOf(job: Job): FormRequest['data'] {
  const { round } = job.visit;
  const own: FormRequest['data'] = round?.of
    ? [[phrase(job, 'round'), [`${round.number}/${round.of}`, round.item].filter(Boolean).join(' · ')]]
    : [];
  const values = [...answersOf(job)].flatMap(([name, given]) =>
    given
      .filter(({ field }) => field === name)
      .map(({ by, value }): FormRequest['data'][number] => [
        (job.task.answers?.[name]?.length ?? 0) > 1 ? `${by} · ${name}` : name,
        value,
      ]),
  );
  const said = Object.values(job.task.known).flatMap((key): FormRequest['data'] => {
    const visit = job.visitAt(key);
    const step = job.setup.steps.find(({ id }) => id === visit?.stepId);
    return visit?.output && step?.flow && 'form' in step.flow.node
      ? [[labelOfVisit(step, visit), visit.output.slice(-DATA_CHARS)]]
      : [];
  });
  return [...own, ...values, ...said];
}
