import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { ChevronLeft, ChevronRight, Download } from 'lucide-react';
import type { InstanceSelection } from '../../../contract/automation/instances.ts';
import { ownTimeZone } from '../../i18n/format.ts';
import { t } from '../../i18n/instances.ts';
import { t as processes } from '../../i18n/processes.ts';
import { apiQuery, apiUrl, attempt } from '../../platform/api.ts';
import { downloadOrFail } from '../../platform/download.ts';
import { currentLanguage } from '../../platform/language.ts';
import { IconButton } from '../../ui/button.tsx';
import { ActionMenu } from '../../ui/menu.tsx';
import { NoRows, Section } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { InstanceFilters } from './instance-filters.tsx';
import { InstanceRows } from './instance-rows.tsx';
import { FILTERS, type ProcessView } from './instances-view.ts';

const PAGE_ROWS = 25;
/** An instance becomes overdue without any event. */
const REREAD_MS = 60_000;

/** The start of a day, or of one that many days later, where the person is. */
function midnight(day: string | undefined, daysLater = 0): number | undefined {
  const date = new Date(`${day}T00:00`);
  const time = date.setDate(date.getDate() + daysLater);
  return Number.isNaN(time) ? undefined : Math.max(time, 0);
}

/** The table of a process's instances. The address holds its filters, its order and its page. */
export function Instances({ id, name }: { id: string; name: string }) {
  const view: ProcessView = useSearch({ from: '/processes/$processId' });
  const navigate = useNavigate({ from: '/processes/$processId' });
  const change = (changes: ProcessView) =>
    void navigate({
      search: (old: ProcessView) => ({ ...old, page: undefined, ...changes }),
      replace: true,
      resetScroll: false,
    });
  const { show: _show, from, to, page: pageText, ...others } = view;
  const wanted = { ...(others as Partial<InstanceSelection>), id, since: midnight(from), until: midnight(to, 1) };
  const page = Math.max(Math.trunc(Number(pageText)) || 1, 1);
  const offset = (page - 1) * PAGE_ROWS;
  const query = useQuery({
    ...apiQuery('GET /api/process/instances', { ...wanted, offset, limit: PAGE_ROWS }),
    placeholderData: keepPreviousData,
    refetchInterval: REREAD_MS,
    staleTime: 0,
  });
  const { total = 0, columns = [] } = query.data ?? {};
  const isFiltered = FILTERS.some((filter) => view[filter]);
  const lastPage = Math.ceil(total / PAGE_ROWS);

  const exports = (['xlsx', 'csv'] as const).map((format) => ({
    label: t[format],
    icon: Download,
    run() {
      const options = { format, timeZone: ownTimeZone(), language: currentLanguage() };
      attempt(
        downloadOrFail(apiUrl('GET /api/process/instances/export', { ...wanted, ...options }), `${name}.${format}`),
      );
    },
  }));
  return (
    <Section
      title={processes.instances}
      action={total > 0 && <ActionMenu label={t.download} icon={Download} actions={exports} />}
    >
      {(total > 0 || isFiltered) && <InstanceFilters view={view} columns={columns} onChange={change} />}
      <Loaded query={query}>
        {(data) => {
          if (total === 0)
            return <NoRows>{isFiltered ? t.noMatch : data.hasAll ? processes.noInstances : t.noneOfYours}</NoRows>;
          const range = { first: Math.min(offset + 1, total), last: Math.min(offset + PAGE_ROWS, total), total };
          return (
            <>
              <InstanceRows page={data} view={view} onChange={change} />
              <div className="flex items-center gap-1 text-xs text-muted">
                <p className="min-w-0 flex-1">
                  {!data.hasAll && t.onlyYours}
                  {data.rows.some(({ isVisible }) => !isVisible) && t.whyHidden}
                </p>
                <output className="shrink-0 px-1 tabular-nums">{t.range(range)}</output>
                {(lastPage > 1 || page > 1) && (
                  <>
                    <IconButton
                      icon={ChevronLeft}
                      label={t.previousPage}
                      disabled={page === 1}
                      onClick={() => change({ page: String(Math.min(page - 1, lastPage)) })}
                    />
                    <IconButton
                      icon={ChevronRight}
                      label={t.nextPage}
                      disabled={page >= lastPage}
                      onClick={() => change({ page: String(page + 1) })}
                    />
                  </>
                )}
              </div>
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
