import { catalogue } from './catalogue.ts';

export const t = catalogue({
  workflow: { en: 'Workflow', ko: '워크플로', ja: 'ワークフロー', zh: '工作流' },
  workflows: { en: 'Workflows', ko: '워크플로', ja: 'ワークフロー', zh: '工作流' },
  newWorkflow: { en: 'New workflow', ko: '새 워크플로', ja: '新しいワークフロー', zh: '新建工作流' },
  graph: { en: 'Steps', ko: '단계', ja: 'ステップ', zh: '步骤' },
  loop: {
    en: '{verdict} goes back to {step}, for at most {count} rounds',
    ko: '{verdict}이면 {step}(으)로 돌아갑니다(최대 {count}회)',
    ja: '{verdict} なら {step} に戻ります (最大 {count} 回)',
    zh: '{verdict} 时回到 {step}，最多 {count} 轮',
  },
  line: { en: 'Line {line}', ko: '{line}행', ja: '{line} 行目', zh: '第 {line} 行' },
  text: {
    en: 'The workflow, in YAML or JSON',
    ko: '워크플로(YAML 또는 JSON)',
    ja: 'ワークフロー (YAML または JSON)',
    zh: '工作流（YAML 或 JSON）',
  },
  builtin: { en: 'Built in', ko: '기본 제공', ja: '組み込み', zh: '内置' },
  user: { en: 'Yours', ko: '내 것', ja: '自分用', zh: '我的' },
  project: { en: "The project's", ko: '프로젝트', ja: 'プロジェクト', zh: '项目' },
  savesACopy: {
    en: 'Saving makes a copy of your own. Change its name to keep both.',
    ko: '저장하면 내 사본이 생깁니다. 둘 다 쓰려면 이름을 바꾸세요.',
    ja: '保存すると自分用のコピーができます。両方使うには名前を変えてください。',
    zh: '保存会生成你自己的副本。若要两者并存，请改名。',
  },
  fixFirst: {
    en: 'Fix its problems first.',
    ko: '먼저 문제를 고치세요.',
    ja: '先に問題を直してください。',
    zh: '请先修正其中的问题。',
  },
  saved: { en: 'Saved {name}', ko: '{name} 저장됨', ja: '{name} を保存しました', zh: '已保存 {name}' },
  deleteNamed: {
    en: 'Delete {name}?',
    ko: '{name}을(를) 삭제할까요?',
    ja: '{name} を削除しますか？',
    zh: '删除 {name}？',
  },
  deleted: { en: 'Deleted {name}', ko: '{name} 삭제됨', ja: '{name} を削除しました', zh: '已删除 {name}' },
});

export const types = catalogue({
  research: { en: 'Research', ko: '조사', ja: '調査', zh: '调研' },
  design: { en: 'Design', ko: '설계', ja: '設計', zh: '设计' },
  scaffold: { en: 'Scaffold', ko: '뼈대', ja: 'ひな形', zh: '搭建' },
  implement: { en: 'Implement', ko: '구현', ja: '実装', zh: '实现' },
  test: { en: 'Test', ko: '테스트', ja: 'テスト', zh: '测试' },
  review: { en: 'Review', ko: '검토', ja: 'レビュー', zh: '审阅' },
  docs: { en: 'Docs', ko: '문서', ja: 'ドキュメント', zh: '文档' },
  agent: { en: 'Agent', ko: '에이전트', ja: 'エージェント', zh: '智能体' },
  plan: { en: 'Plan', ko: '계획', ja: '計画', zh: '计划' },
  check: { en: 'Check', ko: '검사', ja: 'チェック', zh: '检查' },
  command: { en: 'Command', ko: '명령', ja: 'コマンド', zh: '命令' },
  approval: { en: 'Approval', ko: '승인', ja: '承認', zh: '批准' },
  pick: { en: 'Pick', ko: '선택', ja: '選択', zh: '择优' },
});

export const builtins = catalogue({
  quick: {
    en: 'Design the change, make it, and run the checks.',
    ko: '변경을 설계하고 구현한 뒤 검사합니다.',
    ja: '変更を設計、実装し、チェックします。',
    zh: '设计、实现，再运行检查。',
  },
  review: {
    en: 'One agent makes the change, and another reviews it until it passes.',
    ko: '한 에이전트가 구현하고 다른 에이전트가 통과할 때까지 검토합니다.',
    ja: '1 つのエージェントが実装し、別のエージェントが通るまでレビューします。',
    zh: '一个智能体实现，另一个审阅，直到通过。',
  },
  docs: {
    en: 'Study the code, then write its documentation.',
    ko: '코드를 조사한 뒤 문서를 씁니다.',
    ja: 'コードを調べてからドキュメントを書きます。',
    zh: '先研究代码，再编写文档。',
  },
  full: {
    en: 'From research to a reviewed and documented change.',
    ko: '조사부터 검토와 문서화까지 진행합니다.',
    ja: '調査からレビューとドキュメントまで進めます。',
    zh: '从调研一直到审阅和文档。',
  },
  auto: {
    en: 'An agent splits the goal into a plan, which you can edit before it runs.',
    ko: '에이전트가 목표를 계획으로 나누고, 실행 전에 편집할 수 있습니다.',
    ja: 'エージェントが目標を計画に分けます。実行前に編集できます。',
    zh: '智能体把目标拆成计划，你可以在运行前编辑。',
  },
  company: {
    en: 'Departments hand the work on through gates, and show in the office.',
    ko: '부서들이 관문을 거쳐 일을 넘기며 사무실에 나타납니다.',
    ja: '部署がゲートを通して仕事を引き継ぎ、オフィスに表示されます。',
    zh: '各部门经过关卡交接工作，并显示在办公室中。',
  },
  race: {
    en: "Several agents try the same task, and the project's checks pick the winner.",
    ko: '여러 에이전트가 같은 일을 하고 프로젝트의 검사가 승자를 고릅니다.',
    ja: '複数のエージェントが同じ課題に挑み、プロジェクトのチェックで勝者を選びます。',
    zh: '多个智能体尝试同一任务，由项目的检查选出胜者。',
  },
});
