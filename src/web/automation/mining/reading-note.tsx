import type { Reading } from '../../../contract/automation/log-reading.ts';
import { t } from '../../i18n/log-reading.ts';
import { currentLanguage } from '../../platform/language.ts';

const SHOWN_NAMES = 6;

const dayOf = (time: number) =>
  new Date(time).toLocaleDateString(currentLanguage(), { dateStyle: 'long', timeZone: 'UTC' });

/** What the times of a log turned out to be. */
export const periodText = ({ period, isNewestFirst }: Reading) =>
  [period ? t.period({ from: dayOf(period[0]), to: dayOf(period[1]) }) : t.noTimes, isNewestFirst && t.newestFirst]
    .filter(Boolean)
    .join(' ');

/** Names the columns that play no part in the figures, since one of them may have been meant to. */
export function ReadingNote({ reading, onCheck }: { reading: Reading; onCheck(): void }) {
  function namesOf(pattern: RegExp) {
    const names = reading.columns.filter(({ use }) => pattern.test(use)).map(({ name }) => name);
    return names.slice(0, SHOWN_NAMES).join(', ') + (names.length > SHOWN_NAMES ? ' …' : '');
  }
  const [details, leftOut] = [namesOf(/Attribute/), namesOf(/leftOut/)];
  const sentences = [
    periodText(reading),
    details && t.details({ names: details }),
    leftOut && t.leftOutNames({ names: leftOut }),
    reading.repeats > 0 && t.repeats({ count: reading.repeats }),
    reading.notes.length > 0 && t.hasNotes,
  ];
  return (
    <p className="-mb-3 text-[13px] wrap-anywhere text-muted">
      {sentences.filter(Boolean).join(' ')}{' '}
      <button type="button" className="text-accent hover:underline" onClick={onCheck}>
        {t.check}
      </button>
    </p>
  );
}
