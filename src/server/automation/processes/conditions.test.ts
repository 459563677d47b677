import { expect, test } from 'vitest';
import { readForm } from '../../../contract/platform/forms.ts';
import { holds, whyNotComputed } from './conditions.ts';

const { fields } = readForm(
  'Date: date\n금액(원): number\n1차 승인: yes/no\nReason for trip\nKind: Travel | 2\nExtra: number?\nAmount: number\nStars: 1 | 2 | 10',
);
const VALUES = {
  Date: '2020-05-05',
  '금액(원)': 2000,
  '1차 승인': false,
  'Reason for trip': 'Kind',
  Kind: 'Travel',
  Amount: 50,
  Stars: '10',
};

test.each([
  ['Date > date("2020-01-01")', true],
  ['date(Date) > date("2020-06-01")', false],
  ['date > 2020-01-01', true],
  ['Date < 2020.10.1', true],
  ['Date = "2020년 5월 5일"', true],
  ['Date < today()', true],
  ['Date + duration("P1M") = 2020-06-05', true],
  ['today() - Date > duration("P3D")', true],
  ['금액(원) > 1000 and kind == "Travel"', true],
  ['금액(원) ＞ 1,999 AND Kind = ‘travel’', true],
  ['${!1차 승인 && Kind != travel}', false],
  ['${!(Amount gt 60)}', true],
  ["bpmn:getDataObject('Amount') = 50", true],
  ['1차 승인 = "no"', true],
  ['not 1차 승인', true],
  ['Reason for trip = "kind"', true],
  ['upper case(Reason for trip) = "KIND"', true],
  ['contains(Reason for trip, "IN")', true],
  ['Kind = 2', false],
  ['Kind in ("TRAVEL", "2")', true],
  ['Kind in [travel]', true],
  ['Kind not in (travel)', false],
  ['Stars > 2', true],
  ['1000 < Amount < 5000', false],
  ['10 < Amount < 20', false],
  ['1000 < 금액(원) <= 5000', true],
  ['Amount between 50 and 60', true],
  ['Amount in (50..60]', false],
  ['Amount in (< 5, 50)', true],
  ['Amount = "50"', true],
  ['Amount * 1.1 = 55', true],
  ['Amount / (Amount - 50) > 1', undefined],
  ['Extra > 5', false],
  ['Extra = null', true],
])('%s is %s', (condition, result) => {
  expect([whyNotComputed(condition, fields), holds(condition, fields, VALUES)]).toEqual([undefined, result]);
});

test.each([
  ['Kind = "meals"', 'not one of the choices'],
  ['Kind in ("travel", "meals")', 'not one of the choices'],
  ['Weight > 1', 'No form has a field “Weight”'],
  ['Amount > 1 or Amount < Limit', 'No form has a field “Limit”'],
  ['Date < "01/02/2026"', 'not clearly one day'],
  ['Date < "2026-02-30"', 'not clearly one day'],
  ['Date < 01/02/2026', 'cannot be compared'],
  ['Amount = "much"', 'cannot be compared'],
  ['Amount = Date', 'cannot be compared'],
  ['Reason for trip > "1000"', 'cannot be compared'],
  ['1차 승인 = 3', 'cannot be compared'],
  ['1 < Amount > 5', 'not written in a way'],
  ['Amount in (1,500, 2,500)', 'not written in a way'],
  ['Extra', 'not written in a way'],
  ['Amount >', 'not written in a way'],
  ['some x in 1..9 satisfies x > 1', 'not written in a way'],
  ['Date > now() - duration("P1D")', 'not written in a way'],
])('%s is left to a person', (condition, reason) => {
  expect(whyNotComputed(condition, fields)?.inLanguage('en')).toContain(reason);
  expect(holds(condition, fields, VALUES)).toBeUndefined();
});
