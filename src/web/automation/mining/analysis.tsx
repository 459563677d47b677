import type { UseQueryResult } from '@tanstack/react-query';
import { ChartGantt, ListFilter } from 'lucide-react';
import { t as cases } from '../../i18n/mining-cases.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t } from '../../i18n/mining.ts';
import type { ApiError } from '../../platform/api.ts';
import { Segments } from '../../ui/segments.tsx';
import { Empty, Failed, Loaded } from '../../ui/states.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { numberText, timeOrDash } from './figures.ts';
import { FilterBar } from './filter-bar.tsx';
import { Approvals } from './offers.tsx';
import { OpenCases } from './open-cases.tsx';
import { TABS } from './tabs.tsx';
import { type TabProps, useAnalysis } from './use-analysis.ts';

interface Props {
  query: UseQueryResult<TabProps['mined']>;
  choices: TabProps['choices'];
  chooseEndings?(): void;
}

/** The filters, the figures of the cases that pass them, and the tabs. */
export function Analysis({ query, choices, chooseEndings }: Props) {
  const { view, scope, change } = useAnalysis();
  const mined = query.data;
  const bar = <FilterBar choices={choices} mined={mined} isBusy={query.isPlaceholderData} />;
  if (query.error && (query.error as ApiError).status === 400 && view.filter !== undefined)
    return (
      <>
        {bar}
        <Failed error={query.error} label={filters.clear} retry={() => change({ filter: undefined })} />
      </>
    );
  if (!mined) return <Loaded query={query}>{() => null}</Loaded>;
  if (mined.allCases === 0)
    return mined.approvals.length > 0 ? (
      <Approvals approvals={mined.approvals} />
    ) : (
      <Empty icon={ChartGantt} title={t.nothing} text={t.nothingText} />
    );

  const tiles = [
    ...(['cases', 'events', 'activities', 'variants'] as const).map((name) => [t[name], numberText(mined[name])]),
    ...(mined.timing === 'none' ? [] : [[t.leadTime, timeOrDash(mined.leadTime?.median)]]),
  ];
  const props = { scope, mined, choices };
  const tabs = TABS.filter(({ fits }) => fits?.(props) ?? true);
  const { id, View } = tabs.find((tab) => tab.id === view.show) ?? TABS[0];
  return (
    <>
      <div className="-mb-3 flex flex-col gap-3 [&>dl>div]:basis-24">
        {bar}
        <Tiles tiles={tiles} />
        <OpenCases mined={mined} choices={choices} chooseEndings={chooseEndings} />
        <Segments
          label={cases.views}
          value={id}
          choices={tabs.map((tab) => ({ value: tab.id, label: tab.label() }))}
          onChange={(show) => change({ show, case: undefined, q: undefined, order: undefined })}
        />
      </div>
      {mined.cases > 0 ? <View {...props} /> : <Empty icon={ListFilter} title={filters.noneLeft} />}
    </>
  );
}
