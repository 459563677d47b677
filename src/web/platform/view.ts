import { useNavigate, useSearch } from '@tanstack/react-router';

export const TABS = ['terminal', 'files', 'git', 'team'] as const;
export type Tab = (typeof TABS)[number];

const TEXT_FIELDS = [
  'shell',
  'file',
  'pane',
  'commit',
  'turn',
  'change',
  'of',
  'at',
  'call',
  'q',
  'team',
  'doc',
  'show',
] as const;

/** What a project's page shows, as its address says it. Without a tab it is the chat. */
export type View = { tab?: Tab; line?: number } & { [Field in (typeof TEXT_FIELDS)[number]]?: string };

/** The router reads a text such as "404" as a number. */
export function textFields(search: Record<string, unknown>, fields: readonly string[]) {
  return Object.fromEntries(
    fields.map((name) => [name, search[name] === undefined ? undefined : String(search[name])]),
  );
}

export function parseView(search: Record<string, unknown>): View {
  const line = Number.isInteger(search.line) ? Number(search.line) : undefined;
  return { ...textFields(search, TEXT_FIELDS), tab: TABS.find((tab) => tab === search.tab), line };
}

export function useView(): [View, (changes: View) => Promise<void>] {
  const navigate = useNavigate();
  const view: View = useSearch({ strict: false });
  return [view, (changes) => navigate({ to: '.', search: (old: View) => ({ ...old, ...changes }) })];
}
