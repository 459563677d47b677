import type { ModdleElement } from 'bpmn-js/lib/model/Types.js';
import { useState } from 'react';
import { readTimer } from '../../../contract/automation/timers.ts';
import { t } from '../../i18n/bpmn-properties.ts';
import { ChoiceField } from '../../ui/choice.tsx';
import { Field } from '../../ui/input.tsx';
import type { Edit } from './element-edit.ts';

/** Each as ISO 8601 writes it, with # for the number. */
const UNITS = { minutes: 'PT#M', hours: 'PT#H', days: 'P#D', weeks: 'P#W', months: 'P#M' } as const;
const PROPERTIES = { after: 'timeDuration', at: 'timeDate', every: 'timeCycle', written: 'timeCycle' } as const;
type Mode = keyof typeof PROPERTIES;

function partsOf(text: string) {
  const [, times, duration = ''] = /^(?:R(\d*)\/)?(.*)$/s.exec(text) ?? [];
  const unit = Object.values(UNITS).find((each) => each === duration.replace(/[\d.]+/, '#'));
  const { at, times: rings } = readTimer(text) ?? {};
  const mode: Mode = !text || unit ? (times === undefined ? 'after' : 'every') : at && !rings ? 'at' : 'written';
  return { mode, times: times ?? '', unit, at, count: unit ? duration.replace(/[^\d.]/g, '') : '' };
}

const localTime = (time: number) => new Date(time).toLocaleString('sv').replace(' ', 'T').slice(0, 16);

export function TimerFields({ edit, timer, mayRepeat }: { edit: Edit; timer: ModdleElement; mayRepeat: boolean }) {
  const text: string = (timer.timeDuration ?? timer.timeDate ?? timer.timeCycle)?.body ?? '';
  const parts = partsOf(text.trim());
  // What is picked before there is a number has no place in the file.
  const [picked, setPicked] = useState({ mode: parts.mode, unit: parts.unit ?? (UNITS.days as string), times: '' });
  const mode = text && picked.mode !== 'written' ? parts.mode : picked.mode;
  const shown = { mode, count: parts.count, unit: parts.unit ?? picked.unit, times: text ? parts.times : picked.times };

  function write(body: string, property: string) {
    const cleared = { timeDuration: undefined, timeDate: undefined, timeCycle: undefined };
    edit.set({ ...cleared, [property]: edit.expression(body) }, timer);
  }
  function change(changes: Partial<typeof shown>) {
    const next = { ...shown, ...changes };
    setPicked(next);
    if (next.mode === 'written') return;
    const duration = next.mode !== 'at' && next.count ? next.unit.replace('#', next.count) : '';
    write(duration && next.mode === 'every' ? `R${next.times}/${duration}` : duration, PROPERTIES[next.mode]);
  }
  function writeAsTyped(body: string) {
    const { at, times } = readTimer(body) ?? {};
    write(body, PROPERTIES[times ? 'every' : at ? 'at' : 'after']);
  }

  const modes = (['after', 'at', 'every', 'written'] as const).filter(
    (each) => each !== 'every' || mayRepeat || mode === 'every',
  );
  return (
    <>
      <ChoiceField
        label={t.when}
        value={mode}
        choices={modes.map((value) => ({ value, label: t[value] }))}
        onChange={(value) => change({ mode: value as Mode })}
      />
      {(mode === 'after' || mode === 'every') && (
        <div className="grid grid-cols-2 gap-2">
          <Field
            label={t.howLong}
            type="number"
            min={0}
            value={shown.count}
            onChange={({ target }) => change({ count: target.value })}
          />
          <ChoiceField
            label={t.unit}
            value={shown.unit}
            choices={Object.entries(UNITS).map(([name, value]) => ({ value, label: t[name as keyof typeof UNITS] }))}
            onChange={(unit) => change({ unit })}
          />
        </div>
      )}
      {mode === 'every' && (
        <Field
          label={t.mostTimes}
          type="number"
          min={1}
          placeholder={t.noLimit}
          value={shown.times}
          onChange={({ target }) => change({ times: target.value.replace(/\D/g, '') })}
        />
      )}
      {mode === 'at' && (
        <Field
          label={t.dateAndTime}
          type="datetime-local"
          defaultValue={parts.at ? localTime(parts.at) : ''}
          onChange={({ target }) => write(new Date(target.value).toJSON() ?? '', PROPERTIES.at)}
        />
      )}
      {mode === 'written' && (
        <Field
          label={t.timeAsText}
          placeholder={t.timeExample}
          value={text}
          onChange={({ target }) => writeAsTyped(target.value)}
        />
      )}
    </>
  );
}
