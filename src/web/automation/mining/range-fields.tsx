import { useState } from 'react';
import { t } from '../../i18n/mining-filters.ts';
import { ChoiceField } from '../../ui/choice.tsx';
import { Field } from '../../ui/input.tsx';
import { isInUtc } from './figures.ts';

const UNITS = { days: 86_400_000, hours: 3_600_000, minutes: 60_000 };
const UNIT_NAMES = Object.keys(UNITS) as (keyof typeof UNITS)[];

interface Range {
  min?: number;
  max?: number;
}

interface Props {
  range: Range;
  onChange(range: Range): void;
}

export function NumberRange({ range, onChange, unit = 1 }: Props & { unit?: number }) {
  return (
    <div className="grid flex-1 grid-cols-2 gap-3">
      {(['min', 'max'] as const).map((end) => (
        <Field
          key={end}
          type="number"
          step="any"
          label={end === 'min' ? t.least : t.most}
          defaultValue={range[end] === undefined ? '' : range[end] / unit}
          onChange={({ target }) => onChange({ [end]: target.value ? target.valueAsNumber * unit : undefined })}
        />
      ))}
    </div>
  );
}

export function DurationRange({ range, onChange }: Props) {
  const { min, max } = range;
  const [unit, setUnit] = useState(
    UNIT_NAMES.find((name) => [min, max].every((ms = 0) => ms % UNITS[name] === 0)) ?? 'minutes',
  );
  // The numbers stay as they were typed.
  function changeUnit(next: typeof unit) {
    const inNext = (ms: number | undefined) => ms && (ms / UNITS[unit]) * UNITS[next];
    onChange({ min: inNext(min), max: inNext(max) });
    setUnit(next);
  }
  return (
    <div className="flex gap-3">
      <NumberRange range={range} onChange={onChange} unit={UNITS[unit]} />
      <ChoiceField
        label={t.unit}
        value={unit}
        choices={UNIT_NAMES.map((value) => ({ value, label: t[value] }))}
        onChange={changeUnit}
      />
    </div>
  );
}

/** Whole days, from the start of the first to the end of the last. */
export function DayRange({ range, onChange, source }: Props & { source: string }) {
  const dayOf = (time: number) =>
    new Date(time - (isInUtc(source) ? 0 : new Date(time).getTimezoneOffset() * 60_000)).toJSON()?.slice(0, 10);
  const timeOf = (day: string, end: keyof Range) =>
    Date.parse(`${day}T${end === 'min' ? '00:00:00.000' : '23:59:59.999'}${isInUtc(source) ? 'Z' : ''}`);
  return (
    <div className="grid grid-cols-2 gap-3">
      {(['min', 'max'] as const).map((end) => (
        <Field
          key={end}
          type="date"
          max="9999-12-31"
          label={end === 'min' ? t.from : t.to}
          defaultValue={range[end] === undefined ? '' : dayOf(range[end])}
          onChange={({ target }) => onChange({ [end]: target.value ? timeOf(target.value, end) : undefined })}
        />
      ))}
    </div>
  );
}
