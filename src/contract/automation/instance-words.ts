/** What the table of instances and its export both say. */
export const INSTANCE_WORDS = {
  started: { en: 'Started', ko: '시작', ja: '開始', zh: '开始时间' },
  state: { en: 'State', ko: '상태', ja: '状態', zh: '状态' },
  startedBy: { en: 'Started by', ko: '시작한 사람', ja: '開始した人', zh: '发起人' },
  step: { en: 'Step', ko: '단계', ja: 'ステップ', zh: '步骤' },
  waitsFor: { en: 'Waits for', ko: '처리할 사람', ja: '担当者', zh: '待处理人' },
  due: { en: 'Due', ko: '기한', ja: '期限', zh: '期限' },
  ended: { en: 'Ended', ko: '종료', ja: '終了', zh: '结束时间' },

  running: { en: 'In progress', ko: '진행 중', ja: '進行中', zh: '进行中' },
  overdue: { en: 'Overdue', ko: '기한 지남', ja: '期限超過', zh: '已逾期' },
  paused: { en: 'Paused', ko: '일시 정지됨', ja: '一時停止中', zh: '已暂停' },
  complete: { en: 'Complete', ko: '완료', ja: '完了', zh: '已完成' },
  rejected: { en: 'Rejected', ko: '반려', ja: '却下', zh: '已驳回' },
  stopped: { en: 'Dropped', ko: '중단됨', ja: '打ち切り', zh: '已终止' },
  failed: { en: 'Failed', ko: '실패', ja: '失敗', zh: '失败' },
  cancelled: { en: 'Cancelled', ko: '취소됨', ja: '中止済み', zh: '已取消' },

  owner: { en: 'Owner', ko: '소유자', ja: 'オーナー', zh: '所有者' },
  hidden: { en: 'Not shown to you', ko: '볼 수 없음', ja: '閲覧できません', zh: '无权查看' },
} as const;
