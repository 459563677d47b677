import { DAY_MS } from '../../../contract/platform/limits.ts';
import { narrowed } from './source.ts';

export type Order = 'ymd' | 'dmy' | 'mdy';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAYS = ['sun일日天', 'mon월月一', 'tue화火二', 'wed수水三', 'thu목木四', 'fri금金五', 'sat토土六'];
/** The year before each era's first. */
const ERAS: Record<string, number> = {
  令和: 2018,
  平成: 1988,
  昭和: 1925,
  大正: 1911,
  明治: 1867,
  民國: 1911,
  民国: 1911,
  令: 2018,
  平: 1988,
  昭: 1925,
  R: 2018,
  H: 1988,
  S: 1925,
  T: 1911,
  M: 1867,
};
/** Only the names that mean one zone. */
const ZONES: Record<string, number> = {
  Z: 0,
  UTC: 0,
  GMT: 0,
  KST: 9,
  JST: 9,
  CET: 1,
  CEST: 2,
  EST: -5,
  EDT: -4,
  PST: -8,
  PDT: -7,
};
const EXCEL_DAYS = 25_569;

const WEEKDAY =
  /\(([일월화수목금토日月火水木金土])\)|\(?(?:([일월화수목금토])요일|([日月火水木金土])曜日?|(?:星期|[周週])([一二三四五六日天])|\b(sun|mon|tue|wed|thu|fri|sat)(?:day|s|sday|nesday|rs?|rsday|urday)?\b\.?)\)?,?/i;
const CLOCK =
  /^(오전|오후|午前|午後|上午|下午|晚上|[ap]m)? ?(\d{1,5})(?:[:.] ?(\d\d?)(?:[:.](\d\d?)(?:[.,:](\d+))?)?|[시時时点] ?(?:(\d\d?)[분分]? ?(?:(\d\d?)[초秒])?)?|(?= ?[ap]\.?m)) ?([ap]\.?m\.?|오전|오후)? ?([a-z]{1,4})? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;
const ERA = /^([令平昭大明民][和成正治國国]?|[RHSTM]) ?(\d{1,3}|元)(?=[-/.年])/i;
const NUMBERS = /^(\d{4}|\d\d?) ?([-/.년年]) ?(\d\d?) ?[-/.월月] ?(\d{4}|\d\d?)(?!\d) ?[.일日号]?(.*)$/;
const PACKED = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?(\d\d):?(\d\d):?(\d\d)?(.*))?$/;
const NAMED =
  /^(?:(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?([a-z]{3,9})|([a-z]{3,9})\.?[ -](\d\d?)(?:st|nd|rd|th)?)[ ,./-]+(\d{4}|\d\d)(?![\d:])(.*)$/i;

export interface Clock {
  /** Since midnight. A length of time may pass 24 hours. */
  ms: number;
  hasSeconds: boolean;
  /** How far its zone is ahead of UTC, in milliseconds. */
  zone?: number;
}

/** A date as it is written: the day that each possible order makes of it, in milliseconds since 1970. */
export interface Moment {
  days: Partial<Record<Order, number>>;
  /** Whether its spelling allows one order only, so that it says nothing about other dates. */
  isFixed: boolean;
  clock?: Clock;
}

export function clockOf(written: string): Clock | undefined {
  const match = CLOCK.exec(narrowed(written));
  if (!match) return undefined;
  const [, before, hours, , , fraction = '0', , , after, zoneName, sign, zoneHours, zoneMinutes = 0] = match;
  const [half, minutes, seconds] = [before ?? after, Number(match[3] ?? match[6] ?? 0), match[4] ?? match[7]];
  const named = zoneName === undefined ? 0 : ZONES[zoneName.toUpperCase()];
  const isLate = /^(p|오후|午後|下午|晚上)/i.test(half ?? '');
  if (named === undefined || minutes > 59 || Number(seconds) > 60 || (half && Number(hours) > (isLate ? 23 : 12)))
    return undefined;
  const hour = half ? (Number(hours) % 12) + (isLate ? 12 : 0) : Number(hours);
  const ahead = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : named * 60;
  return {
    ms: ((hour * 60 + minutes) * 60 + Number(seconds ?? 0)) * 1000 + Number(`0.${fraction}e3`),
    hasSeconds: seconds !== undefined,
    zone: sign || zoneName ? ahead * 60_000 : undefined,
  };
}

/** Undefined for a day that no calendar has. A year of two digits lies between 1950 and 2049, as in Excel. */
function dayOf(year: string, month: number, day: number): number | undefined {
  const full = year.length > 2 ? Number(year) : Number(year) + (Number(year) < 50 ? 2000 : 1900);
  const time = Date.UTC(full, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && time < Date.UTC(full, month, 1);
  return exists && year.length > 1 && full >= 1000 ? time : undefined;
}

type Spelling = [days: Moment['days'], rest: string];

function spellingOf(text: string): Spelling | undefined {
  const [, a = '', mark = '', b, c = '', rest] = NUMBERS.exec(text) ?? [];
  if (rest !== undefined) {
    const ymd = c.length > 2 ? undefined : dayOf(a, Number(b), Number(c));
    if (a.length === 4 || /[년年]/.test(mark)) return [{ ymd }, rest];
    return [{ ymd, dmy: dayOf(c, Number(b), Number(a)), mdy: dayOf(c, Number(a), Number(b)) }, rest];
  }
  const [, year, month, day, hour, minute, second = '00', zone] = PACKED.exec(text) ?? [];
  if (year) return [{ ymd: dayOf(year, Number(month), Number(day)) }, hour ? `${hour}:${minute}:${second}${zone}` : ''];
  const [, dayFirst, nameSecond, nameFirst, daySecond, itsYear, clock = ''] = NAMED.exec(text) ?? [];
  if (!itsYear) return undefined;
  const itsMonth = MONTHS.findIndex((name) => name.startsWith((nameFirst ?? nameSecond ?? '').toLowerCase())) + 1;
  return [{ ymd: dayOf(itsYear, itsMonth, Number(dayFirst ?? daySecond)) }, clock];
}

export function momentOf(written: string): Moment | undefined {
  if (written.length > 80) return undefined;
  let [text, weekday] = [narrowed(written), -1];
  if (/[^\d\s:./+TZ-]|^T/.test(text)) {
    const name = WEEKDAY.exec(text)?.slice(1).find(Boolean)?.toLowerCase();
    if (name) [text, weekday] = [text.replace(WEEKDAY, ' '), WEEKDAYS.findIndex((names) => names.includes(name))];
    text = narrowed(text.trim()).replace(ERA, (_, era: string, year: string) =>
      String((ERAS[era.toUpperCase()] ?? Number.NaN) + (year === '元' ? 1 : Number(year))),
    );
  }
  const [all, rest = ''] = spellingOf(text) ?? [];
  const clockText = rest.replace(/^[ T,_:]*(at |- )?/, '');
  const clock = clockText ? clockOf(clockText) : undefined;
  // A Japanese night shift may end at 26:00.
  if (!all || (clockText && !(clock && clock.ms < 1.5 * DAY_MS))) return undefined;
  const days: Moment['days'] = {};
  for (const order of ['ymd', 'dmy', 'mdy'] as const) {
    const day = all[order];
    if (day !== undefined && (weekday < 0 || new Date(day).getUTCDay() === weekday)) days[order] = day;
  }
  return (days.ymd ?? days.dmy ?? days.mdy) === undefined ? undefined : { days, isFixed: !('dmy' in all), clock };
}

export const namesZone = (text: string) => (momentOf(text)?.clock ?? clockOf(text))?.zone !== undefined;

/** Days as a spreadsheet counts them, or seconds or milliseconds since 1970. */
export function timeOfNumber(value: number): number | undefined {
  if (value > 20_000 && value < 80_000) return Math.round(((value - EXCEL_DAYS) * DAY_MS) / 1000) * 1000;
  if (value >= 1e8 && value < 1e10) return Math.round(value * 1000);
  return value >= 1e11 && value < 1e13 ? value : undefined;
}

/** A time of day as 0930 or 093000, or as the part of a day by which a spreadsheet counts it. */
export function clockOfNumber(text: string): number | undefined {
  if (/^0(\.\d{3,})?$/.test(text)) return Math.round((Number(text) * DAY_MS) / 1000) * 1000;
  return /^([01]\d|2[0-3])(\d\d){1,2}$/.test(text) ? clockOf(text.replace(/\d\d(?=\d)/g, '$&:'))?.ms : undefined;
}
