import { ListFilter, X } from 'lucide-react';
import type { Choices } from '../../../contract/automation/mining-views.ts';
import type { Mined } from '../../../contract/automation/mining.ts';
import { percent } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-filters.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { Spinner } from '../../ui/states.tsx';
import { FilterDialog } from './filter-dialog.tsx';
import { filterText } from './filter-text.ts';
import { useAnalysis } from './use-analysis.ts';

/** The filters as chips, each of which can be changed or removed. */
export function FilterBar({ choices, mined, isBusy }: { choices?: Choices; mined?: Mined; isBusy: boolean }) {
  const {
    view,
    scope: { source },
    filters,
    setFilters,
    addFilter,
  } = useAnalysis();
  const ask = (index?: number) =>
    choices &&
    openDialog(
      <FilterDialog
        source={source}
        choices={choices}
        filter={filters[index ?? -1]}
        onDone={(filter) => (index === undefined ? addFilter(filter) : setFilters(filters.with(index, filter)))}
      />,
    );
  return (
    <section aria-label={t.filters} className="flex flex-wrap items-center gap-1.5">
      <Button size="small" disabled={!choices} onClick={() => ask()}>
        <ListFilter className="size-3.5" />
        {t.add}
      </Button>
      {filters.map((filter, index) => {
        const name = filterText(filter, source, choices);
        return (
          <span
            key={index}
            className="flex max-w-full items-center rounded-md border border-accent/30 bg-accent/8 pr-0.5 text-xs"
          >
            <button
              type="button"
              title={name}
              className="h-6.5 max-w-80 min-w-0 truncate pr-1 pl-2"
              onClick={() => ask(index)}
            >
              {name}
            </button>
            <IconButton
              small
              icon={X}
              label={t.remove({ name })}
              onClick={() => setFilters(filters.toSpliced(index, 1))}
            />
          </span>
        );
      })}
      {view.filter !== undefined && (
        <Button size="small" variant="ghost" onClick={() => setFilters([])}>
          {t.clear}
        </Button>
      )}
      <output className="ml-auto flex items-center gap-2 text-xs text-muted tabular-nums">
        {isBusy && <Spinner />}
        {mined &&
          filters.length > 0 &&
          `${t.shown({ count: mined.cases, all: mined.allCases })} · ${percent(mined.cases / mined.allCases || 0)}`}
      </output>
    </section>
  );
}
