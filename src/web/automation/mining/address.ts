import { textFields } from '../../platform/view.ts';

const TEXTS = ['source', 'show', 'case', 'q', 'order', 'attribute', 'metric', 'list', 'model'] as const;
const NUMBERS = ['page', 'activities', 'paths'] as const;

/** What the analysis shows, as its address says it. `show` is the tab. */
export type AnalysisView = { [Field in (typeof TEXTS)[number]]?: string } & {
  [Field in (typeof NUMBERS)[number]]?: number;
} & { filter?: unknown; endings?: string[] };

export function parseAnalysisView(search: Record<string, unknown>): AnalysisView {
  const numbers = NUMBERS.map((name) => [
    name,
    Number.isInteger(search[name]) ? Math.max(Number(search[name]), 0) : undefined,
  ]);
  return {
    ...textFields(search, TEXTS),
    ...Object.fromEntries(numbers),
    filter: search.filter,
    endings: Array.isArray(search.endings) ? search.endings.map(String) : undefined,
  };
}
