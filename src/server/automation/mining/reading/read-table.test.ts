import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { afterAll, expect, test } from 'vitest';
import { Desk } from '../../../../../tests/support/documents.js';
import { workbookOf } from '../../../../../tests/support/workbooks.js';
import { WORK } from '../work.ts';
import { columnsOf, readLog } from './read.ts';

const HOUR = 3_600_000;
const desk = new Desk();
afterAll(() => desk[Symbol.dispose]());

const fileOf = (content, options = {}) => ({ ...desk.write('log.csv', content), options });
const lines = (...rows) => rows.join('\n');
/** An hour in the row, written as @9, stands for that time on one day. */
const atHours = (...rows) => lines(...rows).replace(/@(\d+)/g, '2026-03-20 $1:00');
const mined = (content, options) => WORK.mine(fileOf(content, options));
const hoursOf = async (content, options) => (await mined(content, options)).medianLeadTimeSeconds / 3600;
const pathOf = async (content, options) => (await mined(content, options)).topVariants[0].steps.join('');
const usesOf = async (content, options) =>
  Object.fromEntries((await readLog(fileOf(content, options))).reading.columns.map(({ name, use }) => [name, use]));

test.each([
  ['케이스,활동,날짜,시간', '2026-01-05,11:04', '2026-01-05,15:04'],
  ['접수번호,업무,일자,시각', '2026.01.05,오전 11:04', '2026.01.05,오후 3:04'],
  ['案件番号,工程,日付,時刻', '2026/1/5,22:00', '2026/1/6,2:00'],
  ['订单编号,环节,日期,时间', '2026年1月5日,11:04:30', '2026年1月5日,15:04:30'],
  ['Case,Activity,Time (UTC),Date', '23:00,2026-01-05 00:00:00', '03:00,2026-01-06 00:00:00'],
  ['Case,Activity,Date,Time', '20260105,093000', '20260105,133000'],
  ['Case,Activity,Date,Hora', '15/01/2026,11:04', '15/01/2026,15:04'],
  [
    'Case,Activity,Start Date,Start Time,End Date,End Time',
    '2026-01-05,09:00,2026-01-05,10:00',
    '2026-01-05,11:00,2026-01-05,13:00',
  ],
  [
    '케이스,활동,시작일,시작시각,종료일,종료시각',
    '2026-01-05,22:00,2026-01-05,23:00',
    '2026-01-05,23:00,2026-01-06,02:00',
  ],
  ['Case,Activity,Date,Start,End', '2026-01-05,21:00,22:00', '2026-01-05,23:00,01:00'],
  ['Case,Activity,Date,Start time', '2026-01-05,09:00', '2026-01-05,13:00'],
  ['케이스,활동,일시', '2026-01-05(월) 11:04', '2026년 1월 5일 월요일 오후 3:04'],
  ['ケース,アクティビティ,日時', 'R8.1.5 11:04', '令和8年1月5日 15時04分'],
  ['案例,活动,开始时间,结束时间', '2026-01-05 11:04,2026-01-05 12:00', '2026-01-05 13:00,2026-01-05 15:04'],
  ['Belegnummer,Tätigkeit,Beginn,Ende', '15.01.2026 09:00,15.01.2026 10:00', '15.01.2026 11:00,15.01.2026 13:00'],
  ['Fall-ID,Aktivität,Start,Ende', '15.01.2026 09:00,15.01.2026 10:00', '15.01.2026 11:00,15.01.2026 13:00'],
  ['工单编号,环节,到达时间,办结时间', '2026-01-05 09:00,2026-01-05 10:00', '2026-01-05 10:00,2026-01-05 13:00'],
  ['문서번호,단계,접수일시,결재일시', '2026-01-05 09:00,2026-01-05 10:00', '2026-01-05 10:00,2026-01-05 13:00'],
  ['Case,Task,Created,Completed', '2026-01-05 09:00,2026-01-05 10:00', '2026-01-05 10:00,2026-01-05 13:00'],
  ['Case,Task,Created,Timestamp', '2026-01-01 09:00,2026-01-05 09:00', '2026-01-01 09:00,2026-01-05 13:00'],
  ['Case,Task,Start,Duration (min)', '2026-01-05 09:00,45', '2026-01-05 10:00,180'],
  ['케이스,활동,시작일시,소요 시간(시간)', '2026-01-05 09:00,1', '2026-01-05 10:30,2.5'],
  ['Case,Task,Start,End', '1970-01-01 00:00,2026-01-05 09:00', '2026-01-05 10:00,2026-01-05 13:00'],
  ['case,activity,timestamp', '2026-03-29 00:30 CET', '2026-03-29 05:30 CEST'],
  ['case,activity,timestamp', '1/15/2026 11:59:59.5 AM', '1/15/2026 3:59:59.5 PM'],
  ['case,activity,timestamp', '2026-01-05T11:04+09:00', '2026-01-05 06:04:00Z'],
  [
    'case,activity,timestamp,Start date,End date',
    '2026-01-05 11:04,2026-01-01,2026-02-01',
    '2026-01-05 15:04,2026-01-01,2026-02-01',
  ],
])('%s takes four hours, also with the columns that the form offers', async (heading, first, second) => {
  const text = lines(heading, `1,a,${first}`, `1,b,${second}`);
  expect(await hoursOf(text)).toBe(4);
  expect(await hoursOf(text, (await columnsOf(fileOf(text), 'en')).chosen)).toBe(4);
});

test('a date finds its time of day, whichever of the two is chosen, and a length of time is not taken for one', async () => {
  const text = lines('Nr,Status,Date,Time', '1,a,2026-03-02,08:00', '1,b,2026-03-02,22:00', '1,c,2026-03-03,00:30');
  await expect(mined(text)).rejects.toThrow('(--case, --activity) from: Nr, Status, Date, Time');
  const { chosen } = await columnsOf(fileOf(text), 'en');
  expect(chosen).toEqual({ case: 'Nr', activity: 'Status', time: 'Date', clock: 'Time' });
  for (const time of ['Date', 'Time']) expect(await hoursOf(text, { case: 'Nr', activity: 'Status', time })).toBe(16.5);
  expect(await hoursOf(text, { ...chosen, clock: null })).toBe(24);
  await expect(mined(text.replace('22:00', ''), chosen)).rejects.toThrow('Line 3 has no "Time"');
  expect(await usesOf(text.replace('Time', 'Duration'), { case: 'Nr', activity: 'Status' })).toMatchObject({
    Duration: 'eventAttribute',
  });
});

test('a step that came in and was not completed keeps its case open, unless that column is set aside', async () => {
  const text = atHours('Case,Task,Received,Completed', '1,a,@9,@10', '1,b,@10,@13', '2,a,@9,@10', '2,b,@10,');
  expect(await mined(text)).toMatchObject({ medianLeadTimeSeconds: 4 * 3600, open: { cases: 1 } });
  await expect(mined(text, { start: null })).rejects.toThrow('Line 5 has no "Completed"');
});

test('rows that stand twice are counted and named', async () => {
  const text = atHours('case,activity,time', '1,a,@9', '1,a,@9', '1,b,@10', '1,b,@11', '2,b,@11');
  expect((await readLog(fileOf(text))).reading.repeats).toBe(1);
  expect((await mined(text)).events).toBe(5);
});

test('times that share an hour keep their own minutes and seconds', async () => {
  const times = Array.from({ length: 300 }, (_, step) => Date.UTC(2026, 0, 20, 11) + step * 61_250);
  const written = (time) =>
    new Date(time).toLocaleString('en-US', { timeZone: 'UTC' }).replace(/(?=\s[AP]M)/, `.${time % 1000}`);
  const log = await readLog(fileOf(lines('case;activity;time', ...times.map((time) => `1;a;${written(time)}`))));
  expect([...log.ends]).toEqual(times);
});

test('a short year is asked about, and a doubt in the last row is found by the form', async () => {
  const short = lines('케이스,활동,일시', '1,접수,26-01-05 11:04', '1,승인,26-01-06 11:04');
  await expect(mined(short)).rejects.toThrow('years=first "2026-01-05"');
  expect(await hoursOf(short, { years: 'first' })).toBe(24);
  const late = lines('case,activity,date', ...Array.from({ length: 1500 }, () => '1,a,2026-01-01'), '1,b,01/02/2026');
  expect((await columnsOf(fileOf(late), 'en')).preview.question).toMatchObject({
    about: 'dates',
    cell: { line: 1502 },
  });
});

test.each([
  ['cp949', '케이스,활동,일시', '접수', '승인'],
  ['shift_jis', 'ケース,アクティビティ,日時', '受付', '承認'],
  ['windows-1252', 'case,activity,timestamp', 'Prüfung', 'Freigabe'],
  ['utf-16', '案例,活动,时间', '受理', '批准'],
])('a log in %s is read, gzipped too', async (encoding, heading, first, second) => {
  const bytes = iconv.encode(atHours(heading, `1,${first},@9`, `1,${second},@13`), encoding);
  for (const content of [bytes, gzipSync(bytes)]) expect(await pathOf(content)).toBe(first + second);
});

test('a workbook is read from the sheet that holds the log', async () => {
  const rows = {
    A1: 'case',
    B1: 'activity',
    C1: 'timestamp',
    D1: 'Cost',
    A2: 1,
    B2: 'a',
    C2: 46_027.25,
    D2: 1.234,
    A3: 1,
    B3: 'b',
    C3: 46_027.5,
    D3: 2,
  };
  const log = await readLog(fileOf(workbookOf({ About: { A1: 'Orders' }, Events: rows })));
  expect([...log.ends]).toEqual([Date.UTC(2026, 0, 5, 6), Date.UTC(2026, 0, 5, 12)]);
  expect([...log.eventAttributes[0].values]).toEqual([1.234, 2]);
});

test.each([
  ['status', 'start', 'complete'],
  ['Event type', 'STARTED', 'Failed'],
  ['State', 'Start', 'Approved'],
  ['상태', '시작', '완료'],
  ['区分', '開始', '終了'],
  ['状态', '开始', '完成'],
])('starts and ends in the column %s are paired', async (heading, start, end) => {
  const rows = [`1,a,${start},@9`, `1,a,${end},@10`, `1,b,${start},@12`, `1,b,${end},@15`];
  const text = atHours(`case,activity,${heading},time`, ...rows);
  expect(await mined(text)).toMatchObject({ events: 4, firstPass: 1, split: { human: 4 * HOUR, queue: 2 * HOUR } });
  expect(await pathOf(text, { lifecycle: null })).toBe('aabb');
});

test('the status of a case is no lifecycle, and a start without an end keeps its case open', async () => {
  const statuses = atHours('case,activity,status,time', '1,a,Started,@9', '1,b,Assigned,@10', '1,c,Completed,@11');
  expect(await pathOf(statuses)).toBe('abc');
  const rows = ['1,a,complete,@9', '1,a,start,@9', '2,a,start,@9', '3,a,schedule,@9'];
  const log = await readLog(fileOf(atHours('case,activity,lifecycle,time', ...rows)));
  expect([[...log.firsts], [...log.isOpen]]).toEqual([
    [0, 1, 2, 3],
    [0, 1, 1],
  ]);
});

test('with only starts, a step lasts until the next one, also if the column was chosen as the time', async () => {
  const text = atHours('case,activity,Start time', '1,a,@8', '1,b,@9', '1,c,@17');
  for (const options of [{}, { time: 'Start time' }, { start: 'Start time' }])
    expect((await mined(text, options)).steps[1].time.median).toBe(8 * HOUR);
});

test('equal times keep the order of the file, read from the bottom if the newest come first', async () => {
  const rows = ['1,a,2026-03-02', '1,b,2026-03-02', '1,c,2026-03-05', '1,d,2026-03-05'];
  const sameDay = ['1,a,2026-03-02', '1,b,2026-03-02', '2,a,2026-03-05', '2,b,2026-03-05'];
  for (const [own, path] of [
    [rows, 'abcd'],
    [sameDay, 'ab'],
  ])
    for (const order of [own, own.toReversed()]) expect(await pathOf(lines('case,activity,date', ...order))).toBe(path);
});

test('a name is the same however it was typed', async () => {
  const log = await readLog(
    fileOf(lines('case,activity,user', '1,Pru\u0308fung A,Desk 1', '1,prüfung  Ａ.,ＤＥＳＫ 1')),
  );
  expect([log.activities, log.resource.texts]).toEqual([['Prüfung A'], ['Desk 1']]);
});

test('a log needs no times, but a column that may hold them is asked about', async () => {
  expect(await mined(lines('case,activity', '1,b', '1,a'))).toMatchObject({
    timing: 'none',
    topVariants: [{ steps: ['b', 'a'] }],
  });
  const text = atHours('case,activity,Wann', '1,b,@10', '1,a,@9');
  await expect(mined(text)).rejects.toThrow('(--time)');
  expect([await pathOf(text, { time: 'Wann' }), await pathOf(text, { time: null })]).toEqual(['ab', 'ba']);
  await expect(mined(text, { time: 'When' })).rejects.toThrow('(--time)');
});

test('every other column is named and kept with its kind, and nothing in it stops the import', async () => {
  const rows = [
    '1,a,@9,Desk 1,EU,"$1,200",007,@8,x,',
    '1,b,@10,-,EU,$3,8,,y,',
    '2,a,@9,Desk 2,US,,9,@7,z,',
    'Total,,,,,1203,,,,',
  ];
  const text = atHours('case,activity,time,담당자,Region,Cost,Code,Picked up,,Note', ...rows);
  const log = await readLog(fileOf(text));
  expect(log.resource).toMatchObject({ texts: ['Desk 1', 'Desk 2'], codes: Int32Array.of(0, -1, 1) });
  expect(log.caseAttributes).toMatchObject([{ name: 'Region', texts: ['EU', 'US'] }]);
  expect(log.eventAttributes).toMatchObject([
    { name: 'Cost', values: Float64Array.of(1200, 3, Number.NaN), unit: '$' },
    { name: 'Code', texts: ['007', '8', '9'] },
    { name: 'Picked up', kind: 'time' },
    { name: 'I' },
  ]);
  expect(log.reading).toMatchObject({ notes: [{ what: 'total' }] });
  expect(await usesOf(text)).toMatchObject({ 'Picked up': 'eventAttribute', Note: 'leftOut' });
  await expect(mined(text.replace('\n2,', '\nNULL,'))).rejects.toThrow('Line 4 has no "case"');
});

const contentOf = ({ reading: _reading, unpaired: _unpaired, resource, caseAttributes, eventAttributes, ...rest }) => {
  const cells = (column) =>
    column.kind === 'text' ? [...column.codes].map((code) => column.texts[code]) : [...column.values];
  const attributes = [caseAttributes, eventAttributes].map((all) =>
    all.map((column) => [column.name, column.kind, cells(column)]),
  );
  return { ...rest, resource: resource && cells(resource), attributes };
};

test.each([
  [
    'attributes',
    'case,activity,time,user,case:Size,Case name,Note,Due',
    '007,=1+1,2026-01-05 09:00:00.123456,@a,1.5,x,"a;=1+1;b",@7',
    '007,"<b>\n&",@9,,1.5,y,-2+3,',
  ],
  ['open steps', 'case,activity,start,end', '1,a,@9,@10', '1,b,@10,', '2,b,,@11'],
  ['only starts', 'case,activity,start', '1,a,@9', '1,b,@11'],
  ['no times', 'case,activity', '1,b', '1,a'],
  [
    'a lifecycle',
    'case,activity,status,time',
    '1,a,schedule,@8',
    '1,a,start,@9',
    '1,a,suspend,@10',
    '1,a,resume,@11',
    '1,a,complete,@12',
  ],
])('an export of a log with %s reads back the same, and holds no formula', async (_, ...rows) => {
  const file = fileOf(atHours(...rows));
  const expected = contentOf(await readLog(file));
  for (const format of ['xes', 'csv']) {
    const out = desk.source(`out.${format}`);
    await WORK.export(file, format, out.path);
    expect(contentOf(await readLog({ ...out, options: {} }))).toEqual(expected);
  }
  expect(desk.bytes('out.csv').toString()).not.toMatch(/[,;]"?[=+@-]/);
});

test('times whose zones cannot be told are refused with the cause', async () => {
  const usual = Array.from({ length: 1500 }, (_, row) => `${row},A,2026-03-20T09:00:00+09:00`);
  for (const late of ['2026-03-20T10:00:00', '2026. 3. 20. 오전 10:00'])
    await expect(mined(lines('Case,Activity,Time', ...usual, `1,A,${late}`))).rejects.toThrow(/Row 1502.*time zone/);
  await expect(mined(atHours('Case,Activity,Time,Time zone', '1,A,@10,KST', '1,B,@12,CET'))).rejects.toThrow(
    '"Time zone" changes',
  );
  expect(await hoursOf(atHours('Case,Activity,Time,Time zone', '1,A,@10 KST,KST', '1,B,@12 CET,CET'))).toBe(10);
  expect(await hoursOf(atHours('Case,Activity,Time,Time zone', '1,A,@10,KST', '1,B,@12,KST'))).toBe(2);
});
