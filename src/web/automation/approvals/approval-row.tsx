import { Link } from '@tanstack/react-router';
import { BellRing } from 'lucide-react';
import type { Approval, PersonStep } from '../../../contract/automation/approvals.ts';
import { t } from '../../i18n/approvals.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { t as runs } from '../../i18n/runs.ts';
import { useHasTeam } from '../../platform/server.ts';
import { cn } from '../../ui/cn.ts';
import { useNameOf } from '../../ui/people.ts';
import { Due } from '../runs/index.ts';

const TONES = { plain: 'text-muted', good: 'text-good', warn: 'text-warn', danger: 'text-danger' };
const TONE_OF: Record<Approval['status'], keyof typeof TONES> = {
  running: 'plain',
  paused: 'warn',
  complete: 'good',
  failed: 'danger',
  cancelled: 'plain',
  rejected: 'danger',
  stopped: 'warn',
};

/** What the person answered, or else how the request stands. A step that simply waits for them needs no word. */
function markOf({ step, waiting, status }: Approval): [text: string, tone: keyof typeof TONES] | undefined {
  if (step?.answeredAt)
    return [step.choice ?? (step.isRefusal ? t.rejected : t.answered), step.isRefusal ? 'danger' : 'plain'];
  if ((step ? [step] : waiting).some(({ needsApprover }) => needsApprover)) return [t.needsApprover, 'warn'];
  return step ? undefined : [t[status], TONE_OF[status]];
}

export function ApprovalRow({ row }: { row: Approval }) {
  const { runId, title, requester, createdAt, step, waiting, refusals } = row;
  const [hasTeam, nameOfPerson] = [useHasTeam(), useNameOf()];
  const [mark, tone = 'plain'] = markOf(row) ?? [];
  const about = step
    ? [step.title, hasTeam && nameOfPerson(requester), dateAndTime(step.answeredAt ?? step.createdAt)]
    : [dateAndTime(createdAt)];
  const whose = ({ needsApprover, person }: PersonStep) =>
    needsApprover ? t.needsApprover : runs.waitsFor({ name: nameOfPerson(person) });
  return (
    <li>
      <Link
        to="/runs/$runId"
        params={{ runId }}
        className="flex flex-col gap-1 px-3 py-2.5 -outline-offset-2 hover:bg-hover"
      >
        <span className="flex items-start justify-between gap-3">
          <span className="line-clamp-2 font-medium wrap-anywhere">{title}</span>
          {mark && (
            <span className={cn('max-w-36 shrink-0 truncate rounded-full border px-2 py-px text-xs', TONES[tone])}>
              {mark}
            </span>
          )}
        </span>
        <span className="text-xs wrap-anywhere text-muted">{about.filter(Boolean).join(' · ')}</span>
        {step && !step.answeredAt && <Timing step={step} />}
        {step?.reason && <span className="line-clamp-2 text-[13px] wrap-anywhere">{step.reason}</span>}
        {(step?.answeredAt ? [] : refusals).map(({ requestId, person, reason }) => (
          <span key={requestId} className="line-clamp-3 text-[13px] wrap-anywhere">
            <span className="font-medium text-danger">{t.rejectedBy({ name: nameOfPerson(person) })}</span>
            {reason && ` · ${reason}`}
          </span>
        ))}
        {(step ? [] : waiting).map((each) => (
          <span key={each.requestId} className="flex flex-wrap items-center gap-x-3 text-[13px] wrap-anywhere">
            {[each.title, hasTeam && whose(each)].filter(Boolean).join(' · ')}
            <Timing step={each} />
          </span>
        ))}
      </Link>
    </li>
  );
}

function Timing({ step: { dueAt, remindedAt } }: { step: PersonStep }) {
  return (
    <span className="flex flex-wrap gap-x-3 empty:hidden">
      <Due at={dueAt} remindedAt={remindedAt} />
      {remindedAt && (
        <span title={dateAndTime(remindedAt)} className="inline-flex items-center gap-1 text-xs text-muted">
          <BellRing className="size-3.5" />
          {t.reminded}
        </span>
      )}
    </span>
  );
}
