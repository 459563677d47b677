import { defineProblems } from '../../../platform/errors.ts';

/** What can be wrong with a question about a log that was read well. */
export const problems = defineProblems({
  unknownActivity: {
    status: 400,
    en: 'There is no activity "{name}". There are: {names}',
    ko: '"{name}" 활동이 없습니다. 있는 활동: {names}',
    ja: 'アクティビティ「{name}」はありません。あるもの: {names}',
    zh: '没有名为“{name}”的活动。现有：{names}',
  },
  unknownAttribute: {
    status: 400,
    en: 'There is no attribute "{name}". There are: {names}',
    ko: '"{name}" 속성이 없습니다. 있는 속성: {names}',
    ja: '属性「{name}」はありません。あるもの: {names}',
    zh: '没有名为“{name}”的属性。现有：{names}',
  },
  notARange: {
    status: 400,
    en: '"{name}" holds text, so it can be filtered by its values but not by a range.',
    ko: '"{name}"은(는) 텍스트이므로 범위가 아니라 값으로 걸러야 합니다.',
    ja: '「{name}」はテキストなので、範囲ではなく値で絞り込んでください。',
    zh: '“{name}”是文本，只能按值筛选，不能按范围筛选。',
  },
  noResources: {
    status: 400,
    en: 'This log does not say who did its steps.',
    ko: '이 로그에는 누가 했는지가 없습니다.',
    ja: 'このログには担当者の情報がありません。',
    zh: '此日志没有记录执行人。',
  },
  noTimes: {
    status: 400,
    en: 'This log has no times to filter by.',
    ko: '이 로그에는 시각이 없어 시간으로 거를 수 없습니다.',
    ja: 'このログには時刻がないため、時間では絞り込めません。',
    zh: '此日志没有时间，无法按时间筛选。',
  },
  unknownCase: {
    status: 404,
    en: 'There is no such case.',
    ko: '그런 케이스가 없습니다.',
    ja: 'そのケースはありません。',
    zh: '没有这个案例。',
  },
});
