// A time of day and a length of time are both stored as a part of a day.

const DAY_SECONDS = 86_400;
const two = (number: number) => String(number).padStart(2, '0');

/** Without its quoted texts, colours and regions. */
export const codesOf = (format = '') => format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+])[^\]]*]|General/gi, '');

export const showsTime = (format?: string) => /[hs]|\[m+]/i.test(codesOf(format));

/** "09:15", or "37:30" for more than a day. Seconds are added if it has any. */
export function timeText(days: number, withSeconds = false): string {
  const milliseconds = Math.round(Math.abs(days) * DAY_SECONDS * 1000);
  const [minutes, rest] = [Math.floor(milliseconds / 60_000), milliseconds % 60_000];
  const seconds = rest > 0 || withSeconds ? `:${rest < 10_000 ? '0' : ''}${rest / 1000}` : '';
  return `${days < 0 ? '-' : ''}${two(Math.floor(minutes / 60))}:${two(minutes % 60)}${seconds}`;
}
