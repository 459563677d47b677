import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ColumnRole, Columns, LogOptions } from '../../../contract/automation/log-reading.ts';
import { TablePreview } from '../../content/tables/index.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/log-reading.ts';
import { api } from '../../platform/api.ts';
import { Button } from '../../ui/button.tsx';
import { ChoiceField } from '../../ui/choice.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded, Spinner } from '../../ui/states.tsx';
import { periodText } from './reading-note.tsx';

const ROLES = ['case', 'activity', 'start', 'startClock', 'time', 'clock', 'resource', 'lifecycle'] as const;

interface Props {
  id: string;
  onChosen(): Promise<unknown>;
  /** Absent while the log cannot be read as it is. */
  onCancel?(): void;
}

/** Shows how a log is read, and tries each change on the whole file before it is kept. */
export function ColumnsForm({ id, onChosen, onCancel }: Props) {
  const [tried, setTried] = useState<LogOptions>();
  const query = useQuery({
    queryKey: ['log columns', id, tried],
    queryFn: () => (tried ? api('POST /api/mining/preview', { id, ...tried }) : api('GET /api/mining/columns', { id })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(columns) => {
        const { chosen, given, preview, reading } = columns;
        const options = tried ?? given;
        const actions = (
          <>
            {query.isFetching && <Spinner className="self-center" />}
            {onCancel && <Button onClick={onCancel}>{common.cancel}</Button>}
            <Button type="submit" variant="primary" disabled={!reading || query.isFetching}>
              {t.read}
            </Button>
          </>
        );
        return (
          <Form
            className="max-w-3xl gap-4"
            actions={actions}
            onSubmit={() => api('POST /api/mining/columns', { id, ...chosen }).then(onChosen)}
          >
            {columns.names.length > 0 && <RoleFields columns={columns} options={options} onChange={setTried} />}
            <TablePreview
              preview={{ ...preview, fault: preview.fault?.replace(/ ?[(（]--[^)）]*[)）]/, '') }}
              answers={options}
              uses={usesOf(columns)}
              // Another sheet or encoding has other headings.
              onAnswers={(answers) =>
                setTried(
                  answers.sheet === options.sheet && answers.encoding === options.encoding
                    ? answers
                    : { sheet: answers.sheet, encoding: answers.encoding },
                )
              }
            />
            {reading && <p className="text-[13px] text-muted">{periodText(reading)}</p>}
          </Form>
        );
      }}
    </Loaded>
  );
}

function usesOf({ chosen, reading }: Columns): Record<string, string> {
  const uses = reading?.columns ?? ROLES.flatMap((use) => (chosen[use] ? { name: chosen[use], use } : []));
  const byName = Map.groupBy(uses, ({ name }) => name);
  return Object.fromEntries([...byName].map(([name, own]) => [name, own.map(({ use }) => t[use]).join(', ')]));
}

function RoleFields({
  columns,
  options,
  onChange,
}: {
  columns: Columns;
  options: LogOptions;
  onChange(options: LogOptions): void;
}) {
  const { names, chosen, preview } = columns;
  const hasClocks = preview.columns.some(({ kind }) => kind === 'time');
  const isShown = (role: ColumnRole) =>
    role === 'clock' ? chosen.time && hasClocks : role === 'startClock' ? chosen.start && hasClocks : true;
  /** The column leaves the role that it had, and a new date looks for its own time of day. */
  function choose(role: ColumnRole, name: string) {
    const isTime = (each: ColumnRole) => each === 'time' || each === 'start';
    const left = ROLES.filter((other) => options[other] === name && !(isTime(role) && isTime(other) && hasClocks));
    const clock = role === 'time' ? 'clock' : role === 'start' ? 'startClock' : role;
    onChange({
      ...options,
      ...Object.fromEntries([...left, clock].map((other) => [other, undefined])),
      [role]: name || null,
    });
  }
  return (
    <>
      <p className="text-[13px] text-muted">{t.explanation}</p>
      <div className="flex flex-wrap gap-3">
        {ROLES.filter(isShown).map((role) => (
          <ChoiceField
            key={role}
            label={t[role]}
            value={chosen[role] ?? ''}
            choices={[
              { value: '', label: role === 'case' || role === 'activity' ? t.choose : t.none },
              ...names.map((value) => ({ value, label: value })),
            ]}
            onChange={(name) => choose(role, name)}
          />
        ))}
      </div>
    </>
  );
}
