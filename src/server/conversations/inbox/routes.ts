import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import { OK, type Router } from '../../platform/router.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Inbox } from './inbox.ts';

export function inboxRoutes(
  route: Router,
  inbox: Inbox,
  mayAnswer: (actor: Actor, request: InboxRequest) => Promise<boolean>,
): void {
  route('GET /api/inbox', async ({ runs }, { actor }) => {
    const unassigned = inbox.waiting({ assignee: null, ...(!runs && { runId: null }) });
    const waiting = [...unassigned, ...(runs ? inbox.waiting({ assignee: actor }) : [])];
    const isOwn = await Promise.all(waiting.map((request) => mayAnswer(actor, request)));
    return waiting.filter((_request, index) => isOwn[index]).toSorted((a, b) => a.createdAt - b.createdAt);
  });
  route('POST /api/inbox/open', ({ requestId }) => {
    inbox.open(requestId);
    return OK;
  });
  route('POST /api/inbox/answer', ({ requestId, ...answer }, { actor }) => {
    inbox.answer(requestId, answer, actor);
    return OK;
  });
}
