import { CalendarClock } from 'lucide-react';
import { t } from '../../i18n/approvals.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { cn } from '../../ui/cn.ts';
import { useNow } from '../../ui/time-ago.tsx';

/** When a step that still waits is due. The server may know that it is overdue before this page's clock is read again. */
export function Due({ at, remindedAt = 0 }: { at: number | undefined; remindedAt?: number }) {
  const now = Math.max(useNow(), remindedAt);
  if (at === undefined) return null;
  return (
    <span
      className={cn('inline-flex items-center gap-1 text-xs', now >= at ? 'font-medium text-danger' : 'text-muted')}
    >
      <CalendarClock className="size-3.5" />
      {(now >= at ? t.overdue : t.due)({ time: dateAndTime(at) })}
    </span>
  );
}
