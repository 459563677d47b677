import { subjectOf } from '../../../contract/conversations/status.ts';
import { type FormField, valueOf, valueText } from '../../../contract/platform/forms.ts';
import type { Runs } from '../../automation/runs/index.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Audit } from '../../platform/audit.ts';

/** Puts every answer to a request in the audit log: who allowed, denied or filled in what. */
export function auditAnswers({ inbox, audit, runs }: { inbox: Inbox; audit: Audit; runs: Runs }): void {
  inbox.answered.listen(({ request, answer: { allow, alwaysAllow, answers = {}, message }, actor }) => {
    const { kind, toolName, view, sessionId, runId, assignee, input } = request;
    const about = assignee
      ? runs.store.get(runId ?? '')?.prompt
      : view.kind === 'plan'
        ? view.plan
        : subjectOf(view, '\0');
    const form = runId && Array.isArray(input.form) ? (input.form as FormField[]) : [];
    const textOf = (name: string, given: string) => {
      const field = form.find((each) => each.name === name);
      return field && runId
        ? valueText(valueOf(field, given) ?? given, runs.store.setupOf(runId).language, field)
        : given;
    };
    // A form holds its choice under a name that is only a colon.
    const said = Object.entries(answers).flatMap(([name, value]) =>
      value ? `${name}: ${textOf(name, value)}`.replace(/^:: /, '') : [],
    );
    audit.add(actor, {
      action: allow ? (kind === 'question' ? 'answered' : 'allowed') : 'denied',
      subject: [toolName, about].filter(Boolean).join(': '),
      detail: [...said, message, alwaysAllow && 'alwaysAllow'].filter(Boolean).join(' · '),
      sessionId: sessionId || undefined,
      runId,
    });
  });
}
