import { catalogue } from './catalogue.ts';

export const t = catalogue({
  preparing: { en: 'Preparing', ko: '준비 중', ja: '準備中', zh: '准备中' },
  working: { en: 'Working', ko: '작업 중', ja: '作業中', zh: '工作中' },
  ready: { en: 'Ready', ko: '준비됨', ja: '準備完了', zh: '已就绪' },
  queued: { en: 'Queued', ko: '대기 중', ja: '順番待ち', zh: '排队中' },
  landing: { en: 'Landing', ko: '반영 중', ja: '取り込み中', zh: '合入中' },
  mending: { en: 'Being mended', ko: '고치는 중', ja: '修正中', zh: '修复中' },
  landed: { en: 'Landed', ko: '반영됨', ja: '取り込み済み', zh: '已合入' },
  landedUntested: {
    en: 'Landed, not tested',
    ko: '반영됨, 테스트하지 않음',
    ja: '取り込み済み（未テスト）',
    zh: '已合入，未测试',
  },
  refused: { en: 'Not landed', ko: '반영되지 않음', ja: '取り込まれていません', zh: '未合入' },
  unchanged: { en: 'No changes', ko: '변경 없음', ja: '変更なし', zh: '没有更改' },
  result: { en: 'View the result', ko: '결과 보기', ja: '結果を見る', zh: '查看结果' },
  conflictsWith: {
    en: 'Would conflict with {names}',
    ko: '{names}와(과) 충돌 예상',
    ja: '{names} と競合します',
    zh: '将与 {names} 冲突',
  },
  check_none: { en: 'Not checked yet', ko: '아직 검사하지 않음', ja: '未チェック', zh: '尚未检查' },
  check_waiting: { en: 'Waiting to be checked', ko: '검사 대기 중', ja: 'チェック待ち', zh: '等待检查' },
  check_running: { en: 'Checking', ko: '검사 중', ja: 'チェック中', zh: '检查中' },
  check_passed: { en: 'Check passed', ko: '검사 통과', ja: 'チェック成功', zh: '检查通过' },
  check_failed: { en: 'Check failed', ko: '검사 실패', ja: 'チェック失敗', zh: '检查失败' },
  check_untested: { en: 'Not tested', ko: '테스트하지 않음', ja: '未テスト', zh: '未测试' },
  check_conflict: { en: 'Does not merge', ko: '병합할 수 없음', ja: 'マージできません', zh: '无法合并' },
  check_stale: {
    en: 'Check out of date',
    ko: '검사 결과가 오래됨',
    ja: 'チェック結果が古くなっています',
    zh: '检查结果已过时',
  },
});
