import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleStop,
  CircleX,
  Equal,
  Clock,
  Hand,
  LoaderCircle,
  type LucideIcon,
  Undo2,
} from 'lucide-react';
import type { Run, StepExecution } from '../../../contract/automation/runs.ts';
import { t } from '../../i18n/runs.ts';
import { cn } from '../../ui/cn.ts';

/** `returned`: it ended by sending the work back. */
export type Status =
  | Run['status']
  | StepExecution['status']
  | NonNullable<Run['outcome']>
  | 'pending'
  | 'returned'
  | 'untested'
  | 'unknown';

const MARKS: Record<Status, [LucideIcon, string]> = {
  pending: [CircleDashed, 'text-muted'],
  queued: [Clock, 'text-muted'],
  running: [LoaderCircle, 'animate-spin text-accent'],
  waiting: [Hand, 'text-warn'],
  paused: [CirclePause, 'text-warn'],
  halted: [CirclePause, 'text-muted'],
  complete: [CircleCheck, 'text-good'],
  returned: [Undo2, 'text-warn'],
  untested: [CircleHelp, 'text-warn'],
  unknown: [CircleHelp, 'text-muted'],
  rejected: [CircleX, 'text-danger'],
  stopped: [CircleStop, 'text-muted'],
  unchanged: [Equal, 'text-muted'],
  failed: [CircleAlert, 'text-danger'],
  skipped: [CircleMinus, 'text-muted'],
  cancelled: [Ban, 'text-muted'],
};

export function StatusIcon({ status, className }: { status: Status; className?: string }) {
  const [Icon, tone] = MARKS[status];
  return (
    <span role="img" aria-label={t[status]} title={t[status]} className="shrink-0">
      <Icon className={cn(tone, className)} />
    </span>
  );
}

export function RunStatusIcon({ run }: { run: Run }) {
  return (
    <StatusIcon
      status={run.status === 'running' && run.requestIds.length > 0 ? 'waiting' : (run.outcome ?? run.status)}
      className="size-3.5"
    />
  );
}
