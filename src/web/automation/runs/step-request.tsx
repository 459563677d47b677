import { Forward, Hourglass, UserCheck } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import { t as approvals } from '../../i18n/approvals.ts';
import { t as people } from '../../i18n/people.ts';
import { t } from '../../i18n/runs.ts';
import { api } from '../../platform/api.ts';
import { useHasTeam } from '../../platform/server.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useNameOf, usePeople } from '../../ui/people.ts';
import { Due } from './due.tsx';
import { RunSlots, type StepToPassOn } from './slots.ts';

/** The frame of a step that waits for a person. Their first touch is when their work on it begins. */
export function StepRequest({
  requestId,
  title,
  origin,
  canPassOn,
  requester,
  detail,
  children,
}: {
  requestId: string;
  canPassOn?: boolean;
  requester?: string;
  title: string;
  /** Shows below the title. */
  detail?: ReactNode;
  origin?: ReactNode;
  children: ReactNode;
}) {
  const wasTouched = useRef(false);
  function touch() {
    if (!wasTouched.current) api('POST /api/inbox/open', { requestId }).catch(() => (wasTouched.current = false));
    wasTouched.current = true;
  }
  return (
    <section
      aria-label={title}
      className="shrink-0 animate-appear overflow-hidden rounded-lg border border-warn/45 bg-card shadow-sm"
      onPointerDown={touch}
      onFocus={touch}
    >
      <header className="border-b bg-warn/6 px-3 py-2 text-[13px]">
        {origin}
        <div className="flex items-center gap-2">
          <UserCheck className="text-warn" />
          <h3 className="min-w-0 flex-1 font-semibold wrap-anywhere">{title}</h3>
          {canPassOn && <PassOn requestId={requestId} requester={requester} />}
        </div>
        <div className="pl-6 empty:hidden">{detail}</div>
      </header>
      {children}
    </section>
  );
}

/** Whether it is an approval that lies with whoever made the request, while someone else could give it. */
export function useNeedsApprover({ requester, assignee }: InboxRequest): boolean {
  const [hasTeam, all] = [useHasTeam(), usePeople()];
  const hasOthers = all.some(({ id, role, state }) => id !== requester && role !== 'viewer' && state !== 'removed');
  return hasTeam && requester !== undefined && requester === assignee && (hasOthers || all.length === 0);
}

export function OthersStep({ request, mayPassOn }: { request: InboxRequest; mayPassOn: boolean }) {
  const { toolName, assignee, dueAt } = request;
  const [nameOfPerson, needsApprover] = [useNameOf(), useNeedsApprover(request)];
  const waitsFor = assignee ? t.waitsFor({ name: nameOfPerson(assignee) }) : people.waits;
  return (
    <Notice icon={Hourglass} actions={assignee && mayPassOn && <PassOn {...request} />}>
      <p>
        <b className="font-medium">{toolName}</b> · {needsApprover ? approvals.needsApprover : waitsFor}
      </p>
      <Due at={dueAt} />
    </Notice>
  );
}

function PassOn(step: StepToPassOn) {
  return (
    useHasTeam() && (
      <Button size="small" variant="ghost" className="-my-1" onClick={() => RunSlots.openPassOn(step)}>
        <Forward className="size-3.5" />
        {people.passOn}
      </Button>
    )
  );
}
