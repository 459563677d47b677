import { useState } from 'react';
import { toast } from 'sonner';
import { shownFolder } from '../../../contract/conversations/assistant-folders.ts';
import type { SessionSummary } from '../../../contract/conversations/projects.ts';
import { t as approvals } from '../../i18n/approvals.ts';
import { t as assistant } from '../../i18n/assistant.ts';
import { t } from '../../i18n/people.ts';
import { t as shell } from '../../i18n/shell.ts';
import { randomId } from '../../platform/address.ts';
import { api } from '../../platform/api.ts';
import { useMe } from '../../platform/server.ts';
import { ChoiceField } from '../../ui/choice.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { useNameOf, usePeople } from '../../ui/people.ts';
import { TextArea } from '../../ui/text-area.tsx';
import type { StepToPassOn } from '../runs/index.ts';

export const handOver = (session: SessionSummary) => openDialog(<HandOver session={session} />);
export const passOn = (step: StepToPassOn) => openDialog(<PassOn {...step} />);

/** Anyone who can take work, but for who has it now, and for whoever asked for this approval. */
function useRecipient(current?: string, requester?: string) {
  const [me, nameOfPerson] = [useMe(), useNameOf()];
  const others = usePeople().filter(
    ({ id, role, state }) => id !== (current ?? me?.id) && id !== requester && role !== 'viewer' && state !== 'removed',
  );
  const [chosen, choose] = useState<string>();
  const to = chosen ?? others[0]?.id;
  const choices = others.map(({ id }) => ({ value: id, label: nameOfPerson(id) }));
  return {
    require: () => to ?? Promise.reject(new Error(t.nobodyElse)),
    name: nameOfPerson(to ?? ''),
    field: to && <ChoiceField label={t.to} value={to} choices={choices} onChange={choose} />,
  };
}

function HandOver({ session: { id: sessionId, projectPath } }: { session: SessionSummary }) {
  const [runId] = useState(randomId);
  const recipient = useRecipient();
  async function send({ text = '' }: Record<string, string>) {
    await api('POST /api/handover', { to: await recipient.require(), text, sessionId, runId });
    toast(t.handedTo(recipient));
  }
  return (
    <FormDialog
      title={shell.handOver}
      description={shownFolder(projectPath) === projectPath ? undefined : t.readsAlong}
      action={assistant.handoverDo}
      onSubmit={send}
    >
      {recipient.field}
      <TextArea label={t.whatToDo} name="text" rows={3} required />
    </FormDialog>
  );
}

function PassOn({ requestId, assignee, requester }: StepToPassOn) {
  const recipient = useRecipient(assignee, requester);
  const title = requester && requester === assignee ? approvals.chooseApprover : t.passOn;
  async function send() {
    await api('POST /api/inbox/assign', { requestId, to: await recipient.require() });
    toast(t.handedTo(recipient));
  }
  return (
    <FormDialog title={title} action={title} onSubmit={send}>
      {recipient.field}
    </FormDialog>
  );
}
