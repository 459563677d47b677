import { send } from './api.ts';

/** Saves what the server sends, under the name that it gives, and stays on this page. */
export function download(href: string): void {
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}

/** For a file that the server may refuse to make, since a plain link would hide the reason. */
export async function downloadOrFail(url: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await send(url)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
