import { textFields } from '../../platform/view.ts';

export const FILTERS = ['state', 'from', 'to', 'startedBy', 'waitsFor', 'q', 'field', 'min', 'max'] as const;
const FIELDS = ['show', ...FILTERS, 'sort', 'order', 'page'] as const;

/** What a process's page shows, as its address says it. `from` and `to` are days, and both count. */
export type ProcessView = { [Field in (typeof FIELDS)[number]]?: string };

export const parseProcessView = (search: Record<string, unknown>): ProcessView => textFields(search, FIELDS);
