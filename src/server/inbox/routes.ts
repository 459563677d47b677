import { OK, type Router } from '../platform/router.ts';
import type { Inbox } from './inbox.ts';

export function inboxRoutes(route: Router, inbox: Inbox): void {
  route('GET /api/inbox', () => inbox.waiting());
  route('POST /api/inbox/open', ({ requestId }) => {
    inbox.open(requestId);
    return OK;
  });
  route('POST /api/inbox/answer', ({ requestId, ...answer }, { actor }) => {
    inbox.answer(requestId, answer, actor);
    return OK;
  });
}
