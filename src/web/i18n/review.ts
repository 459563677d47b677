import { catalogue } from './catalogue.ts';

export const t = catalogue({
  comment: {
    en: 'Comment for the agent',
    ko: '에이전트에게 남길 의견',
    ja: 'エージェントへのコメント',
    zh: '给智能体的评论',
  },
  comments: {
    en: '{count} comments',
    one: '{count} comment',
    ko: '의견 {count}개',
    ja: 'コメント {count} 件',
    zh: '{count} 条评论',
  },
  commentsDropped: {
    en: 'The comments were discarded',
    ko: '의견을 버렸습니다',
    ja: 'コメントを破棄しました',
    zh: '已放弃评论',
  },
  reviewPrompt: {
    en: 'Address these review comments on the changes.',
    ko: '변경 사항에 대한 다음 검토 의견을 반영해 주세요.',
    ja: '変更に対する次のレビューコメントに対応してください。',
    zh: '请处理以下针对更改的审阅意见。',
  },
  removedLine: { en: 'removed line', ko: '삭제된 줄', ja: '削除された行', zh: '已删除的行' },
  discard: { en: 'Discard', ko: '버리기', ja: '破棄', zh: '放弃' },
});
