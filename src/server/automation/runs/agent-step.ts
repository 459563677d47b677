import { RESULT_STEP } from '../../../contract/automation/workflows.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { UserError } from '../../platform/errors.ts';
import { inBackground } from '../../platform/log.ts';
import { converse, newStepConversation } from './conversation.ts';
import type { Done, Job } from './job.ts';
import type { PromptSource } from './parts.ts';
import { problems } from './problems.ts';
import { askForPlan, askForVerdict, feedbackFrom, planIn, render } from './prompts.ts';
import type { Setup, StepConversation } from './store.ts';
import { verdictIn, verdictsOf } from './verdicts.ts';

export const takenIds = ({ steps }: Setup) => [...steps.map(({ id }) => id), RESULT_STEP];

/** A step that comes round again goes on in the conversation that it had. Each round of a multi-instance step has its own. */
export async function doAgentStep(job: Job): Promise<Done> {
  const { parts, run, step, task, notes, signal } = job;
  const closing = step.type === 'plan' ? askForPlan(takenIds(job.setup)) : askForVerdict(step);
  const feedback = job.visitAt(task.feedback);
  const briefing =
    [render(job), ...(job.addendum ? [job.addendum] : []), ...(feedback ? [feedbackFrom(feedback)] : [])].join('\n\n') +
    closing;
  const earlier = task.round?.of
    ? undefined
    : parts.store.entries(run.id).findLast((entry) => entry.visit.stepId === step.id && entry.notes.talk);
  const promptSource = parts.promptSources.get(job.originKind);
  const opening = feedback ? feedbackFrom(feedback) + closing : briefing;
  const talk = (notes.talk ??= newStepConversation(promptSource ? undefined : opening, earlier?.notes.talk));

  let output = await (promptSource ? follow(promptSource, job, talk) : converse(job, talk, briefing));
  signal.throwIfAborted();
  if (step.type === 'plan') output = await settlePlan(job, talk, briefing);
  const session = parts.sessions.open.get(talk.sessionId ?? '');
  if (session) inBackground(session.rest());
  job.save({ output: output.slice(-LIMITS.stepOutputChars) });
  return { output, verdict: await verdictOf(job, output) };
}

/** The source gives the first prompt too, so an agent that is never needed is never started. */
async function follow(promptSource: PromptSource, job: Job, talk: StepConversation): Promise<string> {
  const next = (error?: unknown) => promptSource({ run: job.run, step: job.step, signal: job.signal, talk, error });
  talk.due ??= await next();
  while (talk.due !== undefined) talk.due = await converse(job, talk, talk.due).then(() => next(), next);
  return talk.reply ?? '';
}

/** Where the reply gives no plain verdict, a person decides. */
async function verdictOf(job: Job, reply: string): Promise<string> {
  const { step, task } = job;
  const names = verdictsOf(step);
  const given = names.length > 0 ? verdictIn(reply, names) : 'PASS';
  return (
    given ??
    (await job.askForVerdict?.()) ??
    (await job.askVerdict(`${task.key} verdict`, job.words(problems.whichVerdict({ id: step.id })))).label
  );
}

/** An unreadable plan goes back to its agent once. A person may edit it, or send it back, before it runs. */
async function settlePlan(job: Job, talk: StepConversation, briefing: string): Promise<string> {
  const read = (text: string) => job.parts.library.parse(text, takenIds(job.setup));
  for (let mayRepair = true; ;) {
    const text = planIn(await converse(job, talk, briefing));
    const fault = await read(text).catch((error: unknown) => error);
    if (fault instanceof UserError) {
      talk.due = `That plan cannot be read. Give it again, whole.\n\n${fault.message}`;
      if (!mayRepair) throw problems.badPlan({ reason: job.words(fault) });
      mayRepair = false;
      continue;
    }
    const view = { kind: 'plan', plan: `~~~yaml\n${text}\n~~~` } as const;
    const answer = await job.ask(`${job.task.key} plan ${talk.sends}`, { kind: 'plan', view, input: { text } });
    if (answer.allow) {
      const approved = answer.answers?.text ?? text;
      job.notes.steps = (await read(approved)).tasks;
      return approved;
    }
    if (!answer.message?.trim()) throw problems.declined({ reason: '' });
    talk.due = `${answer.message}\n\nGive the plan again, whole.`;
    mayRepair = true;
  }
}
