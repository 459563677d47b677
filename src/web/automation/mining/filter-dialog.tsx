import { useState } from 'react';
import { ACTIVITY_RULES, type Filter, PERIOD_RULES } from '../../../contract/automation/mining-filter.ts';
import type { Choices } from '../../../contract/automation/mining-views.ts';
import { t } from '../../i18n/mining-filters.ts';
import { ChoiceField } from '../../ui/choice.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Segments } from '../../ui/segments.tsx';
import { ActivityList, Tick, ValueList } from './check-list.tsx';
import { filterText } from './filter-text.ts';
import { DayRange, DurationRange, NumberRange } from './range-fields.tsx';

interface Props {
  source: string;
  choices: Choices;
  /** The one to change. */
  filter?: Filter;
  onDone(filter: Filter): void;
}

const ofAttribute = ({ name, kind }: Choices['attributes'][number]): Filter => ({
  by: 'attribute',
  name,
  values: kind === 'text' ? [] : undefined,
});

/** A new filter of each kind that can be made here. Variants and hand-overs are chosen in their own lists. */
function blanksOf({ activities, attributes, hasResources, period }: Choices) {
  const [from = '', to = from] = activities.map(({ id }) => id);
  const blanks = [
    { by: 'activity', rule: 'has', values: [] },
    { by: 'edge', from, to },
    period && { by: 'time', rule: 'active', min: period[0], max: period[1] },
    period && { by: 'duration' },
    attributes[0] && ofAttribute(attributes[0]),
    hasResources ? { by: 'resource', values: [] } : undefined,
    { by: 'open' },
  ] satisfies (Filter | undefined)[];
  return blanks.filter((blank) => blank !== undefined) as [Filter, ...Filter[]];
}

function check(filter: Filter): void {
  if ('values' in filter && filter.values) {
    if (filter.values.length === 0) throw new Error(t.chooseOne);
  } else if (filter.by === 'time' || filter.by === 'duration' || filter.by === 'attribute') {
    if (filter.min === undefined && filter.max === undefined) throw new Error(t.fillOne);
    if ((filter.min ?? -Infinity) > (filter.max ?? Infinity)) throw new Error(t.backwards);
  }
}

export function FilterDialog({ filter: given, ...props }: Props) {
  const blanks = blanksOf(props.choices);
  const [filter, setFilter] = useState(given ?? blanks[0]);
  async function submit() {
    check(filter);
    props.onDone(filter);
  }
  return (
    <FormDialog title={t.title} action={t.apply} className="max-w-lg" onSubmit={submit}>
      {!given && (
        <Segments
          label={t.by}
          value={filter.by}
          choices={blanks.map(({ by }) => ({ value: by, label: String(Reflect.get(t, by)) }))}
          onChange={(by) => setFilter(blanks.find((blank) => blank.by === by) ?? filter)}
        />
      )}
      <Fields key={filter.by} {...props} filter={filter} onDone={setFilter} />
      <Tick label={t.inverts} isOn={filter.not} onChange={(not) => setFilter({ ...filter, not: not || undefined })} />
    </FormDialog>
  );
}

function Fields({ source, choices, filter, onDone: set }: Required<Props>) {
  const change = (changes: object) => set({ ...filter, ...changes });
  const rules = (all: typeof ACTIVITY_RULES | typeof PERIOD_RULES, rule: string) => (
    <ChoiceField
      label={t.rule}
      value={rule}
      choices={all.map((value) => ({ value, label: t[value] }))}
      onChange={(next) => change({ rule: next })}
    />
  );
  const setValues = (values: string[]) => change({ values });
  switch (filter.by) {
    case 'activity':
      return (
        <>
          {rules(ACTIVITY_RULES, filter.rule)}
          <ActivityList
            label={t.activity}
            activities={choices.activities}
            chosen={filter.values}
            onChange={setValues}
          />
        </>
      );
    case 'edge': {
      const activities = choices.activities.map(({ id, name }) => ({ value: id, label: name }));
      return (
        <>
          <div className="flex gap-3">
            <ChoiceField
              label={t.first}
              value={filter.from}
              choices={activities}
              onChange={(from) => change({ from })}
            />
            <ChoiceField label={t.next} value={filter.to} choices={activities} onChange={(to) => change({ to })} />
          </div>
          <Tick
            label={t.eventually}
            isOn={filter.eventually}
            onChange={(isOn) => change({ eventually: isOn || undefined })}
          />
        </>
      );
    }
    case 'time':
      return (
        <>
          {rules(PERIOD_RULES, filter.rule)}
          <DayRange source={source} range={filter} onChange={change} />
        </>
      );
    case 'duration':
      return <DurationRange range={filter} onChange={change} />;
    case 'attribute': {
      const named = (name: string) =>
        choices.attributes.find((each) => each.name === name) ?? { name, kind: 'text' as const };
      const { name, kind } = named(filter.name);
      const Range = kind === 'time' ? DayRange : NumberRange;
      return (
        <>
          <ChoiceField
            label={t.attribute}
            value={name}
            choices={choices.attributes.map((each) => ({ value: each.name, label: each.name }))}
            onChange={(next) => set({ ...ofAttribute(named(next)), not: filter.not })}
          />
          {kind === 'text' ? (
            <ValueList
              key={name}
              label={name}
              source={source}
              name={name}
              chosen={filter.values ?? []}
              onChange={setValues}
            />
          ) : (
            <Range
              key={name}
              source={source}
              range={filter}
              onChange={(range) => change({ ...range, values: undefined })}
            />
          )}
        </>
      );
    }
    case 'resource':
      return <ValueList label={t.resource} source={source} chosen={filter.values} onChange={setValues} />;
    default:
      return <p className="text-[13px] wrap-anywhere">{filterText(filter, source, choices)}</p>;
  }
}
