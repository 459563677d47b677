const words = (text: string) => text.trim().split(/\s+/);
const joined = (firsts: string, seconds: string) =>
  words(firsts).flatMap((first) => words(seconds).map((second) => first + second));

/** As `plain` gives them, the likeliest first. */
const NAMES = {
  case: [
    ...words(
      'caseconceptname caseid case casenumber caseno casename casekey traceid trace processinstanceid instanceid',
    ),
    ...words('케이스id 케이스 사례id 사례 건번호 ケースid ケース 案例id 案例 fallid'),
    ...joined('케이스 사례 접수 주문 문서 요청 신청 티켓', '번호 id 아이디'),
    ...joined('ケース 案件 受付 注文 受注 伝票 申請 チケット', '番号 id no'),
    ...joined('案例 案件 订单 工单 实例 流程实例 申请', '编号 号 id'),
    ...joined('order ticket incident request issue claim application', 'id number no key'),
    ...joined('fall vorgang vorgangs beleg auftrag auftrags ticket', 'nummer nr id'),
    'ticket',
  ],
  activity: words(`conceptname activity activityname eventname task taskname step stepname action event eventtype
    활동 활동명 액티비티 작업 작업명 단계 단계명 업무 업무명 이벤트 이벤트명 アクティビティ アクティビティ名 作業 作業名 活動 活動名
    工程 工程名 タスク タスク名 ステップ イベント イベント名 活动 活动名称 活动名 任务 任务名称 步骤 环节 事件 事件名称 操作
    aktivität tätigkeit arbeitsschritt schritt`),
  resource: words(`orgresource resource resourcename performer performedby originator user username userid assignee
    employee operator worker agent actor 담당자 수행자 처리자 작업자 사용자 리소스 자원 担当者 担当 作業者 処理者 実行者 リソース
    ユーザー 资源 执行人 执行者 处理人 负责人 操作人 操作员 经办人 用户 ressource bearbeiter benutzer 결재자 承認者 审批人`),
  lifecycle: words('lifecycletransition lifecycle transition 라이프사이클 생명주기 ライフサイクル 生命周期'),
};
/** These may be meant, which is for the user to say. */
const SUGGESTED = {
  case: words('id key no nr number order 번호 番号 编号'),
  activity: words('status state stage phase 상태 구분 状態 ステータス 状态 阶段'),
};

const MOMENT = `timestamp datetime dateandtime time date at on ts 타임스탬프 일시 시각 시간 날짜 일자 일 タイムスタンプ 日時 時刻 時間 日付
  年月日 日 时间戳 日期时间 时间 时刻 日期 zeitstempel datum uhrzeit zeit`;
const STARTING = 'start started starting begin began begun beginn anfang 시작 착수 開始 着手 开始';
const ENDING =
  'complete completed completion end ended ending finish finished ende 완료 종료 결재 完了 終了 结束 完成 办结';
const withSide = (side: string) => [...joined(side, MOMENT), ...joined('time date timestamp', side), ...words(side)];

/** A time is when a step starts, when it ends, or just when it happened. */
export type Side = 'start' | 'end' | 'either';
const TIMES = new Map(
  (
    [
      ['either', ['timetimestamp', 'timestamp']],
      ['end', withSide(ENDING)],
      ['either', [...joined('event activity 발생 처리 활동 発生 処理 実行 发生 操作 处理 活动 事件', MOMENT)]],
      ['either', words(MOMENT).filter((word) => !/^(at|on)$/.test(word))],
      ['start', withSide(STARTING)],
    ] as const
  )
    .flatMap(([side, names]) => names.map((name) => [name, side] as const))
    .map(([name, side], rank) => [name, { side, rank }]),
);

/** Without spaces, signs and capitals. */
export const plain = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Also without a remark, as in "Time (UTC)". */
const bare = (name: string) => plain(name.replace(/(?<=\S)\s*[(（[].*$/s, ''));

function firstOf(known: string[], headings: string[]): string | undefined {
  const bares = headings.map(bare);
  return headings[known.map((name) => bares.indexOf(name)).find((place) => place >= 0) ?? -1];
}

export const headingFor = (role: keyof typeof NAMES, headings: string[]) => firstOf(NAMES[role], headings);
export const suggestionFor = (role: keyof typeof SUGGESTED, headings: string[]) => firstOf(SUGGESTED[role], headings);
export const sideOf = (heading: string): Side | undefined => TIMES.get(bare(heading))?.side;

/** Those that name a time, the likeliest first. */
export const timeHeadings = (headings: string[]) =>
  headings.filter(sideOf).toSorted((a, b) => (TIMES.get(bare(a))?.rank ?? 0) - (TIMES.get(bare(b))?.rank ?? 0));

/** When work came in, be it that of one step or of the whole case. */
export const isArrival = (heading: string) =>
  /^(created|received|assigned|arriv|eingang|erstellt|접수|도착|수신|배정|요청|생성|受付|到着|受信|依頼|作成|到达|接收|创建|分配)/.test(
    plain(heading),
  );

export const isDuration = (heading: string) =>
  /dur|elapsed|spent|hours|dauer|소요|기간|경과|所要|工数|耗时|时长|用时/.test(plain(heading));

const UNITS = [
  [/^(ms|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?|sek|sekunden|초|秒)$/, 1000],
  [/^(mins?|minutes?|minuten|분|分|分钟)$/, 60_000],
  [/^(h|hrs?|hours?|std|stunden|시간|時間|小时)$/, 3_600_000],
] as const;

/** In milliseconds, if the heading names a step's length and its unit. A day may be a working day, so it does not count. */
export function unitOfDuration(heading: string): number | undefined {
  const [, unit = ''] = /^(?:duration|dauer|소요시간|所要時間|耗时|时长|用时)(?:in)?(.+)$/.exec(plain(heading)) ?? [];
  return UNITS.find(([names]) => names.test(unit))?.[1];
}

/** The name of a case's attribute, if the heading is marked as one in the way of pm4py or of Disco. */
export const caseAttributeIn = (heading: string) => /^(?:case:|\(case\) )(.+)/s.exec(heading)?.[1];

export const isZone = (heading: string) =>
  /^(timezone|tz|utcoffset|zeitzone|표준시간대|タイムゾーン|时区)$/.test(plain(heading));
