import { useState } from 'react';
import { toast } from 'sonner';
import type { Run } from '../../../contract/automation/runs.ts';
import { mayBeRunFolder } from '../../../contract/conversations/assistant-folders.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/runs.ts';
import { ApiError, api } from '../../platform/api.ts';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/input.tsx';

export const askToCancel = ({ id }: Run) =>
  openDialog(
    <FormDialog
      danger
      title={t.cancelTitle}
      description={t.cancelText}
      action={t.cancelRun}
      onSubmit={() => api('POST /api/run/cancel', { id })}
    />,
  );

export const askToRetry = ({ id }: Run, stepId: string) =>
  openDialog(
    <FormDialog
      title={t.retryTitle({ step: stepId })}
      description={t.retryText}
      action={t.retry}
      onSubmit={() => api('POST /api/run/retry', { id, stepId })}
    />,
  );

export const askForBudget = ({ id, tokens, budget }: Run) =>
  openDialog(
    <FormDialog
      title={t.raiseBudget}
      description={t.raiseText({ tokens })}
      action={t.resume}
      onSubmit={(fields) => api('POST /api/run/resume', { id, budget: Number(fields.budget) })}
    >
      <Field
        label={t.budget}
        name="budget"
        type="number"
        required
        min={tokens + 1}
        defaultValue={Math.ceil((Math.max(tokens, budget) * 2) / 1000) * 1000}
      />
    </FormDialog>,
  );

export const askToDelete = (run: Run, onGone: () => unknown) => openDialog(<DeleteDialog run={run} onGone={onGone} />);

/** Asks a second time if the server finds work that is not merged. */
function DeleteDialog({ run: { id, projectPath }, onGone }: { run: Run; onGone(): unknown }) {
  const [holdsWork, setHoldsWork] = useState(false);
  async function remove() {
    const { recoveryRef } = await api('DELETE /api/run', { id, force: String(holdsWork) }).catch((error: unknown) => {
      if (holdsWork || !(error instanceof ApiError) || error.status !== 409) throw error;
      setHoldsWork(true);
      throw new Error(t.holdsWork);
    });
    if (recoveryRef) toast(t.keptAs({ ref: recoveryRef }), { duration: Infinity, closeButton: true });
    await onGone();
  }
  return (
    <FormDialog
      danger
      title={t.deleteTitle}
      description={mayBeRunFolder(projectPath) ? t.deleteInstanceText : t.deleteText}
      action={holdsWork ? t.deleteAnyway : common.delete}
      onSubmit={remove}
    />
  );
}
