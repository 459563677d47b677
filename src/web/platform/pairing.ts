import { toast } from 'sonner';
import { api } from './api.ts';

/** Logs in with the code of a scanned link, if the page was opened by one, and takes it out of the address. */
export async function acceptPairing(): Promise<void> {
  const token = /^#pair=(.+)/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, '', location.pathname);
  // The toaster is not there yet.
  await api('POST /api/login', { token }).catch((error: Error) => setTimeout(() => toast.error(error.message), 300));
}

// A tab that already shows the app does not load again for a link that differs only after the #.
addEventListener('hashchange', () => /^#(pair|join)=/.test(location.hash) && location.reload());
