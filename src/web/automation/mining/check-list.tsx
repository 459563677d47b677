import { useState } from 'react';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/mining-filters.ts';
import { Input } from '../../ui/input.tsx';
import { ErrorText } from '../../ui/states.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { numberText } from './figures.ts';
import { useAnswer } from './use-analysis.ts';

const SHOWN = 50;
const WITHOUT_SEARCH = 8;

export function Tick({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean | undefined;
  onChange(isOn: boolean): void;
}) {
  return (
    <label className="flex min-w-0 flex-1 items-center gap-2 text-[13px] wrap-anywhere pointer-coarse:min-h-8">
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-accent"
        checked={isOn ?? false}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}

interface Props {
  label: string;
  chosen: string[];
  onChange(chosen: string[]): void;
}

interface ListProps extends Props {
  items: { id: string; name: string; count?: number }[];
  /** How many match, if that is more than `items`. */
  total: number;
  q: string;
  onSearch(q: string): void;
}

function CheckList({ label, chosen, onChange, items, total, q, onSearch }: ListProps) {
  return (
    <fieldset aria-label={label} className="flex min-w-0 flex-col gap-1.5">
      {(q || total > WITHOUT_SEARCH) && (
        <Input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={q}
          onChange={({ target }) => onSearch(target.value)}
        />
      )}
      <ul className="max-h-56 overflow-y-auto rounded-md border py-1">
        {items.map(({ id, name, count }) => (
          <li key={id} className="flex items-center gap-2 px-2 py-1">
            <Tick
              label={name}
              isOn={chosen.includes(id)}
              onChange={(isOn) => onChange(isOn ? [...chosen, id] : chosen.filter((other) => other !== id))}
            />
            {count !== undefined && <span className="text-xs text-muted tabular-nums">{numberText(count)}</span>}
          </li>
        ))}
        {(total === 0 || total > items.length) && (
          <li className="px-2 py-1 text-xs text-muted">{total === 0 ? common.noMatches : t.searchForMore}</li>
        )}
      </ul>
    </fieldset>
  );
}

export function ActivityList({ activities, ...props }: Props & { activities: ListProps['items'] }) {
  const [q, setQ] = useState('');
  const [first] = useState(props.chosen);
  const found = activities
    .filter(({ name }) => name.toLowerCase().includes(q.trim().toLowerCase()))
    .toSorted((a, b) => Number(first.includes(b.id)) - Number(first.includes(a.id)));
  return <CheckList {...props} items={found.slice(0, SHOWN)} total={found.length} q={q} onSearch={setQ} />;
}

/** The values of an attribute or, without a name, the resources. Each shows how many cases of the whole source have it. */
export function ValueList({ source, name, ...props }: Props & { source: string; name?: string }) {
  const [q, setQ] = useState('');
  const { data, error } = useAnswer('GET /api/mining/values', { source, name, q: useSettled(q, 200) });
  if (!data) return error ? <ErrorText error={error} /> : <p className="text-[13px] text-muted">{common.loading}</p>;
  const items = data.rows.map(({ value = '', cases }) => ({ id: value, name: value || t.none, count: cases }));
  return <CheckList {...props} items={items} total={data.total} q={q} onSearch={setQ} />;
}
