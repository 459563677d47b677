import { constraintText } from '../automation/constraints.ts';
import type { Notice } from '../conversations/notices.ts';
import { type Language, type Phrase, say } from '../platform/languages.ts';

const HEADLINES: Record<Notice['kind'], Phrase> = {
  needs_you: { en: 'Needs you: {title}', ko: '확인 필요: {title}', ja: '要対応: {title}', zh: '需要你处理：{title}' },
  finished: { en: 'Finished: {title}', ko: '완료: {title}', ja: '完了: {title}', zh: '已完成：{title}' },
  failed: { en: 'Failed: {title}', ko: '실패: {title}', ja: '失敗: {title}', zh: '失败：{title}' },
  reminder: { en: 'Reminder: {title}', ko: '다시 알림: {title}', ja: 'リマインダー: {title}', zh: '提醒：{title}' },
  overdue: { en: 'Overdue: {title}', ko: '기한 지남: {title}', ja: '期限切れ: {title}', zh: '已逾期：{title}' },
  rejected: { en: 'Rejected: {title}', ko: '반려됨: {title}', ja: '却下: {title}', zh: '已驳回：{title}' },
  constraint: {
    en: 'A bottleneck in {title}',
    ko: '병목 발생: {title}',
    ja: 'ボトルネック: {title}',
    zh: '出现瓶颈：{title}',
  },
};

/** A notice as it shows, the same in the page and as a push message. */
export interface NoticeText {
  title: string;
  body: string;
  /** Relative to the root of the app. */
  address: string;
}

function pageOf({ sessionId, runId, scheduleId, workspaceId, constraint }: Notice): string {
  if (constraint) return `analysis?source=process:${constraint.processId}&show=improve`;
  if (workspaceId) return `tasks/${workspaceId}`;
  if (runId) return `runs/${runId}`;
  return scheduleId ? 'runs?show=schedules' : `session/${sessionId}`;
}

export function textOfNotice(notice: Notice, language: Language): NoticeText {
  const { kind, title, detail, serverId, constraint } = notice;
  const address = (serverId ? `servers/${serverId}/` : '') + pageOf(notice);
  const body = constraint ? constraintText({ name: detail, ...constraint }, language) : detail;
  return { title: say(HEADLINES[kind], language, { title }), body, address };
}
