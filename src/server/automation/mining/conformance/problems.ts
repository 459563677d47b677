import { defineProblems } from '../../../platform/errors.ts';

export const problems = defineProblems({
  unknownTask: {
    status: 400,
    en: 'The diagram has no task “{name}”.',
    ko: '다이어그램에 “{name}” 작업이 없습니다.',
    ja: '図に「{name}」というタスクはありません。',
    zh: '流程图中没有“{name}”任务。',
  },
  unknownActivity: {
    status: 400,
    en: 'The log has no activity “{name}” to match.',
    ko: '로그에 짝지을 “{name}” 활동이 없습니다.',
    ja: 'ログに、対応付ける「{name}」というアクティビティはありません。',
    zh: '日志中没有可对应的“{name}”活动。',
  },
  tooLarge: {
    status: 400,
    en: 'With all the processes that it calls, this diagram has more than {count} elements, too many to compare.',
    ko: '호출하는 프로세스까지 합하면 요소가 {count}개를 넘어 비교할 수 없습니다.',
    ja: '呼び出すプロセスを含めると要素が {count} 個を超えるため、比較できません。',
    zh: '连同所调用的流程，此流程图的元素超过 {count} 个，无法比较。',
  },
  noWayToEnd: {
    status: 400,
    en: 'No way through this diagram reaches an end, so no case could fit it. Look for a loop that has no way out.',
    ko: '이 다이어그램은 어느 길로 가도 끝에 닿지 않아 어떤 케이스도 맞을 수 없습니다. 빠져나갈 길이 없는 반복이 있는지 살펴보세요.',
    ja: 'この図はどの経路も終了に達しないため、どのケースも適合しません。抜け道のないループがないか確認してください。',
    zh: '此流程图的任何路径都到不了终点，因此没有案例能够符合。请检查是否有无法退出的循环。',
  },
  noModel: {
    status: 400,
    en: 'This filter needs a diagram to compare with.',
    ko: '이 필터에는 비교할 다이어그램이 필요합니다.',
    ja: 'このフィルターには比較する図が必要です。',
    zh: '此筛选需要一个用于比较的流程图。',
  },
  notOwnFile: {
    status: 404,
    en: 'That diagram is not among your files. Upload it again.',
    ko: '그 다이어그램은 내 파일에 없습니다. 다시 올려 주세요.',
    ja: 'その図はあなたのファイルにありません。もう一度アップロードしてください。',
    zh: '你的文件中没有该流程图。请重新上传。',
  },
});
