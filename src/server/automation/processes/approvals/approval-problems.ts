import { defineProblems } from '../../../platform/errors.ts';

export const problems = defineProblems({
  unknownFile: {
    status: 404,
    en: 'This file is not there. Attach it again.',
    ko: '이 파일이 없습니다. 다시 첨부하세요.',
    ja: 'このファイルはありません。もう一度添付してください。',
    zh: '找不到该文件，请重新添加。',
  },
  tooManyFiles: {
    status: 413,
    en: '"{name}" can hold at most {count} files.',
    ko: '"{name}"에는 파일을 {count}개까지 넣을 수 있습니다.',
    ja: '「{name}」に添付できるファイルは {count} 個までです。',
    zh: '“{name}”最多可添加 {count} 个文件。',
  },
  needsReason: {
    status: 422,
    en: 'Write why you reject it. Whoever asked will read this.',
    ko: '반려 사유를 적어 주세요. 요청한 사람에게 전달됩니다.',
    ja: '却下の理由を入力してください。申請した人に伝わります。',
    zh: '请填写驳回理由，申请人会看到。',
  },
  badDue: {
    status: 422,
    en: '"{text}" is no due date. Give a length of time, such as "3 days", or the name of a date field.',
    ko: '"{text}"은(는) 기한이 될 수 없습니다. "3일" 같은 기간이나 날짜 항목의 이름을 적으세요.',
    ja: '「{text}」は期限にできません。「3日」のような期間か、日付項目の名前を入力してください。',
    zh: '“{text}”不能作为期限。请填写“3天”这样的时长，或日期字段的名称。',
  },
  badReminder: {
    status: 422,
    en: '"{text}" is no time for a reminder. Give a length of time, such as "1 day".',
    ko: '"{text}"은(는) 알림 시간이 될 수 없습니다. "1일" 같은 기간을 적으세요.',
    ja: '「{text}」はリマインダーの時間にできません。「1日」のような期間を入力してください。',
    zh: '“{text}”不能作为提醒时间。请填写“1天”这样的时长。',
  },
});
