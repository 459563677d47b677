import { catalogue } from './catalogue.ts';

export const t = catalogue({
  where: { en: 'Where it works', ko: '작업 위치', ja: '作業する場所', zh: '工作位置' },
  inFolder: { en: 'Project’s folder', ko: '프로젝트 폴더', ja: 'プロジェクトのフォルダー', zh: '项目文件夹' },
  ownWorkspace: { en: 'Own workspace', ko: '전용 작업 공간', ja: '専用ワークスペース', zh: '独立工作区' },
  base: { en: 'Start from', ko: '시작 브랜치', ja: '開始ブランチ', zh: '起始分支' },
  checkedOut: { en: 'Checked out', ko: '현재 브랜치', ja: '現在のブランチ', zh: '当前分支' },
  remote: { en: 'On the remote', ko: '원격 브랜치', ja: 'リモートブランチ', zh: '远程分支' },
  ownText: {
    en: 'It works on a branch of its own, from the last commit. Your folder stays as it is until you land the result.',
    ko: '마지막 커밋에서 시작해 전용 브랜치에서 작업합니다. 결과를 반영하기 전까지 내 폴더는 그대로입니다.',
    ja: '最後のコミットから専用のブランチで作業します。結果を取り込むまで、あなたのフォルダーは変わりません。',
    zh: '它从最后一次提交开始，在独立分支上工作。合入结果之前，你的文件夹不会改变。',
  },
  settingsText: {
    en: 'How each task’s workspace in {name} is prepared and checked.',
    ko: '{name}의 작업 공간을 준비하고 검사하는 방법입니다.',
    ja: '{name} の各ワークスペースを準備し、チェックする方法です。',
    zh: '{name} 中每个任务的工作区如何准备和检查。',
  },
  copy: { en: 'Files to copy', ko: '복사할 파일', ja: 'コピーするファイル', zh: '要复制的文件' },
  copyHint: {
    en: 'More ignored files to copy, as the lines of a .gitignore. Local settings such as .env are copied already.',
    ko: '추가로 복사할 무시된 파일을 .gitignore 형식으로 적습니다. .env 같은 로컬 설정은 이미 복사됩니다.',
    ja: '追加でコピーする無視対象のファイルを .gitignore の形式で書きます。.env などのローカル設定はすでにコピーされます。',
    zh: '要额外复制的被忽略文件，写法同 .gitignore。.env 等本地设置已会自动复制。',
  },
  setup: { en: 'Set-up command', ko: '준비 명령', ja: 'セットアップのコマンド', zh: '准备命令' },
  setupHint: {
    en: 'Runs in each new workspace, before its agent starts.',
    ko: '새 작업 공간마다 에이전트가 시작하기 전에 실행됩니다.',
    ja: '新しいワークスペースごとに、エージェントの開始前に実行されます。',
    zh: '在每个新工作区中、智能体开始之前运行。',
  },
  teardown: { en: 'Teardown command', ko: '정리 명령', ja: '後片付けのコマンド', zh: '清理命令' },
  teardownHint: {
    en: 'Runs before a workspace is removed.',
    ko: '작업 공간을 제거하기 전에 실행됩니다.',
    ja: 'ワークスペースを削除する前に実行されます。',
    zh: '在移除工作区之前运行。',
  },
  check: { en: 'Check command', ko: '검사 명령', ja: 'チェックのコマンド', zh: '检查命令' },
  checkHint: {
    en: 'Must pass on the merged work before a task lands.',
    ko: '작업을 반영하기 전에 병합된 결과에서 통과해야 합니다.',
    ja: 'タスクを取り込む前に、マージした状態で成功する必要があります。',
    zh: '任务合入之前，必须在合并后的内容上通过。',
  },
  found: {
    en: 'Found in {file}, and used while this is empty:',
    ko: '{file}에서 찾았으며, 비워 두면 사용됩니다:',
    ja: '{file} で見つかりました。空欄の間はこれを使います:',
    zh: '在 {file} 中找到，留空时使用：',
  },
  saved: { en: 'The settings were saved', ko: '설정을 저장했습니다', ja: '設定を保存しました', zh: '设置已保存' },
});
