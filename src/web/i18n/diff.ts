import { catalogue } from './catalogue.ts';

export const t = catalogue({
  binary: {
    en: 'This is a binary file.',
    ko: '바이너리 파일입니다.',
    ja: 'バイナリファイルです。',
    zh: '这是二进制文件。',
  },
  too_large: {
    en: 'These changes are too large to show.',
    ko: '변경 내용이 너무 커서 표시할 수 없습니다.',
    ja: '変更が大きすぎて表示できません。',
    zh: '更改太大，无法显示。',
  },
  noLines: {
    en: 'No lines have changed.',
    ko: '바뀐 줄이 없습니다.',
    ja: '変更された行はありません。',
    zh: '没有更改的行。',
  },
  changesIn: { en: 'Changes in {name}', ko: '{name}의 변경 내용', ja: '{name} の変更', zh: '{name} 的更改' },
  fromLine: { en: 'Line {line}', ko: '{line}행', ja: '{line} 行目', zh: '第 {line} 行' },
  commentOn: {
    en: 'Comment on line {line}',
    ko: '{line} 행에 의견 달기',
    ja: '{line} 行目にコメント',
    zh: '评论第 {line} 行',
  },
  commentOnOld: {
    en: 'Comment on removed line {line}',
    ko: '삭제된 {line} 행에 의견 달기',
    ja: '削除された {line} 行目にコメント',
    zh: '评论已删除的第 {line} 行',
  },
  sideBySide: { en: 'Side by side', ko: '나란히 보기', ja: '左右に並べる', zh: '并排显示' },
  added: { en: 'Added', ko: '추가됨', ja: '追加', zh: '已添加' },
  modified: { en: 'Modified', ko: '수정됨', ja: '変更', zh: '已修改' },
  deleted: { en: 'Deleted', ko: '삭제됨', ja: '削除', zh: '已删除' },
  renamed: { en: 'Renamed', ko: '이름 바뀜', ja: '名前変更', zh: '已重命名' },
  howToComment: {
    en: 'Pick a number to comment',
    ko: '번호를 눌러 의견 달기',
    ja: '番号を押してコメント',
    zh: '点行号可评论',
  },
});
