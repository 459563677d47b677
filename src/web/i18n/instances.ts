import { catalogue } from './catalogue.ts';

export const t = catalogue({
  moreWait: {
    en: 'Also waiting for you: {amount}',
    ko: '{amount}건이 더 기다리고 있습니다',
    ja: 'ほかに {amount} 件が待っています',
    zh: '还有 {amount} 项在等你处理',
  },
  deleteText: {
    en: 'Its record and its answers are removed for good. Its files go to the trash.',
    ko: '기록과 응답은 영구히 삭제되고, 파일은 휴지통으로 갑니다.',
    ja: '記録と回答は完全に削除されます。ファイルはゴミ箱に移ります。',
    zh: '其记录和答复将被永久删除，文件会移到回收站。',
  },
});
