import { type ReactNode, useRef } from 'react';
import type { FormRequest } from '../../../contract/automation/processes.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import { t as common } from '../../i18n/common.ts';
import { api } from '../../platform/api.ts';
import { stored } from '../../platform/stored.ts';
import { Button } from '../../ui/button.tsx';
import { FormFacts } from '../../ui/form-facts.tsx';
import { FormFields, valuesIn } from '../../ui/form-fields.tsx';
import { Form } from '../../ui/form.tsx';
import { ScrollBox } from '../../ui/scroll-box.tsx';
import { StepRequest } from './step-request.tsx';

/** A person's step of a process. What is typed stays through a reload. */
export function FormCard({
  request,
  question,
  origin,
}: {
  request: InboxRequest;
  question: string;
  origin?: ReactNode;
}) {
  const { requestId, toolName } = request;
  const { form, choices, role, data, earlier } = request.input as unknown as FormRequest;
  const draft = stored<FormValues | undefined>(`draft:form:${requestId}`, undefined);
  const choice = useRef<string>(undefined);

  async function send(fields: Record<string, string>) {
    await api('POST /api/process/answer', { requestId, values: valuesIn(fields), choice: choice.current });
    draft.set();
  }
  const actions = (
    <>
      {/* Enter presses the first button, and must not decide. */}
      {choices.length > 0 && <button type="submit" disabled hidden />}
      {(choices.length > 0 ? choices : [undefined]).map((label) => (
        <Button
          key={label ?? ''}
          type="submit"
          variant={label ? 'outline' : 'primary'}
          className="max-w-full"
          onClick={() => (choice.current = label)}
        >
          <span className="truncate">{label ?? common.done}</span>
        </Button>
      ))}
    </>
  );
  return (
    <StepRequest
      canPassOn
      requestId={requestId}
      title={[toolName || question, role].filter(Boolean).join(' · ')}
      origin={origin}
    >
      {data.length > 0 && (
        <ScrollBox className="max-h-72 border-b">
          <div className="p-3">
            <FormFacts facts={data} runId={request.runId} />
          </div>
        </ScrollBox>
      )}
      <div
        onChange={({ target }) =>
          draft.set(valuesIn(Object.fromEntries(new FormData((target as HTMLInputElement).form ?? undefined))))
        }
      >
        <Form className="p-3" onSubmit={send} actions={actions}>
          {toolName && question !== toolName && <p className="text-[13px] whitespace-pre-wrap">{question}</p>}
          <FormFields form={form} values={draft.get() ?? earlier} />
        </Form>
      </div>
    </StepRequest>
  );
}
