import { useRouter } from '@tanstack/react-router';
import { useEffect } from 'react';
import { toast } from 'sonner';
import { textOfNotice } from '../../../contract/admin/notice-text.ts';
import { isOnScreen } from '../../conversations/sessions/index.ts';
import { t } from '../../i18n/common.ts';
import { BASE_PATH, ROOT_PATH, SERVER_ID } from '../../platform/address.ts';
import { api } from '../../platform/api.ts';
import { frames } from '../../platform/connection.ts';
import { currentLanguage, language } from '../../platform/language.ts';
import { isResultOf } from '../../workbench/workspaces/index.ts';

/** Someone who has touched the page this recently is taken to be at it. */
const PRESENT_MS = 60_000;

let lastInputAt = 0;
for (const type of ['pointerdown', 'pointermove', 'keydown'])
  addEventListener(type, () => (lastInputAt = Date.now()), { capture: true, passive: true });

language.store.subscribe(() => void import('./push.ts').then(({ tellLanguage }) => tellLanguage()).catch(() => {}));

/** Tells of what happens in conversations and runs that are out of view. */
export function useNotices(): void {
  const router = useRouter();
  useEffect(
    () =>
      frames.listen((frame) => {
        // Another server's own other servers are not this browser's.
        if (frame.type !== 'notice' || (SERVER_ID && frame.notice.serverId)) return;
        const { id, kind, sessionId, runId, scheduleId, serverId } = frame.notice;
        if (!document.hidden && Date.now() - lastInputAt < PRESENT_MS)
          api('POST /api/push/seen', { id }).catch(() => {});

        const { pathname } = router.state.location;
        const isInView = runId ? pathname === `/runs/${runId}` : isOnScreen(sessionId);
        // Home shows every request, but of failures only those of conversations.
        const showsAtHome = kind === 'needs_you' || (kind === 'failed' && !runId && !scheduleId);
        if (isInView || (pathname === '/' && showsAtHome)) return;
        // A result shows how it stands and what its agents ask, but not a run's own requests.
        if (isResultOf(pathname, frame.notice) && !(runId && kind === 'needs_you')) return;
        const { title, body, address } = textOfNotice(frame.notice, currentLanguage());
        const onClick = () =>
          serverId ? location.assign(ROOT_PATH + address) : router.history.push(BASE_PATH + address);
        // At the top it would cover the list's first row, which is the most urgent.
        const position = pathname === '/approvals' ? 'bottom-center' : undefined;
        toast(title, { id: address, position, description: body, duration: 8000, action: { label: t.open, onClick } });
      }),
    [router],
  );
}
