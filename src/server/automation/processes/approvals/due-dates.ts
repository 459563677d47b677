import type { PersonSettings } from '../../../../contract/automation/person-steps.ts';
import type { FormRequest } from '../../../../contract/automation/processes.ts';
import { readDay, readDuration } from '../../../../contract/automation/timers.ts';
import type { Language } from '../../../../contract/platform/languages.ts';
import { DAY_MS, LIMITS } from '../../../../contract/platform/limits.ts';

const MONTH_MS = 30 * DAY_MS;

type Reminders = NonNullable<FormRequest['reminders']>;

/** Undefined unless the text is a length of time. */
export function lengthOf(text = ''): number | undefined {
  const { months = 0, ms = 0 } = readDuration(text) ?? {};
  return months * MONTH_MS + ms || undefined;
}

/** Such as "1 day 12 hours". What is no length of time stays as it is. */
export function lengthText(text: string | undefined, language: Language): string | undefined {
  const { months = 0, ms = 0 } = readDuration(text ?? '') ?? {};
  const seconds = ms / 1000;
  const counts = {
    month: months,
    day: Math.floor(seconds / 86_400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
  };
  const parts = Object.entries(counts).flatMap(([unit, count]) =>
    count > 0 ? count.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long', useGrouping: false }) : [],
  );
  return parts.join(' ') || text;
}

/** A date field makes it the end of that day, by this machine's clock. If the field is empty, nothing is due. */
export function dueAtOf({ due }: PersonSettings, begun: number, data: FormRequest['data']): number | undefined {
  const field = data.findLast(([name]) => name === due?.normalize());
  const day = field && readDay(String(field[1]));
  if (day) return Date.parse(`${day}T23:59:59`);
  const length = lengthOf(due);
  return length && begun + length;
}

/** They fall before the due time, at it, and at intervals after it. Without one, the intervals count from the start. */
export function nextReminder({ begun, before, every }: Reminders, dueAt: number | undefined, after: number) {
  const once = dueAt === undefined ? [] : [dueAt - (before ?? 0), dueAt];
  const from = Math.max(dueAt ?? begun, begun);
  const repeats = Array.from({ length: every ? LIMITS.reminders : 0 }, (_, index) => from + (index + 1) * (every ?? 0));
  return [...once, ...repeats].find((time) => time > after);
}
