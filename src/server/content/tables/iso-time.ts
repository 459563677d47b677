import { DAY_MS } from '../../../contract/platform/limits.ts';

const [SPACE, PLUS, DASH, DOT, SLASH, ZERO, COLON, T, Z] = [32, 43, 45, 46, 47, 48, 58, 84, 90];
/** Earlier dates, such as 1900-01-01, may stand for none. */
const FIRST_YEAR = 1971;
const YEARS = 130;
/** When each month begins. */
const MONTHS = Float64Array.from({ length: YEARS * 12 + 1 }, (_, month) => Date.UTC(FIRST_YEAR, month));
/** Too large for any part of a time. */
const NO_NUMBER = 10_000;

export function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = (bytes[at] as number) - ZERO;
  const ones = (bytes[at + 1] as number) - ZERO;
  return tens >>> 0 < 10 && ones >>> 0 < 10 ? tens * 10 + ones : NO_NUMBER;
}

function dayAt(bytes: Uint8Array, at: number): number {
  const mark = bytes[at + 4];
  const year = twoDigits(bytes, at) * 100 + twoDigits(bytes, at + 2) - FIRST_YEAR;
  const month = twoDigits(bytes, at + 5) - 1;
  if ((mark !== DASH && mark !== SLASH) || bytes[at + 7] !== mark || year >>> 0 >= YEARS || month >>> 0 >= 12)
    return Number.NaN;
  const day = twoDigits(bytes, at + 8);
  const time = (MONTHS[year * 12 + month] as number) + (day - 1) * DAY_MS;
  return day > 0 && time < (MONTHS[year * 12 + month + 1] as number) ? time : Number.NaN;
}

/** How many milliseconds the zone is ahead of UTC. */
function zoneAt(bytes: Uint8Array, at: number, to: number): number {
  const sign = bytes[at];
  if (at === to || (sign === Z && at + 1 === to)) return 0;
  const length = to - at;
  const isWhole = length === 3 || length === 5 || (length === 6 && bytes[at + 3] === COLON);
  if ((sign !== PLUS && sign !== DASH) || !isWhole) return Number.NaN;
  const minutes = twoDigits(bytes, at + 1) * 60 + (length > 3 ? twoDigits(bytes, to - 2) : 0);
  return minutes < 24 * 60 ? (sign === DASH ? -minutes : minutes) * 60_000 : Number.NaN;
}

/**
 * Reads a time as programs write it, such as 2026-01-05T11:04:00.000+09:00, straight from its bytes. NaN for any other
 * spelling, which is then left to the reader of all spellings.
 */
export function isoTimeIn(bytes: Uint8Array, from: number, to: number): number {
  if (to - from < 16) return to - from === 10 ? dayAt(bytes, from) : Number.NaN;
  const hour = twoDigits(bytes, from + 11);
  const minute = twoDigits(bytes, from + 14);
  const hasSeconds = to - from >= 19 && bytes[from + 16] === COLON;
  const second = hasSeconds ? twoDigits(bytes, from + 17) : 0;
  const gap = bytes[from + 10];
  if ((gap !== T && gap !== SPACE) || bytes[from + 13] !== COLON || hour > 23 || minute > 59 || second > 59)
    return Number.NaN;

  let at = from + (hasSeconds ? 19 : 16);
  let clock = ((hour * 60 + minute) * 60 + second) * 1000;
  if (hasSeconds && at + 1 < to && bytes[at] === DOT)
    for (let worth = 100; ++at < to && ((bytes[at] as number) - ZERO) >>> 0 < 10; worth /= 10)
      clock += ((bytes[at] as number) - ZERO) * worth;
  return dayAt(bytes, from) + clock - zoneAt(bytes, at, to);
}
