import { catalogue } from './catalogue.ts';

export const t = catalogue({
  changed: {
    en: 'Changed {count} files',
    one: 'Changed {count} file',
    ko: '파일 {count}개 변경',
    ja: '{count} 個のファイルを変更',
    zh: '更改了 {count} 个文件',
  },
  andMore: { en: 'and {count} more', ko: '외 {count}개', ja: 'ほか {count} 件', zh: '还有 {count} 个' },
  review: { en: 'Review', ko: '검토', ja: '確認', zh: '审阅' },
  revert: { en: 'Revert', ko: '되돌리기', ja: '元に戻す', zh: '还原' },
  reverted: { en: 'Reverted', ko: '되돌림', ja: '戻しました', zh: '已还原' },
  partlyReverted: {
    en: 'Reverted {done} of {count} files',
    ko: '파일 {count}개 중 {done}개 되돌림',
    ja: '{count} 個中 {done} 個のファイルを戻しました',
    zh: '已还原 {count} 个文件中的 {done} 个',
  },
  undoRevert: { en: 'Bring back', ko: '다시 적용', ja: '再適用', zh: '重新应用' },
  notCovered: {
    en: 'Ignored files, submodules and commits are not covered.',
    ko: '무시된 파일, 서브모듈, 커밋은 포함되지 않습니다.',
    ja: '無視されたファイル、サブモジュール、コミットは対象外です。',
    zh: '不包括被忽略的文件、子模块和提交。',
  },
  nothingLeft: {
    en: 'No file needed to change.',
    ko: '바꿀 파일이 없었습니다.',
    ja: '変更が必要なファイルはありませんでした。',
    zh: '没有需要更改的文件。',
  },
  overlapTitle: {
    en: 'Some files have been edited since',
    ko: '일부 파일이 그 뒤에 수정되었습니다',
    ja: '一部のファイルはその後編集されています',
    zh: '部分文件此后已被编辑',
  },
  onlyOthers: {
    en: 'Go on with the other files',
    ko: '나머지 파일만 진행',
    ja: 'ほかのファイルだけ続ける',
    zh: '仅处理其他文件',
  },
  unsure: {
    en: "May be another conversation's",
    ko: '다른 대화의 변경일 수 있음',
    ja: '別の会話の変更の可能性あり',
    zh: '可能出自另一个对话',
  },
  unsureTitle: {
    en: "Some changes may not be this turn's",
    ko: '이 턴의 변경이 아닐 수 있는 파일이 있습니다',
    ja: 'このターンの変更ではない可能性があるファイルがあります',
    zh: '部分更改可能不属于此轮',
  },
  evenUnsure: {
    en: 'Revert these files too',
    ko: '이 파일도 되돌리기',
    ja: 'これらのファイルも戻す',
    zh: '同时还原这些文件',
  },
});
