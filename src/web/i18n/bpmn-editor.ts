import type { Language, Phrase } from '../../contract/platform/languages.ts';

/** The diagram editor's words. It looks them up by their English. */
const PHRASES: Phrase[] = [
  { en: 'Activate hand tool', ko: '손 도구', ja: '手のひらツール', zh: '抓手工具' },
  { en: 'Activate lasso tool', ko: '올가미 도구', ja: '範囲選択ツール', zh: '套索工具' },
  { en: 'Activate create/remove space tool', ko: '공간 도구', ja: 'スペースツール', zh: '空间工具' },
  { en: 'Activate global connect tool', ko: '연결 도구', ja: '接続ツール', zh: '连接工具' },
  { en: 'Create start event', ko: '시작 이벤트', ja: '開始イベント', zh: '开始事件' },
  { en: 'Create intermediate/boundary event', ko: '중간 이벤트', ja: '中間イベント', zh: '中间事件' },
  { en: 'Create end event', ko: '종료 이벤트', ja: '終了イベント', zh: '结束事件' },
  { en: 'Create gateway', ko: '게이트웨이', ja: 'ゲートウェイ', zh: '网关' },
  { en: 'Create task', ko: '작업', ja: 'タスク', zh: '任务' },
  { en: 'Create expanded sub-process', ko: '하위 프로세스', ja: 'サブプロセス', zh: '子流程' },
  { en: 'Create data object reference', ko: '데이터 객체', ja: 'データオブジェクト', zh: '数据对象' },
  { en: 'Create data store reference', ko: '데이터 저장소', ja: 'データストア', zh: '数据存储' },
  { en: 'Create pool/participant', ko: '풀', ja: 'プール', zh: '泳池' },
  { en: 'Create group', ko: '그룹', ja: 'グループ', zh: '分组' },
  { en: 'Append end event', ko: '종료 이벤트 붙이기', ja: '終了イベントを追加', zh: '追加结束事件' },
  { en: 'Append gateway', ko: '게이트웨이 붙이기', ja: 'ゲートウェイを追加', zh: '追加网关' },
  { en: 'Append task', ko: '작업 붙이기', ja: 'タスクを追加', zh: '追加任务' },
  { en: 'Append intermediate/boundary event', ko: '중간 이벤트 붙이기', ja: '中間イベントを追加', zh: '追加中间事件' },
  { en: 'Add text annotation', ko: '주석 달기', ja: '注釈を追加', zh: '添加注释' },
  { en: 'Change element', ko: '종류 바꾸기', ja: '種類を変更', zh: '更改类型' },
  { en: 'Delete', ko: '삭제', ja: '削除', zh: '删除' },
  { en: 'Connect to other element', ko: '다른 요소에 연결', ja: '他の要素に接続', zh: '连接到其他元素' },
  { en: 'Add lane above', ko: '위에 레인 추가', ja: '上にレーンを追加', zh: '在上方添加泳道' },
  { en: 'Add lane below', ko: '아래에 레인 추가', ja: '下にレーンを追加', zh: '在下方添加泳道' },
  { en: 'Divide into two lanes', ko: '레인 둘로 나누기', ja: '2 つのレーンに分割', zh: '分为两条泳道' },
  { en: 'Divide into three lanes', ko: '레인 셋으로 나누기', ja: '3 つのレーンに分割', zh: '分为三条泳道' },
  { en: 'Task', ko: '작업', ja: 'タスク', zh: '任务' },
  { en: 'User task', ko: '사람의 작업', ja: 'ユーザータスク', zh: '用户任务' },
  { en: 'Manual task', ko: '수작업', ja: '手動タスク', zh: '手工任务' },
  { en: 'Service task', ko: '에이전트 작업', ja: 'エージェントのタスク', zh: '智能体任务' },
  { en: 'Exclusive gateway', ko: '배타 게이트웨이', ja: '排他ゲートウェイ', zh: '排他网关' },
  { en: 'Parallel gateway', ko: '병렬 게이트웨이', ja: '並列ゲートウェイ', zh: '并行网关' },
  { en: 'Start event', ko: '시작 이벤트', ja: '開始イベント', zh: '开始事件' },
  { en: 'End event', ko: '종료 이벤트', ja: '終了イベント', zh: '结束事件' },
  { en: 'Intermediate throw event', ko: '중간 이벤트', ja: '中間イベント', zh: '中间事件' },
  { en: 'Sequence flow', ko: '순서 흐름', ja: 'シーケンスフロー', zh: '顺序流' },
  { en: 'Default flow', ko: '기본 흐름', ja: '既定のフロー', zh: '默认流' },
  { en: 'Conditional flow', ko: '조건부 흐름', ja: '条件付きフロー', zh: '条件流' },
  { en: 'Boundary event', ko: '경계 이벤트', ja: '境界イベント', zh: '边界事件' },
  { en: 'Intermediate catch event', ko: '대기 이벤트', ja: '待機イベント', zh: '等待事件' },
  { en: 'Send task', ko: '보내기 작업', ja: '送信タスク', zh: '发送任务' },
  { en: 'Receive task', ko: '받기 작업', ja: '受信タスク', zh: '接收任务' },
  { en: 'Script task', ko: '스크립트 작업', ja: 'スクリプトタスク', zh: '脚本任务' },
  { en: 'Business rule task', ko: '업무 규칙 작업', ja: 'ビジネスルールタスク', zh: '业务规则任务' },
  { en: 'Call activity', ko: '다른 프로세스 실행', ja: '別のプロセスの呼び出し', zh: '调用其他流程' },
  { en: 'Sub-process', ko: '하위 프로세스', ja: 'サブプロセス', zh: '子流程' },
  { en: 'Event sub-process', ko: '이벤트 하위 프로세스', ja: 'イベントサブプロセス', zh: '事件子流程' },
  { en: 'Ad-hoc sub-process', ko: '순서 없는 하위 프로세스', ja: 'アドホックサブプロセス', zh: '自由子流程' },
  { en: 'Transaction', ko: '트랜잭션', ja: 'トランザクション', zh: '事务' },
  { en: 'Inclusive gateway', ko: '포함 게이트웨이', ja: '包含ゲートウェイ', zh: '包容网关' },
  { en: 'Complex gateway', ko: '복합 게이트웨이', ja: '複合ゲートウェイ', zh: '复杂网关' },
  { en: 'Event-based gateway', ko: '이벤트 기반 게이트웨이', ja: 'イベントベースゲートウェイ', zh: '事件网关' },
  { en: 'Loop', ko: '조건 반복', ja: 'ループ', zh: '循环' },
  { en: 'Parallel multi-instance', ko: '여러 번, 동시에', ja: '複数回、同時に', zh: '多次，同时' },
  { en: 'Sequential multi-instance', ko: '여러 번, 차례로', ja: '複数回、順番に', zh: '多次，依次' },
  { en: 'Toggle non-interrupting', ko: '중단 여부 바꾸기', ja: '中断するかを切り替え', zh: '切换是否中断' },
  { en: 'Empty pool/participant', ko: '빈 풀', ja: '空のプール', zh: '空泳池' },
  { en: 'Expanded pool/participant', ko: '펼친 풀', ja: '展開したプール', zh: '展开的泳池' },
  { en: 'Participant multiplicity', ko: '여러 참여자', ja: '複数の参加者', zh: '多个参与者' },
  { en: 'Collection', ko: '모음', ja: 'コレクション', zh: '集合' },
  { en: 'Data object reference', ko: '데이터 객체', ja: 'データオブジェクト', zh: '数据对象' },
  { en: 'Data store reference', ko: '데이터 저장소', ja: 'データストア', zh: '数据存储' },
  { en: 'Append receive task', ko: '받기 작업 붙이기', ja: '受信タスクを追加', zh: '追加接收任务' },
  {
    en: 'Append message intermediate catch event',
    ko: '메시지 대기 붙이기',
    ja: 'メッセージ待ちを追加',
    zh: '追加消息等待',
  },
  { en: 'Append timer intermediate catch event', ko: '타이머 붙이기', ja: 'タイマーを追加', zh: '追加定时器' },
  {
    en: 'Append conditional intermediate catch event',
    ko: '조건 대기 붙이기',
    ja: '条件待ちを追加',
    zh: '追加条件等待',
  },
  {
    en: 'Append signal intermediate catch event',
    ko: '신호 대기 붙이기',
    ja: 'シグナル待ちを追加',
    zh: '追加信号等待',
  },
  { en: 'Append compensation activity', ko: '되돌리기 작업 붙이기', ja: '取り消し作業を追加', zh: '追加补偿活动' },
  { en: 'non-interrupting', ko: '중단 안 함', ja: '中断しない', zh: '不中断' },
  { en: 'collapsed', ko: '접힘', ja: '折りたたみ', zh: '折叠' },
  { en: 'expanded', ko: '펼침', ja: '展開', zh: '展开' },
];

/** By the names of their definitions in BPMN. */
export const EVENT_KINDS = {
  None: { en: 'Nothing special', ko: '없음', ja: 'なし', zh: '无' },
  Message: { en: 'Message', ko: '메시지', ja: 'メッセージ', zh: '消息' },
  Timer: { en: 'Timer', ko: '타이머', ja: 'タイマー', zh: '定时器' },
  Conditional: { en: 'Condition', ko: '조건', ja: '条件', zh: '条件' },
  Signal: { en: 'Signal', ko: '신호', ja: 'シグナル', zh: '信号' },
  Error: { en: 'Error', ko: '오류', ja: 'エラー', zh: '错误' },
  Escalation: { en: 'Escalation', ko: '상위 보고', ja: 'エスカレーション', zh: '上报' },
  Compensate: { en: 'Undoing', ko: '되돌리기', ja: '取り消し', zh: '补偿' },
  Cancel: { en: 'Cancelling', ko: '취소', ja: 'キャンセル', zh: '取消' },
  Terminate: { en: 'Ending everything', ko: '전체 종료', ja: '全体の終了', zh: '全部终止' },
  Link: { en: 'Link', ko: '링크', ja: 'リンク', zh: '链接' },
} satisfies Record<string, Phrase>;

/** The many kinds of event are put together from their parts, as in "Timer boundary event (non-interrupting)". */
export function editorPhrase(text: string, language: Language): string {
  if (language === 'en') return text;
  const whole = PHRASES.find(({ en }) => en.toLowerCase() === text.toLowerCase());
  if (whole) return whole[language];
  const [, before, remark] = /^(.+) \((.+)\)$/.exec(text) ?? [];
  if (before && remark) return `${editorPhrase(before, language)} (${editorPhrase(remark, language)})`;
  const [, first = '', rest = ''] = /^(\w+) (.+ event)$/.exec(text.replace('Compensation', 'Compensate')) ?? [];
  const kind = (EVENT_KINDS as Record<string, Phrase>)[first];
  return kind ? `${kind[language]} ${editorPhrase(rest, language)}` : text;
}
