import { type ReactNode, useRef } from 'react';
import type { FormRequest } from '../../../contract/automation/processes.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { t } from '../../i18n/approvals.ts';
import { t as common } from '../../i18n/common.ts';
import { api } from '../../platform/api.ts';
import { useHasTeam } from '../../platform/server.ts';
import { stored } from '../../platform/stored.ts';
import { Button } from '../../ui/button.tsx';
import { FormFacts } from '../../ui/form-facts.tsx';
import { FormFields, valuesIn } from '../../ui/form-fields.tsx';
import { Form } from '../../ui/form.tsx';
import { useNameOf } from '../../ui/people.ts';
import { ScrollBox } from '../../ui/scroll-box.tsx';
import { TextArea } from '../../ui/text-area.tsx';
import { Due } from './due.tsx';
import { EventButtons } from './event-buttons.tsx';
import { RunSlots } from './slots.ts';
import { StepRequest, useNeedsApprover } from './step-request.tsx';

/** Under this key a draft holds the reason. No field has it for a name. */
const REASON = ':';

interface Props {
  request: InboxRequest;
  question: string;
  origin?: ReactNode;
}

/** A person's step of a process. */
export function FormCard({ request, question, origin }: Props) {
  const { requestId, runId, toolName, requester, dueAt } = request;
  const { role, data, events } = request.input as unknown as FormRequest;
  const [needsApprover, hasTeam, nameOfPerson] = [useNeedsApprover(request), useHasTeam(), useNameOf()];
  const facts: FormRequest['data'] = requester && hasTeam ? [[t.requester, nameOfPerson(requester)], ...data] : data;
  const title = toolName || question;
  return (
    <StepRequest
      canPassOn={!needsApprover}
      requestId={requestId}
      requester={requester}
      title={role && !title.includes(role) ? `${title} · ${role}` : title}
      origin={origin}
      detail={<Due at={dueAt} />}
    >
      {facts.length > 0 && (
        <ScrollBox className="max-h-72 border-b">
          <div className="p-3">
            <FormFacts facts={facts} runId={runId} />
          </div>
        </ScrollBox>
      )}
      {needsApprover ? (
        <div className="flex flex-wrap items-center justify-end gap-3 p-3 text-[13px]">
          <p className="flex-1 basis-56">{t.notYourOwn}</p>
          <Button variant="primary" onClick={() => RunSlots.openPassOn(request)}>
            {t.chooseApprover}
          </Button>
        </div>
      ) : (
        <>
          <StepForm request={request} question={question} />
          <EventButtons requestId={requestId} events={events} />
        </>
      )}
    </StepRequest>
  );
}

/** What is typed stays through a reload. */
function StepForm({ request: { requestId, runId, toolName, requester, input }, question }: Props) {
  const { form, choices, earlier, refusals = [] } = input as unknown as FormRequest;
  const draft = stored<FormValues | undefined>(`draft:form:${requestId}`, undefined);
  const pressed = useRef<string>(undefined);
  // Reviewers who work side by side each decide in a field, which is pressed like any other decision.
  const deciding = form.find(
    ({ name, type, isOptional }) =>
      choices.length === 0 && type === 'choice' && !isOptional && refusals.some(({ field }) => field === name),
  );
  const labels = deciding?.choices ?? choices;
  const refuses = (label: string) => refusals.some(({ field, value }) => field === deciding?.name && value === label);
  const accepting = labels.filter((label) => !refuses(label));
  const mainLabel = accepting.length === 1 ? accepting[0] : undefined;

  async function send({ reason = '', ...fields }: Record<string, string>) {
    const values = { ...valuesIn(fields), ...(deciding && { [deciding.name]: pressed.current ?? '' }) };
    const choice = deciding ? undefined : pressed.current;
    await api('POST /api/process/answer', { requestId, values, choice, reason });
    draft.set();
  }
  function keep({ target }: { target: EventTarget }) {
    const fields = Object.fromEntries(new FormData((target as HTMLInputElement).form ?? undefined));
    draft.set({ ...valuesIn(fields), [REASON]: String(fields.reason ?? '') });
  }
  const actions = (
    <>
      {/* Enter presses the first button, and must not decide. */}
      {labels.length > 0 && <button type="submit" disabled hidden />}
      {(labels.length > 0 ? [...labels.filter(refuses), ...accepting] : [undefined]).map((label) => (
        <Button
          key={label ?? ''}
          type="submit"
          variant={label === mainLabel ? 'primary' : 'outline'}
          className="max-w-full min-w-20"
          onClick={() => (pressed.current = label)}
        >
          <span className="truncate">{label ?? common.done}</span>
        </Button>
      ))}
    </>
  );
  return (
    <div onInput={keep}>
      <Form className="p-3" onSubmit={send} actions={actions}>
        {toolName && question !== toolName && <p className="text-[13px] whitespace-pre-wrap">{question}</p>}
        <FormFields form={form.filter((field) => field !== deciding)} values={draft.get() ?? earlier} runId={runId} />
        {(requester || refusals.length > 0) && (
          <TextArea
            label={refusals.length > 0 ? t.reason : t.comment}
            name="reason"
            rows={2}
            maxLength={LIMITS.reasonChars}
            defaultValue={String(draft.get()?.[REASON] ?? '')}
          />
        )}
      </Form>
    </div>
  );
}
