import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Plus, SearchX, Stamp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { t } from '../../i18n/approvals.ts';
import { t as common } from '../../i18n/common.ts';
import { t as shell } from '../../i18n/shell.ts';
import { apiQuery } from '../../platform/api.ts';
import { can } from '../../platform/role.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/input.tsx';
import { Page, Rows } from '../../ui/page.tsx';
import { Segments } from '../../ui/segments.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { ApprovalRow } from './approval-row.tsx';
import { useApprovalCount } from './count.ts';

const PAGE_ROWS = 25;
const PAUSE_MS = 200;
const NONE = { todo: 'noTodo', asked: 'noAsked', done: 'noDone' } as const;
const LISTS = Object.keys(NONE) as (keyof typeof NONE)[];

/** One person's approvals: what waits for them, what they asked for, and what they have answered. */
export function ApprovalsPage() {
  const view = useSearch({ from: '/approvals' });
  const navigate = useNavigate();
  const [show, page] = [LISTS.find((list) => list === view.show) ?? 'todo', view.page ?? 1];
  const [typed, setTyped] = useState(view.q ?? '');
  const q = useSettled(typed, PAUSE_MS);
  const query = useQuery({
    ...apiQuery('GET /api/approvals', { show, q, page, limit: PAGE_ROWS }),
    staleTime: 0,
    placeholderData: keepPreviousData,
  });
  const count = useApprovalCount();
  const go = (changes: typeof view, replace = false) =>
    void navigate({ to: '/approvals', search: { ...view, page: undefined, ...changes }, replace });
  // The last row of the last page may have been answered meanwhile.
  const isPastTheEnd = page > 1 && query.data?.rows.length === 0 && !query.isPlaceholderData;
  useEffect(() => {
    if (isPastTheEnd) go({}, true);
  });

  const lists = LISTS.map((value) => ({
    value,
    label: value === 'todo' && count > 0 ? `${t.todo} · ${count}` : t[value],
  }));
  return (
    <Page>
      <div className="flex flex-1 flex-col gap-3">
        <div className="flex flex-wrap items-center justify-between gap-2">
          <Segments label={shell.approvals} value={show} choices={lists} onChange={(list) => go({ show: list })} />
          {can('member') && (
            <Button asChild size="small">
              <Link to="/runs" search={{ show: 'processes' }}>
                <Plus className="size-3.5" />
                {t.newRequest}
              </Link>
            </Button>
          )}
        </div>
        <Input
          type="search"
          aria-label={t.find}
          placeholder={t.find}
          maxLength={200}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            go({ q: target.value || undefined }, true);
          }}
        />
        <Loaded query={query}>
          {({ rows, total }) =>
            total === 0 ? (
              <Empty icon={q ? SearchX : Stamp} title={q ? common.noMatches : t[NONE[show]]} />
            ) : (
              <>
                <Rows>
                  {rows.map((row) => (
                    <ApprovalRow key={row.step?.requestId ?? row.runId} row={row} />
                  ))}
                </Rows>
                {total > PAGE_ROWS && (
                  <div className="flex items-center justify-end gap-2">
                    <output className="mr-auto text-xs text-muted">
                      {t.range({ first: (page - 1) * PAGE_ROWS + 1, last: Math.min(page * PAGE_ROWS, total), total })}
                    </output>
                    <Button size="small" disabled={page === 1} onClick={() => go({ page: page - 1 })}>
                      {t.previous}
                    </Button>
                    <Button size="small" disabled={page * PAGE_ROWS >= total} onClick={() => go({ page: page + 1 })}>
                      {t.next}
                    </Button>
                  </div>
                )}
              </>
            )
          }
        </Loaded>
      </div>
    </Page>
  );
}
