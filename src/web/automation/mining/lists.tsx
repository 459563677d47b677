import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type MouseEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { PAGE_ROWS } from '../../../contract/automation/mining-views.ts';
import { t as common } from '../../i18n/common.ts';
import { percent } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-cases.ts';
import { IconButton } from '../../ui/button.tsx';
import { Input } from '../../ui/input.tsx';
import { NoRows } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { numberText } from './figures.ts';
import { useAnalysis } from './use-analysis.ts';

/** A cell's text that filters or opens something. */
export const CELL_BUTTON = 'block max-w-64 truncate text-left text-accent hover:underline';

/** Where the page that the address names begins. */
export const useOffset = () => Math.max((useAnalysis().view.page ?? 1) - 1, 0) * PAGE_ROWS;

export function Pager({ total }: { total: number }) {
  const [{ change }, offset] = [useAnalysis(), useOffset()];
  if (total <= PAGE_ROWS && offset === 0) return null;
  const [page, last] = [offset / PAGE_ROWS + 1, Math.min(offset + PAGE_ROWS, total)];
  const turnTo = (next: number) => (event: MouseEvent) => {
    change({ page: next });
    event.currentTarget.closest('section')?.scrollIntoView();
  };
  return (
    <nav aria-label={t.pages} className="flex items-center justify-end gap-1 text-xs text-muted tabular-nums">
      {offset < total && t.rows({ first: offset + 1, last, total })}
      <IconButton
        icon={ChevronLeft}
        label={t.previous}
        disabled={page === 1}
        onClick={turnTo(Math.min(page - 1, Math.ceil(total / PAGE_ROWS)))}
      />
      <IconButton icon={ChevronRight} label={t.next} disabled={last >= total} onClick={turnTo(page + 1)} />
    </nav>
  );
}

interface PagedProps<Row> {
  query: UseQueryResult<{ total: number; rows: Row[] }>;
  empty?: string;
  children(rows: Row[]): ReactNode;
}

export function Paged<Row>({ query, empty = common.noMatches, children }: PagedProps<Row>) {
  return (
    <Loaded query={query}>
      {({ total, rows }) => (
        <>
          {rows.length > 0 ? children(rows) : <NoRows>{empty}</NoRows>}
          <Pager total={total} />
        </>
      )}
    </Loaded>
  );
}

/** A control's value, which goes into the address once it has stopped changing. */
export function useDraft<Value>(value: Value, save: (value: Value) => void): [Value, (value: Value) => void] {
  const [draft, setDraft] = useState<{ value: Value }>();
  const settled = useSettled(draft, 200);
  const saveSettled = useEffectEvent(save);
  useEffect(() => settled && saveSettled(settled.value), [settled]);
  const [seen, setSeen] = useState(value);
  if (seen !== value) {
    setSeen(value);
    if (draft === settled) setDraft(undefined);
  }
  return [draft ? draft.value : value, (next) => setDraft({ value: next })];
}

export function SearchField({ label }: { label: string }) {
  const { view, change } = useAnalysis();
  const [q, setQ] = useDraft(view.q ?? '', (text) => change({ q: text || undefined }, true));
  return (
    <Input
      type="search"
      className="max-w-sm"
      aria-label={label}
      placeholder={label}
      value={q}
      onChange={({ target }) => setQ(target.value)}
    />
  );
}

/** A count, and its share of a whole as a bar. */
export function Share({ count, of, text = numberText(count) }: { count: number; of: number; text?: string }) {
  return (
    <span className="flex items-center justify-end gap-2">
      <span className="h-1.5 w-20 rounded-full bg-hover max-sm:hidden">
        <span
          className="block h-full min-w-0.5 rounded-full bg-accent"
          style={{ width: `${Math.min(count / of, 1) * 100}%` }}
        />
      </span>
      <span className="min-w-9 text-right text-xs text-muted">
        {count / of < 0.005 ? `<${percent(0.01)}` : percent(count / of)}
      </span>
      <span className="min-w-12 text-right">{text}</span>
    </span>
  );
}
