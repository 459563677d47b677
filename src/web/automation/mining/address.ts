import { textFields } from '../../platform/view.ts';

const TEXTS = ['source', 'show', 'case', 'q', 'order', 'attribute', 'metric', 'list', 'model', 'basis'] as const;
const NUMBERS = ['page', 'activities', 'paths', 'path'] as const;

/** What the analysis shows, as its address says it. `show` is the tab. */
export type AnalysisView = { [Field in (typeof TEXTS)[number]]?: string } & {
  [Field in (typeof NUMBERS)[number]]?: number;
} & { filter?: unknown; byHand?: unknown };

export function parseAnalysisView(search: Record<string, unknown>): AnalysisView {
  const numbers = NUMBERS.map((name) => [
    name,
    Number.isInteger(search[name]) ? Math.max(Number(search[name]), 0) : undefined,
  ]);
  return {
    ...textFields(search, TEXTS),
    ...Object.fromEntries(numbers),
    filter: search.filter,
    byHand: search.byHand,
  };
}
