import { Link } from '@tanstack/react-router';
import { Hand } from 'lucide-react';
import { useRunRequests } from '../../automation/runs/index.ts';
import { t } from '../../i18n/office.ts';

/** A run at a gate has no agent at work, so nobody in the scene would show that it is stuck. */
export function WaitingRuns() {
  const { total = 0, waiting = [] } = useRunRequests().data ?? {};
  const first = waiting[0]?.run;
  // Of the requests that were not sent, each is taken for a run.
  const count = new Set(waiting.map(({ run }) => run.id)).size + total - waiting.length;
  if (!first) return null;
  return (
    <Link
      {...(count === 1 ? { to: '/runs/$runId', params: { runId: first.id } } : { to: '/' })}
      className="flex shrink-0 items-center justify-center gap-1.5 border-b bg-warn/8 px-3 py-1.5 text-xs hover:underline"
    >
      <Hand className="size-3.5 text-warn" />
      {t.runsWait({ count })}
    </Link>
  );
}
