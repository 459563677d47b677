import { answerName } from '../../../contract/automation/flow.ts';
import { refusalsOf } from '../../../contract/automation/person-steps.ts';
import type { FormRequest } from '../../../contract/automation/processes.ts';
import { formOf, labelOfVisit } from '../../../contract/automation/visit-labels.ts';
import type { FormValue, FormValues } from '../../../contract/platform/forms.ts';
import type { Job } from '../runs/index.ts';
import { phrase } from './questions.ts';

const DATA_CHARS = 8000;
/** Beyond this many combinations of differing answers, a person decides. */
const MOST_READINGS = 256;

interface Given {
  field: string;
  /** The step that gave it, with its round. */
  by: string;
  value: FormValue;
  /** It rejects the request, as a "no" to "Approved" does. */
  isRefusal?: boolean;
}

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
      const refusals = 'form' in step.flow.node ? refusalsOf(step.flow.node) : [];
      const isRefusal = refusals.some((refusal) => refusal.field === field && refusal.value === value);
      return [{ field, by: labelOfVisit(step, visit), value, isRefusal }];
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
  const refusals = given.filter(({ isRefusal }) => isRefusal);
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
): { result?: Result; isDisputed: boolean } {
  const text = folded(expressions.join(' '));
  let readings = [loopValuesOf(job)];
  for (const [name, given] of answersOf(job)) {
    const values = distinctValues(given).slice(0, text.includes(folded(name)) ? undefined : 1);
    if (values.length > 0)
      readings = readings.flatMap((reading) => values.map((value) => ({ ...reading, [name]: value })));
    if (readings.length > MOST_READINGS) return { isDisputed: true };
  }
  const results = readings.map(compute);
  const isDisputed = new Set(results.map((result) => JSON.stringify(result))).size > 1;
  return { result: isDisputed ? undefined : results[0], isDisputed };
}

/** The latest answer to each field anywhere in the instance, which is what a conditional event watches. */
export function latestValuesOf({ parts, run, setup }: Job): FormValues {
  const values = { ...run.process?.values };
  for (const visit of parts.store.visits(run.id).toSorted((a, b) => (a.order ?? Infinity) - (b.order ?? Infinity))) {
    const { title = '' } = setup.steps.find(({ id }) => id === visit.stepId) ?? {};
    for (const [field, value] of Object.entries(visit.values ?? {}))
      Object.assign(values, { [field]: value, [answerName(title, field)]: value });
  }
  return values;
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
