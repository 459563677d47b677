import { expect, test } from 'vitest';
import { readTimer } from '../../../../contract/automation/timers.ts';
import { dueAt, willRing } from './timer-times.ts';

/** A Saturday. Times without a zone are by this machine's clock, here as in the timers. */
const SET = '2026-01-31T10:00';

function ringsOf(text: string): (number | undefined)[] {
  const timer = readTimer(text) ?? expect.unreachable(text);
  return [0, 1, 2].flatMap((round) => dueAt(timer, Date.parse(SET), round) ?? []);
}

test.each([
  ['P0Y0M1DT0H0M0S', '2026-02-01T10:00'],
  ['P1M', '2026-02-28T10:00'],
  ['P1Y', '2027-01-31T10:00'],
  ['PT1,5H', '2026-01-31T11:30'],
  ['p1w2d', '2026-02-09T10:00'],
  ['P0000-00-01T02:00:00', '2026-02-01T12:00'],
  ['=duration("PT5M")', '2026-01-31T10:05'],
  ['Wait 3 days', '2026-02-03T10:00'],
  ['after one\nweek', '2026-02-07T10:00'],
  ['1h 30min', '2026-01-31T11:30'],
  ['2일', '2026-02-02T10:00'],
  ['이틀 후', '2026-02-02T10:00'],
  ['３日間待機', '2026-02-03T10:00'],
  ['两小时后', '2026-01-31T12:00'],
  ['2026-03-01', '2026-03-01T00:00'],
  ['2026. 3. 1. 9:00', '2026-03-01T09:00'],
  ['2026-03-01T09:00:00+09:00[Asia/Seoul]', '2026-03-01T00:00Z'],
  ['20260301T090000Z', '2026-03-01T09:00Z'],
  ['R2/PT1H', '2026-01-31T11:00', '2026-01-31T12:00'],
  ['R/P1M', '2026-02-28T10:00', '2026-03-31T10:00', '2026-04-30T10:00'],
  ['R4/2026-01-30T09:00/P1D', '2026-02-01T09:00', '2026-02-02T09:00'],
  ['R/PT1H/2026-01-31T11:30', '2026-01-31T11:00'],
  ['매일', '2026-02-01T10:00', '2026-02-02T10:00', '2026-02-03T10:00'],
  ['every 2 hours', '2026-01-31T12:00', '2026-01-31T14:00', '2026-01-31T16:00'],
  ['0 0/5 * * * ?', '2026-01-31T10:05', '2026-01-31T10:10', '2026-01-31T10:15'],
  ['0 0 9 ? * 2', '2026-02-02T09:00', '2026-02-09T09:00', '2026-02-16T09:00'],
  ['0 0 9 * * MON-FRI', '2026-02-02T09:00', '2026-02-03T09:00', '2026-02-04T09:00'],
  ['0 9 * * 1', '2026-02-02T09:00', '2026-02-09T09:00', '2026-02-16T09:00'],
])('%s rings at %s', (text, ...times) => expect(ringsOf(text)).toEqual(times.map(Date.parse)));

test.each([
  '',
  'P',
  'PT',
  'P0.5M',
  'P99999Y',
  'R/PT0S',
  '${due}',
  '01/02/2026',
  '2026-02-30',
  '3 business days',
  '2 days before the trip',
  '1,500 days',
  '3월 2일',
  '2026年',
  '매월 25일',
  '十五天',
  '5 m',
  '0 99 * * *',
  'R2/2020-01-01T00:00Z/P1D',
])('"%s" is not guessed at', (text) => {
  const timer = readTimer(text);
  expect(timer !== undefined && willRing(timer)).toBe(false);
});
