import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { App, PHONE, expect, test } from '../support/browser-test.js';
import { APPROVE, RECEIPT, setUpProcess } from '../support/claims.js';
import { PASSWORD, Teammate } from '../support/people.js';

const CLAIM = {
  name: '경비 청구',
  language: 'ko',
  form: ['용도: text', '금액: number', '사용일: date', '법인카드: yes/no', '영수증: file'],
  steps: [
    {
      name: '검토',
      reviewers: ['재무팀', '법무팀'],
      decision: { accept: '승인', reject: '반려' },
      due: 'P3D',
      remindEvery: 'P1D',
    },
    { name: '지급', role: '재무팀' },
  ],
};

/** A browser in Korean in which this person is logged in. */
async function browserOf(person, { browser, world, faults }, options) {
  const context = await browser.newContext({ locale: 'ko-KR', ...options });
  context.on('weberror', (error) => faults.push(error.error().stack));
  world.onClose(() => context.close());
  const app = new App(await context.newPage(), world);
  await app.page.goto(`${world.server.url}/approvals`);
  await app.page.locator('[name=email]').fill(person.email);
  await app.page.getByLabel('비밀번호').fill(PASSWORD);
  await app.page.keyboard.press('Enter');
  return app;
}

/** Brings the stored reminders forward, as if a day had passed. The server reads them again within seconds. */
function passTime(world) {
  using db = new DatabaseSync(join(world.home, '.madang/madang.db'), { timeout: 5000 });
  db.exec("UPDATE alarms SET at = 1 WHERE kind = 'reminder'");
}

test('an expense claim in Korean: a receipt, two reviewers of whom one refuses, and a reminder', async ({
  browser,
  world,
}) => {
  test.slow();
  const place = { browser, world, faults: [] };
  const people = await Promise.all(['Sales', 'Finance', 'Legal'].map((name) => Teammate.join(world, name)));
  for (const [index, name] of ['영업 담당', '재무 담당', '법무 담당'].entries())
    await people[index].api('POST /api/me', { name });
  await setUpProcess(world, CLAIM, { 재무팀: people[1], 법무팀: people[2] });
  const rowIn = ({ page }) => page.getByRole('main').getByRole('link', { name: /^경비 청구 · 부산 출장 · 1,650,000/ });

  const sales = await browserOf(people[0], place, PHONE);
  await expect(sales.page.getByText('처리할 일이 없습니다')).toBeVisible();
  await sales.page.getByRole('link', { name: '새 요청' }).click();
  await sales.page.getByRole('link', { name: /경비 청구/ }).click();
  await sales.button('시작').click();
  await sales.page.getByLabel('용도').fill('부산 출장');
  await sales.page.getByLabel('금액').fill('1650000');
  await sales.page.getByLabel('사용일').fill('2026-01-05');
  await sales.page.getByLabel('법인카드').selectOption('아니요');
  const [camera] = await Promise.all([sales.page.waitForEvent('filechooser'), sales.button('사진 찍기').click()]);
  await camera.setFiles({ name: '영수증.png', mimeType: 'image/png', buffer: RECEIPT });
  await expect(sales.button('영수증.png 빼기')).toBeVisible();
  await sales.expectAccessible();
  await sales.button('시작', sales.dialog).click();
  await expect(sales.page.getByText('검토 (법무팀) · 법무 담당 님 차례')).toBeVisible();
  await expect(sales.button('승인')).toHaveCount(0);
  await sales.page.goto(`${world.server.url}/approvals?show=asked`);

  const finance = await browserOf(people[1], place, { viewport: { width: 1440, height: 900 } });
  await expect(finance.page.getByRole('navigation').getByRole('link', { name: /^결재함/ })).toHaveText('결재함1');
  await expect(rowIn(finance)).toContainText('기한');
  await finance.expectAccessible();
  await rowIn(finance).click();
  const review = finance.page.getByRole('region', { name: '검토 (재무팀)' });
  await expect(review.getByRole('definition')).toHaveText([
    '영업 담당',
    '부산 출장',
    '1,650,000',
    '2026년 1월 5일',
    '아니요',
    '영수증.png',
  ]);
  await finance.expectAccessible();
  await finance.button('영수증.png', review).click();
  await expect(finance.dialog.getByRole('img', { name: '영수증.png' })).toHaveJSProperty('naturalWidth', 120);
  const [download] = await Promise.all([
    finance.page.waitForEvent('download'),
    finance.dialog.getByRole('link', { name: '내려받기' }).click(),
  ]);
  expect(readFileSync(await download.path())).toEqual(RECEIPT);
  await finance.button('닫기').click();
  await finance.button('승인').click();
  await expect(finance.page.getByRole('navigation').getByRole('link', { name: /^결재함/ })).toHaveText('결재함');

  const legal = await browserOf(people[2], place, { ...PHONE, colorScheme: 'dark' });
  await expect(rowIn(legal)).toBeVisible();
  passTime(world);
  const notice = legal.page.getByText('다시 알림: 경비 청구');
  await expect(notice).toBeVisible();
  const row = await rowIn(legal).boundingBox();
  expect((await notice.boundingBox()).y).toBeGreaterThan(row.y + row.height);
  await expect(rowIn(legal)).toContainText('다시 알림 보냄');
  await legal.expectAccessible();
  await rowIn(legal).click();
  const [task, diagram] = [
    legal.page.getByRole('region', { name: '검토 (법무팀)' }),
    legal.page.locator('.djs-container'),
  ];
  await expect(diagram).toBeAttached();
  expect((await task.boundingBox()).y).toBeLessThan((await diagram.boundingBox()).y);
  await legal.button('반려').click();
  await expect(task.getByRole('alert')).toContainText('반려 사유를 적어 주세요');
  await legal.expectAccessible();
  await task.getByLabel('의견 또는 반려 사유').fill('계약서가 빠졌습니다.');
  await legal.button('반려').click();

  await expect(rowIn(sales)).toContainText('법무 담당 님 반려 · 계약서가 빠졌습니다.');
  await expect(rowIn(sales).getByText('반려', { exact: true })).toBeVisible();
  await sales.expectAccessible();
  await sales.page.goto(sales.page.url().replace(/\/approvals.*/, await rowIn(sales).getAttribute('href')));
  const answers = sales.page.getByRole('region', { name: '타임라인' }).getByRole('listitem');
  await expect(answers.filter({ hasText: '재무 담당' })).toContainText('승인');
  await expect(answers.filter({ hasText: '법무 담당' })).toContainText('계약서가 빠졌습니다.');
  await expect(answers.filter({ hasText: '지급' })).toHaveCount(0);
  await sales.expectAccessible();
  expect(place.faults).toEqual([]);
});

test("a form is edited in rows, and an admin's own request waits for an approver", async ({ app, page, world }) => {
  await Teammate.join(world, 'Chief');
  const id = await setUpProcess(world, { steps: [{ ...APPROVE, form: ['Note: long text?'] }] });
  await app.open(`/processes/${id}?show=edit`);
  await page.locator('.djs-element', { hasText: 'Approve' }).click();
  await app.button('Add a field').click();
  await page.keyboard.type('Account');
  const row = page.getByRole('group', { name: 'Field 2' });
  await row.getByLabel('Kind of answer').selectOption('One of a list');
  await row.getByLabel('The list').fill('travel\nmeals');
  await app.button('Move up', row).click();
  await page.getByLabel('Due within').fill('3 days');
  await app.expectAccessible();
  await app.button('Save').click();
  await expect(page.getByText(/^Version 2/)).toBeVisible();
  expect((await world.api('GET /api/process', { id })).xml).toContain('"Account: travel | meals&#10;Note: long text?"');

  await app.button('Start').click();
  await app.button('Start', app.dialog).click();
  await expect(page.getByRole('region', { name: /^Approve/ })).toContainText('Due');
  await expect(app.button('Accept')).toHaveCount(0);
  await app.expectAccessible();
  await app.button('Choose an approver').click();
  await app.button('Choose an approver', app.dialog).click();
  await expect(page.getByText('Approve · Waiting for Chief')).toBeVisible();
});
