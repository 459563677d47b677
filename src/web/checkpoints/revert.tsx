import { useMutation, useQuery } from '@tanstack/react-query';
import { Redo2, Undo2 } from 'lucide-react';
import { toast } from 'sonner';
import type { Checkpoint } from '../../contract/checkpoints.ts';
import { t } from '../i18n/checkpoints.ts';
import { type ApiError, api, apiQuery, refresh } from '../platform/api.ts';
import { can } from '../platform/role.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';

export const useCheckpoints = (sessionId: string) =>
  useQuery({ ...apiQuery('GET /api/checkpoints', { sessionId }), enabled: can('developer') });

/** It does not ask first, since the same button undoes it. */
export function RevertButton({ checkpoint: { id, reverted } }: { checkpoint: Checkpoint }) {
  async function revert(partly: boolean) {
    const { trashId } = await api('POST /api/checkpoint/revert', { id, partly, undo: reverted });
    if (!trashId) toast(t.nothingLeft);
    await refresh('GET /api/checkpoints', 'GET /api/git/status');
  }
  const { mutate, isPending } = useMutation({
    mutationFn: revert,
    onError({ problem, message }: ApiError) {
      if (problem !== 'overlaps') return void toast.error(message);
      openDialog(
        <FormDialog title={t.overlapTitle} description={message} action={t.onlyOthers} onSubmit={() => revert(true)} />,
      );
    },
  });
  const Icon = reverted ? Redo2 : Undo2;
  return (
    <Button size="small" disabled={isPending} onClick={() => mutate(false)}>
      <Icon className="size-3.5" />
      {reverted ? t.undoRevert : t.revert}
    </Button>
  );
}
