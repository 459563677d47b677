import { defineProblems } from '../platform/errors.ts';

export const problems = defineProblems({
  brokenFile: {
    status: 400,
    en: '{file} could not be read: {reason}',
    ko: '{file}을(를) 읽지 못했습니다: {reason}',
    ja: '{file} を読み取れませんでした: {reason}',
    zh: '无法读取 {file}：{reason}',
  },
  copied: {
    status: 200,
    en: 'Copied from the checkout: {paths}',
    ko: '체크아웃에서 복사했습니다: {paths}',
    ja: 'チェックアウトからコピーしました: {paths}',
    zh: '已从检出目录复制：{paths}',
  },
});
