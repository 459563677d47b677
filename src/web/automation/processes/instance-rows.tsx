import { Link } from '@tanstack/react-router';
import { ArrowDown, ArrowUp, Lock } from 'lucide-react';
import type { FieldColumn, InstancePage, InstanceRow } from '../../../contract/automation/instances.ts';
import { valueText } from '../../../contract/platform/forms.ts';
import { t as forecasts } from '../../i18n/forecast.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { t } from '../../i18n/instances.ts';
import { currentLanguage } from '../../platform/language.ts';
import { useHasTeam } from '../../platform/server.ts';
import { cn } from '../../ui/cn.ts';
import { useNameOf } from '../../ui/people.ts';
import { Table } from '../../ui/table.tsx';
import { StatusIcon } from '../runs/index.ts';
import { forecastText } from './forecast.tsx';
import type { ProcessView } from './instances-view.ts';

interface Props {
  page: InstancePage;
  view: ProcessView;
  onChange(changes: ProcessView): void;
}

export function InstanceRows({ page: { columns, rows }, view, onChange }: Props) {
  const hasTeam = useHasTeam();
  const { sort: sorted = 'started', order = 'descending' } = view;
  const hasDue = sorted === 'due' || rows.some(({ dueAt }) => dueAt);
  const hasForecast = rows.some(({ forecast }) => forecast);
  function heading(sort: string, label: string, isNumber = false) {
    const isAscending = sort === sorted && order === 'ascending';
    const Arrow = isAscending ? ArrowUp : ArrowDown;
    return (
      <th
        key={sort}
        aria-sort={sort === sorted ? (isAscending ? 'ascending' : 'descending') : undefined}
        className={isNumber ? 'text-right' : 'text-left'}
      >
        <button
          type="button"
          title={label}
          className="inline-flex items-center gap-1 rounded-sm hover:underline"
          onClick={() => onChange({ sort, order: isAscending ? 'descending' : 'ascending' })}
        >
          <span className="max-w-48 truncate">{label}</span>
          {sort === sorted && <Arrow className="size-3" />}
        </button>
      </th>
    );
  }
  const head = [
    heading('started', t.started),
    heading('state', t.state),
    hasTeam && heading('startedBy', t.startedBy),
    heading('step', t.step),
    hasTeam && heading('waitsFor', t.waitsFor),
    hasDue && heading('due', t.due),
    hasForecast && (
      <th key="forecast" className="text-left">
        {forecasts.forecast}
      </th>
    ),
    ...columns.map(({ key, label, type }) => heading(`field:${key}`, label, type === 'number')),
    heading('ended', t.ended),
  ];
  return (
    <Table head={head}>
      {rows.map((row) => (
        <Row key={row.id} row={row} columns={columns} hasDue={hasDue} hasForecast={hasForecast} />
      ))}
    </Table>
  );
}

function Row({
  row,
  columns,
  hasDue,
  hasForecast,
}: {
  row: InstanceRow;
  columns: FieldColumn[];
  hasDue: boolean;
  hasForecast: boolean;
}) {
  const { id, status, state, isVisible, createdAt, dueAt, endedAt } = row;
  const isOverdue = state === 'overdue';
  const [hasTeam, nameOf] = [useHasTeam(), useNameOf()];
  const textAt = (column: FieldColumn) => valueText(row.values[column.key], currentLanguage(), column);
  return (
    <tr className={cn(isVisible && 'relative hover:bg-panel')}>
      <td>
        {isVisible ? (
          <Link to="/runs/$runId" params={{ runId: id }} className="text-accent after:absolute after:inset-0">
            {dateAndTime(createdAt)}
          </Link>
        ) : (
          dateAndTime(createdAt)
        )}
        {/* On a phone the columns that tell one row from another are out of sight. */}
        <span aria-hidden className="block max-w-40 truncate text-xs text-muted sm:hidden">
          {columns.slice(0, 2).map(textAt).filter(Boolean).join(' · ').slice(0, 200)}
        </span>
      </td>
      <td>
        <span className={cn('flex items-center gap-1.5', isOverdue && 'text-danger')}>
          <span aria-hidden className="flex">
            <StatusIcon
              status={status === 'running' ? 'queued' : state === 'overdue' ? status : state}
              className={cn(isOverdue && 'text-danger')}
            />
          </span>
          {t[state]}
        </span>
      </td>
      {hasTeam && <TextCell text={row.startedBy ? nameOf(row.startedBy) : ''} />}
      <TextCell text={row.steps.join(', ')} />
      {hasTeam && <TextCell text={row.waitsFor.map(nameOf).join(', ')} />}
      {hasDue && <td className={cn(isOverdue && 'text-danger')}>{dueAt && dateAndTime(dueAt)}</td>}
      {hasForecast && <TextCell text={status === 'running' ? forecastText(row.forecast) : ''} />}
      {isVisible
        ? columns.map((column) => (
            <TextCell key={column.key} text={textAt(column)} isNumber={column.type === 'number'} />
          ))
        : columns.length > 0 && (
            <td colSpan={columns.length}>
              <span className="flex items-center gap-1.5 text-muted">
                <Lock className="size-3.5" />
                {t.hidden}
              </span>
            </td>
          )}
      <td>{endedAt && dateAndTime(endedAt)}</td>
    </tr>
  );
}

function TextCell({ text, isNumber }: { text: string; isNumber?: boolean }) {
  return <td className={isNumber ? 'text-right' : 'max-w-56 truncate'}>{text.slice(0, 200)}</td>;
}
