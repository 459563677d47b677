import {
  type PersonWork,
  isApproval,
  isRefused,
  refusalsOf,
  saysApproval,
} from '../../../../contract/automation/person-steps.ts';
import type { FormRequest } from '../../../../contract/automation/processes.ts';
import type { Answer } from '../../../../contract/conversations/inbox.ts';
import type { FormValues } from '../../../../contract/platform/forms.ts';
import { UserError } from '../../../platform/errors.ts';
import { requireChoice, requireValues } from '../../../platform/form-values.ts';
import type { Done, Job } from '../../runs/index.ts';
import { ProcessStore } from '../store.ts';
import { assigneeOf, startersRoleOf } from './approver.ts';
import { dueAtOf, lengthOf } from './due-dates.ts';

/** Under this key an answer holds its choice. No field has it for a name. */
export const CHOICE = ':';

/** `title` and `question` take the place of the step's own. An answer that `accepts` refuses is asked for again. */
export type Question = PersonWork &
  Pick<FormRequest, 'events'> & { title?: string; question?: string; accepts?: (values: FormValues) => boolean };

/** The inbox's own route gives a choice under the text of its question. */
export const choiceIn = ({ answers = {} }: Answer, question: string) => answers[CHOICE] ?? answers[question];

/** Only where its words say that it `judges` is a plain "No" a rejection. The `requester` may not answer it. */
function standingOf({ run, setup, step: { title = '' } }: Job, work: PersonWork) {
  const requester = isApproval(title, work, startersRoleOf(setup.steps)) ? (run.startedBy ?? setup.actor) : undefined;
  return { judges: saysApproval(title, work) === true, requester };
}

/** An answer that came by another way than the form may not fit it, and then the person is asked again. */
export async function askPerson(job: Job, work: Question, data: FormRequest['data']): Promise<Done> {
  const { parts, run, setup, step, task, visit } = job;
  const { form, choices, role, settings = {} } = work;
  const question = work.question || step.promptTemplate || step.title || choices.join(' / ');
  const { judges, requester } = standingOf(job, work);
  const input = {
    form,
    choices,
    role,
    calledProcess: step.flow?.calledProcess,
    data,
    events: work.events,
    earlier: job.visitAt(task.known[step.id])?.values ?? {},
    refusals: refusalsOf(work, judges),
    reminders: {
      begun: visit.startedAt,
      before: lengthOf(settings.remindBefore),
      every: lengthOf(settings.remindEvery),
    },
  } satisfies FormRequest;
  // Of buttons like "Go" and "Stop" nobody can tell which approves, so they overrule no earlier rejection.
  const isVerdict = input.refusals.length > 0 || (judges && choices.length === 0);
  const questions = [{ question, options: (choices.length > 0 ? choices : ['OK']).map((label) => ({ label })) }];
  for (let round = 1; ; round++) {
    const holder = new ProcessStore(parts).holderFor(run.process, input);
    const answer = await job.requireApproval(`${task.key} ${round}`, {
      kind: 'question',
      toolName: work.title ?? step.title ?? step.id,
      view: { kind: 'question', questions },
      input,
      assignee: assigneeOf(parts.access, holder, setup.actor, requester),
      requester,
      dueAt: dueAtOf(settings, visit.startedAt, data),
    });
    const choice = choices.length > 0 ? choiceIn(answer, question) : undefined;
    try {
      requireChoice(choices, choice);
      // The next people and agents read the output, so the reason reaches them all.
      const output = [choice, answer.message?.trim()].filter(Boolean).join(': ');
      const values = requireValues(form, answer.answers ?? {});
      const approval = isRefused(input.refusals, choice, values) ? 'refused' : 'given';
      if (work.accepts?.(values) !== false)
        return {
          values,
          output,
          verdict: choice && `=${choice}`,
          ...(isVerdict && { approval }),
        };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
}
