import { type ComponentProps, useEffect, useEffectEvent, useState } from 'react';
import type { FieldColumn } from '../../../contract/automation/instances.ts';
import { t } from '../../i18n/instances.ts';
import { useHasTeam } from '../../platform/server.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Input } from '../../ui/input.tsx';
import { useNameOf, usePeople } from '../../ui/people.ts';
import { useSettled } from '../../ui/use-settled.ts';
import { FILTERS, type ProcessView } from './instances-view.ts';

const STATES = ['running', 'overdue', 'paused', 'complete', 'rejected', 'stopped', 'failed', 'cancelled'] as const;
const TYPING_MS = 300;

interface Props {
  view: ProcessView;
  columns: FieldColumn[];
  onChange(changes: ProcessView): void;
}

export function InstanceFilters({ view, columns, onChange }: Props) {
  const [hasTeam, people, nameOf] = [useHasTeam(), usePeople(), useNameOf()];
  const bound = (name: keyof ProcessView) => ({
    value: view[name] ?? '',
    onChange: (value: string) => onChange({ [name]: value || undefined }),
  });
  const type = columns.find(({ key }) => key === view.field)?.type;
  const personChoice = (name: 'startedBy' | 'waitsFor', anyone: string) => (
    <Choice
      label={t[name]}
      choices={[
        { value: '', label: anyone },
        ...people.map(({ id }) => ({ value: id, label: t[`${name}Name`]({ name: nameOf(id) }) })),
      ]}
      {...bound(name)}
    />
  );
  return (
    <search className="flex flex-col gap-2 text-[13px]">
      <div className="flex flex-wrap items-center gap-2">
        {columns.length > 0 && (
          <Choice
            label={t.searchIn}
            value={view.field ?? ''}
            choices={[{ value: '', label: t.everyField }, ...columns.map(({ key, label }) => ({ value: key, label }))]}
            onChange={(field) => onChange({ field: field || undefined, q: undefined, min: undefined, max: undefined })}
          />
        )}
        {type === 'number' || type === 'date' ? (
          <div className="flex min-w-0 flex-1 basis-64 items-center gap-1.5">
            <TypedFilter type={type} step="any" aria-label={t.least} placeholder={t.least} {...bound('min')} />–
            <TypedFilter type={type} step="any" aria-label={t.most} placeholder={t.most} {...bound('max')} />
          </div>
        ) : (
          <TypedFilter
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            className="flex-1 basis-40"
            {...bound('q')}
          />
        )}
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Choice
          label={t.state}
          choices={[{ value: '', label: t.anyState }, ...STATES.map((value) => ({ value, label: t[value] }))]}
          {...bound('state')}
        />
        {hasTeam && personChoice('startedBy', t.anyStarter)}
        {hasTeam && personChoice('waitsFor', t.anyAssignee)}
        <div className="flex min-w-0 items-center gap-1.5">
          <span className="shrink-0 text-xs text-muted">{t.started}</span>
          <TypedFilter type="date" aria-label={t.firstDay} className="h-7" {...bound('from')} />–
          <TypedFilter type="date" aria-label={t.lastDay} className="h-7" {...bound('to')} />
        </div>
        {FILTERS.some((name) => view[name]) && (
          <Button
            size="small"
            variant="ghost"
            onClick={() => onChange(Object.fromEntries(FILTERS.map((name) => [name, undefined])))}
          >
            {t.clear}
          </Button>
        )}
      </div>
    </search>
  );
}

type TypedProps = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  value: string;
  onChange(value: string): void;
};

/** Takes effect when the typing pauses, and follows the address when that changes in another way. */
function TypedFilter({ value, onChange, ...props }: TypedProps) {
  const [{ typed, known }, setState] = useState({ typed: value, known: value });
  const settled = useSettled(typed, TYPING_MS);
  if (known !== value) setState({ typed: value === settled ? typed : value, known: value });
  const apply = useEffectEvent((text: string) => text !== value && onChange(text));
  useEffect(() => void apply(settled), [settled]);
  return <Input {...props} value={typed} onChange={({ target }) => setState({ typed: target.value, known })} />;
}
