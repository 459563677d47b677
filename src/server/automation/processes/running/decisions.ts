import type { Arrow, Flow, Loop, Rule } from '../../../../contract/automation/flow.ts';
import { YES } from '../../../../contract/automation/token-loops.ts';
import { nameOfStep } from '../../../../contract/automation/visit-labels.ts';
import type { FormField } from '../../../../contract/platform/forms.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import type { Done, Job } from '../../runs/index.ts';
import { problems } from '../problems.ts';
import { computeFrom } from './answers.ts';
import { askAbout, pick } from './ask.ts';
import { phrase } from './questions.ts';

const labelsOf = (flows: Arrow[]) => flows.map(({ label }) => label);
const withText = (question: string, { text }: Rule) => [question, text].filter(Boolean).join('\n\n');

/** Settling a dispute is an approval, so it is not left to whoever made the request. */
const disputeOf = (job: Job) => ({ question: phrase(job, 'answersDiffer'), settings: { approval: 'true' } });

/** The ids of the flows whose conditions hold, or of the first of them. There is no result if that cannot be told. */
async function holding(job: Job, { to, fields = [], chooses }: Flow) {
  const { holds } = await import('../definitions.ts');
  const conditional = to.filter(({ condition, isDefault }) => condition && !isDefault);
  return computeFrom(
    job,
    conditional.map(({ condition = '' }) => condition),
    (values) => {
      const ids: string[] = [];
      for (const { id, condition = '' } of conditional) {
        const isTrue = holds(condition, fields, values);
        if (isTrue === undefined) return undefined;
        if (isTrue) ids.push(id);
        if (isTrue && chooses) break;
      }
      return ids;
    },
  );
}

/** The flow that the step before has chosen. Its rounds must agree, unless one of them rejects. */
function chosenBefore(job: Job, { to }: Flow): Awaited<ReturnType<typeof holding>> {
  const before = job.task.after.flatMap((key) => job.visitAt(key) ?? []);
  const refusals = before.filter(({ approval }) => approval === 'refused');
  const verdicts = new Set((refusals.length > 0 ? refusals : before).map(({ verdict }) => verdict));
  const chosen = to.filter(({ label }) => verdicts.has(`=${label}`)).map(({ id }) => id);
  const result = chosen.length === 1 && verdicts.size === 1 ? chosen : undefined;
  const upholds = result && refusals.length > 0 ? refusals.map(({ key }) => key) : undefined;
  return { result, isDisputed: chosen.length > 1, upholds };
}

export async function chooseOne(job: Job, flow: Flow): Promise<Done> {
  const { to } = flow;
  const isComputed = to.some(({ condition, isDefault }) => condition || isDefault);
  const { result, isDisputed, upholds } = isComputed ? await holding(job, flow) : chosenBefore(job, flow);
  const decided = result && to.find(({ id, isDefault }) => (result.length > 0 ? id === result[0] : isDefault));
  const question = isDisputed ? disputeOf(job) : { question: job.step.title ? undefined : phrase(job, 'whichWay') };
  const { verdict, output, approval } = decided ? {} : await askAbout(job, { ...question, choices: labelsOf(to) });
  const chosen = decided ?? to.find(({ label }) => `=${label}` === verdict);
  if (!chosen) throw problems.noCondition();
  return { output: output ?? (to.length > 1 ? chosen.label : ''), verdict: chosen.id, upholds, approval };
}

export async function chooseSome(job: Job, flow: Flow): Promise<Done> {
  const { to } = flow;
  const { result, isDisputed, upholds } = await holding(job, flow);
  const open = to.filter(({ isAsked, condition, isDefault }) => !isDefault && (isAsked || (condition && !result)));
  const form = open.map(({ label }): FormField => ({ name: label, type: 'yes/no', isOptional: true }));
  const question = isDisputed ? disputeOf(job) : { question: phrase(job, 'whichWays') };
  const { values = {} } = open.length > 0 ? await askAbout(job, { form, ...question }) : {};
  const chosen = to.filter((each) => result?.includes(each.id) || (open.includes(each) && values[each.label] === true));
  const taken = to.filter((each) =>
    each.isDefault ? chosen.length === 0 : chosen.includes(each) || (!each.condition && !each.isAsked),
  );
  // The token would vanish here, and nobody would know.
  if (taken.length === 0) taken.push(...[to[await pick(job, phrase(job, 'whichWay'), labelsOf(to))] ?? []].flat());
  return { output: labelsOf(taken).join(', '), flows: taken.map(({ id }) => id), upholds };
}

export async function chooseStart(job: Job): Promise<Done> {
  const starts = job.setup.steps.filter(({ id }) => job.task.starts?.includes(id));
  const names = starts.map((start) => nameOfStep(start) || start.flow?.to[0]?.label || '→');
  const labels = names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${index + 1}`,
  );
  const { verdict } = await askAbout(job, {
    title: job.run.name,
    question: phrase(job, 'whichStart'),
    choices: labels,
  });
  const index = labels.findIndex((label) => `=${label}` === verdict);
  return { output: labels[index] ?? '', verdict: starts[index]?.id };
}

const isCount = (value: unknown): value is number =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= LIMITS.processRounds;

/** One item on each line or, on a single line, between commas. */
const itemsIn = (text: string) =>
  text
    .split(text.trim().includes('\n') ? '\n' : /[,;，、；]/)
    .map((item) => item.trim())
    .filter(Boolean);

/** The verdict is the number of rounds, and the output has a line for each item, unless a person gave the number. */
async function countRounds(job: Job, rule: Rule, fields: FormField[]): Promise<Done> {
  const { computed = '' } = rule;
  const field = fields.find(({ name }) => name.toLowerCase() === computed.toLowerCase());
  const fixed = /^\d+$/.test(computed) ? Number(computed) : undefined;
  // An empty field is asked about, since no round at all would skip the step in silence.
  const { result } = computeFrom(job, [computed], (values) => (field ? values[field.name] : fixed));
  const items = typeof result === 'string' ? itemsIn(result) : undefined;
  const count = items?.length ?? result;
  if (isCount(count)) return { output: items?.join('\n') ?? '', verdict: String(count) };
  const name = phrase(job, 'times');
  const question = withText(phrase(job, 'howOften', { count: LIMITS.processRounds }), rule);
  const form: FormField[] = [{ name, type: 'number', isOptional: false }];
  const { values } = await askAbout(job, { question, form, accepts: (given) => isCount(given[name]) });
  return { output: `${name}: ${values?.[name]}`, verdict: String(values?.[name]) };
}

export async function decideLoop(job: Job, loop: Loop, fields: FormField[] = []): Promise<Done> {
  const { purpose, round } = job.task;
  if (loop.kind === 'each' && purpose === 'count') return countRounds(job, loop.count, fields);
  const rule = (loop.kind === 'each' ? loop.until : loop.condition) ?? {};
  const { computed } = rule;
  const { holds } = await import('../definitions.ts');
  let isTrue = computed ? computeFrom(job, [computed], (values) => holds(computed, fields, values)).result : undefined;
  if (isTrue === undefined) {
    const { number = 0, of = 0, ended = 0 } = round ?? {};
    const isEach = loop.kind === 'each';
    const question = isEach
      ? phrase(job, 'isEnough', { ended, of })
      : phrase(job, number > 0 ? 'isNeededAgain' : 'isNeeded');
    const choices = [phrase(job, 'goOn'), phrase(job, isEach ? 'doTheRest' : 'doIt')];
    const goesOn = (await pick(job, withText(question, rule), choices)) === 0;
    isTrue = goesOn === isEach;
  }
  return { output: '', verdict: isTrue ? YES : undefined };
}
