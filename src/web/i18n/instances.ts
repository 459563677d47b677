import { INSTANCE_WORDS } from '../../contract/automation/instance-words.ts';
import { catalogue } from './catalogue.ts';

export const t = catalogue({
  ...INSTANCE_WORDS,
  search: { en: 'Search', ko: '검색', ja: '検索', zh: '搜索' },
  searchIn: { en: 'Search in', ko: '검색할 항목', ja: '検索する項目', zh: '搜索范围' },
  everyField: { en: 'All fields', ko: '모든 항목', ja: 'すべての項目', zh: '所有字段' },
  least: { en: 'At least', ko: '최소', ja: '最小', zh: '最小' },
  most: { en: 'At most', ko: '최대', ja: '最大', zh: '最大' },
  anyState: { en: 'Any state', ko: '모든 상태', ja: 'すべての状態', zh: '所有状态' },
  anyStarter: { en: 'Started by anyone', ko: '시작한 사람: 전체', ja: '開始した人：全員', zh: '发起人：全部' },
  anyAssignee: { en: 'Waits for anyone', ko: '처리할 사람: 전체', ja: '担当者：全員', zh: '待处理人：全部' },
  startedByName: { en: 'Started by {name}', ko: '시작한 사람: {name}', ja: '開始した人：{name}', zh: '发起人：{name}' },
  waitsForName: { en: 'Waits for {name}', ko: '처리할 사람: {name}', ja: '担当者：{name}', zh: '待处理人：{name}' },
  firstDay: { en: 'Started on or after', ko: '이 날부터 시작', ja: 'この日以降に開始', zh: '开始于此日或之后' },
  lastDay: { en: 'Started on or before', ko: '이 날까지 시작', ja: 'この日以前に開始', zh: '开始于此日或之前' },
  clear: { en: 'Clear filters', ko: '필터 지우기', ja: '絞り込みを解除', zh: '清除筛选' },
  download: { en: 'Download the table', ko: '표 내려받기', ja: '表をダウンロード', zh: '下载表格' },
  xlsx: { en: 'Excel file (xlsx)', ko: 'Excel 파일(xlsx)', ja: 'Excel ファイル（xlsx）', zh: 'Excel 文件（xlsx）' },
  csv: { en: 'CSV file', ko: 'CSV 파일', ja: 'CSV ファイル', zh: 'CSV 文件' },
  noMatch: {
    en: 'No instance matches these filters.',
    ko: '조건에 맞는 인스턴스가 없습니다.',
    ja: '条件に合うインスタンスはありません。',
    zh: '没有符合筛选条件的实例。',
  },
  noneOfYours: {
    en: 'You have not started or taken part in any instance yet.',
    ko: '아직 시작하거나 참여한 인스턴스가 없습니다.',
    ja: '開始または参加したインスタンスはまだありません。',
    zh: '你还没有发起或参与过任何实例。',
  },
  onlyYours: {
    en: 'These are the instances that you started or take part in.',
    ko: '내가 시작했거나 참여한 인스턴스만 보입니다.',
    ja: '自分が開始または参加したインスタンスだけが表示されます。',
    zh: '这里只显示你发起或参与的实例。',
  },
  whyHidden: {
    en: 'What was entered is shown only to those who take part, and to admins.',
    ko: '입력한 내용은 참여한 사람과 관리자만 볼 수 있습니다.',
    ja: '入力内容は、参加者と管理者だけが閲覧できます。',
    zh: '填写的内容只有参与者和管理员可以查看。',
  },
  range: {
    en: '{first}–{last} of {total}',
    ko: '{total}개 중 {first}–{last}',
    ja: '{total} 件中 {first}–{last}',
    zh: '第 {first}–{last} 项，共 {total} 项',
  },
  previousPage: { en: 'Previous page', ko: '이전 페이지', ja: '前のページ', zh: '上一页' },
  nextPage: { en: 'Next page', ko: '다음 페이지', ja: '次のページ', zh: '下一页' },
});
