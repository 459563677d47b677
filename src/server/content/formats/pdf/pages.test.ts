import { encode as encodeBmp } from 'bmp-ts';
import { unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { BUDGET, Desk, LETTER } from '../../../../../tests/support/documents.js';
import { QUOTATION, sealPicture } from '../../../../../tests/support/pdfs.js';
import { WORK } from '../work.ts';
import { widthOf } from './fonts.ts';
import { pagesOf } from './pages.ts';

const WORDS = ['견적서', 'みつもり書', '报价单', 'Café'];
const SENTENCE = WORDS.join(' ');
const SHEET = 'xl/worksheets/sheet1.xml';
const CHART = { op: 'chart', type: 'column', title: '분기 매출', categories: ['봄', '여름'] };

const times = (length, item) => Array.from({ length }, (_, index) => item(index));
const paragraphs = (...texts) => ({ op: 'insert', blocks: texts.map((text) => ({ type: 'paragraph', text })) });
const cells = (...values) => ({ op: 'set', at: 'A1', values });

async function make(desk, name, ...ops) {
  const seal = { ...desk.write('seal.png', sealPicture()), given: 'seal.png' };
  desk.write(name, (await WORK.edit({ name }, ops, [], [seal])).bytes);
}

/** The text of each page, as a reader of the PDF finds it. */
async function print(desk, name, ...options) {
  const { bytes, unprinted, review } = await WORK.pdf(desk.source(name), ...options);
  desk.write('out.pdf', bytes);
  const lines = Map.groupBy(await desk.lines('out.pdf'), ({ page }) => page);
  const pages = [...lines.values()].map((own) => own.flatMap(({ text, row }) => row ?? text).join(' '));
  return { pages, unprinted, review, raw: Buffer.from(bytes).toString('latin1') };
}

const flat = (marks) => marks.flatMap((mark) => (mark.kind === 'group' ? flat(mark.marks) : mark));
async function marksOf(desk, name) {
  const pages = await pagesOf({ name, bytes: desk.bytes(name) });
  return times(pages.count, (index) => flat(pages.draw(index).marks));
}

test.for([
  ['a.xlsx', [cells(WORDS)]],
  ['a.docx', [paragraphs(SENTENCE)]],
  ['a.hwp', [paragraphs(SENTENCE)]],
  ['a.hwpx', [paragraphs(SENTENCE)]],
  ['a.pptx', [{ op: 'add_slide', title: 'Plan', bullets: [SENTENCE] }]],
  ['a.csv', WORDS.join(',')],
  ['a.txt', SENTENCE],
  ['a.md', `# ${SENTENCE}`],
  ['a.svg', `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 80"><text x="9" y="40">${SENTENCE}</text></svg>`],
])('%s becomes a PDF that holds its own Korean, Japanese and Chinese letters', async ([name, content]) => {
  using desk = new Desk();
  await (Array.isArray(content) ? make(desk, name, ...content) : desk.write(name, content));
  const { pages, unprinted, raw } = await print(desk, name);
  expect(pages.join('').replaceAll(' ', '')).toContain(WORDS.join(''));
  expect(unprinted).toEqual({ counts: {}, notes: [] });
  expect(raw.match(/\/FontFile\d/g)).toHaveLength(raw.match(/\/Type \/FontDescriptor/g).length);
  expect(raw).toMatch(/\+NotoSansKR/);
  expect(raw.length).toBeLessThan(100_000);
});

test.for(['a.docx', 'a.hwpx'])('%s keeps its header, footer, page numbers and seal', async (name) => {
  using desk = new Desk();
  await make(
    desk,
    name,
    paragraphs('대표 (인)', ...times(55, (index) => `조항 ${index}`)),
    { op: 'page', header: '대외비', footer: '마당상회', pageNumbers: true },
    { op: 'picture', path: 'seal.png', over: '(인)', width: 12 },
  );
  const { pages, raw, unprinted } = await print(desk, name);
  expect(pages[1].replaceAll(' ', '')).toMatch(/^대외비.*조항54(마당상회\D*2|-2-마당상회)/);
  expect(raw).toMatch(/\/Width 120\b/);
  expect(unprinted.counts).toEqual({});
});

test.for([
  ['a.docx', [{ ...CHART, series: [{ name: '서울', values: [3, 5] }] }]],
  [
    'a.xlsx',
    [cells(['철', '서울'], ['봄', 3], ['여름', 5]), { ...CHART, categories: undefined, data: 'A1:B3', at: 'A6' }],
  ],
])('a chart in %s is drawn with its words', async ([name, ops]) => {
  using desk = new Desk();
  await make(desk, name, ...ops);
  expect((await print(desk, name)).pages[0]).toMatch(/분기 매출.*봄.*여름/);
});

test('a combined chart shows each of its plots, and says that they are apart', async () => {
  using desk = new Desk();
  await make(desk, 'a.docx', { ...CHART, series: [{ name: '서울', values: [3, 5] }] });
  const path = Object.keys(desk.parts('a.docx')).find((each) => /charts\/chart\d+\.xml$/.test(each));
  desk.patch('a.docx', path, (chart) =>
    chart.replace(/<c:barChart>.*<\/c:barChart>/s, (plot) => plot + plot.replaceAll('barChart', 'radarChart')),
  );
  const { pages, unprinted } = await print(desk, 'a.docx');
  expect(pages[0].match(/여름/g)).toHaveLength(2);
  expect(unprinted).toEqual({ counts: {}, notes: ['charts'] });
});

test('a merged title that is too long stays within its cells, and the seal on its row stays round', async () => {
  using desk = new Desk();
  const title = '2026년 상반기 지역별 매출과 수금 현황 보고서 (영업본부)';
  await make(
    desk,
    'a.xlsx',
    ...QUOTATION,
    cells([title]),
    { op: 'height', at: '1:1', points: 15 },
    { op: 'picture', path: 'seal.png', at: 'D1', width: 12 },
  );
  const [marks] = await marksOf(desk, 'a.xlsx');
  const lines = marks.filter(({ look }) => look?.size > 15);
  const right = Math.max(...marks.flatMap(({ path = '' }) => [...path.matchAll(/H([\d.]+)/g)].map(([, x]) => +x)));
  expect(
    lines
      .map(({ text }) => text)
      .join('')
      .replaceAll(' ', ''),
  ).toBe(title.replaceAll(' ', ''));
  for (const { x, y, text, look } of lines) {
    expect([x > 0, y > look.size * 0.8, x + widthOf(text, look) < right]).toEqual([true, true, true]);
    expect(y).toBeLessThan(marks.find((mark) => mark.text?.startsWith('수신')).y - 11);
  }
  const shapes = marks.filter(({ kind }) => kind === 'picture').map(({ frame }) => frame.width / frame.height);
  expect(shapes).toEqual([expect.closeTo(1), expect.closeTo(1)]);
});

test('a row that is higher than a page goes on over the next, with each word once', async () => {
  using desk = new Desk();
  const words = times(70, (index) => `낱말${index}`);
  await make(desk, 'a.xlsx', cells([words.join('\n')], ['끝']), { op: 'format', at: 'A1', wrap: true, size: 20 });
  const { pages } = await print(desk, 'a.xlsx');
  expect(pages.length).toBeGreaterThan(2);
  expect(pages.join(' ').split(' ')).toEqual([...words, '끝']);
  expect((await marksOf(desk, 'a.xlsx')).flat().filter(({ text }) => text?.startsWith('낱말'))).toHaveLength(70);
});

test('a long sheet repeats its titles, numbers its pages and keeps merged cells on one page', async () => {
  using desk = new Desk();
  const rows = times(70, (index) => [`품목${index}`, index === 40 ? '묶음' : null]);
  await make(
    desk,
    'a.xlsx',
    cells(['이름'], ...rows),
    { op: 'merge', at: 'B42:B60' },
    { op: 'page', titleRows: '1:1', footer: '마당', pageNumbers: true },
  );
  const { pages } = await print(desk, 'a.xlsx');
  expect(pages).toEqual([
    expect.stringMatching(/^이름 품목0 .*품목39 마당 1/),
    expect.stringMatching(/^이름 품목40 .*묶음.*마당 2/),
  ]);
});

test('a form keeps its crossed cells and its spread labels', async () => {
  using desk = new Desk();
  await make(
    desk,
    'a.xlsx',
    cells(['품명']),
    { op: 'width', at: 'A:A', characters: 20 },
    { op: 'format', at: 'A1', align: 'center' },
  );
  desk.patch('a.xlsx', 'xl/styles.xml', (styles) =>
    styles
      .replace('"center"', '"distributed"')
      .replace('<border>', '<border diagonalDown="1">')
      .replace('<diagonal/>', '<diagonal style="thin"/>'),
  );
  const [[crossing, label]] = await marksOf(desk, 'a.xlsx');
  const [, width] = /^M0 0L([\d.]+) [1-9]/.exec(crossing.path);
  expect(label.x * 2 + widthOf(label.text, label.look) + label.spacing).toBeCloseTo(Number(width), 1);
});

const cellIs = (operator, ...values) =>
  `type="cellIs" operator="${operator}">${values.map((each) => `<formula>${each}</formula>`).join('')}`;

test.for([
  ['type="expression"><formula>$B1="x"</formula>', '1 9'],
  ['type="expression"><formula>MOD(ROW(),2)=0</formula>', '4 9'],
  [cellIs('greaterThan', '$A$2'), '9 9'],
  [cellIs('between', 5, 1), '1 4'],
  [cellIs('notBetween', 2, 5), '1 9 9'],
  ['type="top10" rank="2" bottom="1">', '1 4'],
  ['type="aboveAverage">', '9 9'],
  ['type="duplicateValues">', '9 9'],
])('the conditional format %s colours %s', async ([rule, coloured]) => {
  using desk = new Desk();
  await make(desk, 'a.xlsx', cells([1, 'x'], [4], [9, 'x'], [9]));
  const format = '<dxfs count="1"><dxf><font><color rgb="FFFF0000"/></font></dxf></dxfs>';
  desk.patch('a.xlsx', 'xl/styles.xml', (styles) => styles.replace('</styleSheet>', `${format}$&`));
  const rules = `<conditionalFormatting sqref="A1:A4"><cfRule dxfId="0" priority="1" ${rule}</cfRule></conditionalFormatting>`;
  desk.patch('a.xlsx', SHEET, (sheet) => sheet.replace('</sheetData>', (end) => end + rules));
  const [marks] = await marksOf(desk, 'a.xlsx');
  expect(marks.flatMap(({ look, text }) => (look?.color === '#ff0000' ? text : [])).join(' ')).toBe(coloured);
});

test('a colour scale is drawn, and icons are named as missing', async () => {
  using desk = new Desk();
  await make(desk, 'a.xlsx', cells([0], [5], [10]));
  const rules = `<conditionalFormatting sqref="A1:A3"><cfRule type="iconSet" priority="2"><iconSet/></cfRule>
    <cfRule type="colorScale" priority="1"><colorScale><cfvo type="min"/><cfvo type="max"/>
    <color rgb="FF000000"/><color rgb="FFC80000"/></colorScale></cfRule></conditionalFormatting>`;
  desk.patch('a.xlsx', SHEET, (sheet) => sheet.replace('</sheetData>', `$&${rules}`));
  expect((await marksOf(desk, 'a.xlsx'))[0].flatMap(({ fill }) => fill ?? [])).toEqual([
    '#000000',
    '#640000',
    '#c80000',
  ]);
  expect((await print(desk, 'a.xlsx')).unprinted.counts).toEqual({ rules: 1 });
});

test('a BMP picture is drawn, and one in an unknown form is named as missing', async () => {
  using desk = new Desk();
  await make(desk, 'a.xlsx', ...QUOTATION);
  const path = Object.keys(desk.parts('a.xlsx')).find((each) => each.includes('media/'));
  const holding = (bytes) => desk.write('b.xlsx', zipSync({ ...unzipSync(desk.bytes('a.xlsx')), [path]: bytes }));
  holding(encodeBmp({ data: Buffer.alloc(7 * 7 * 4, 90), width: 7, height: 7, bitPP: 24 }).data);
  expect((await print(desk, 'b.xlsx')).raw).toMatch(/\/Width 7\b/);
  holding(Buffer.from('no picture'));
  expect((await print(desk, 'b.xlsx')).unprinted.counts).toEqual({ pictures: 1 });
});

test('ruby and text art in an HWPX file keep their words', async () => {
  using desk = new Desk();
  await make(desk, 'a.hwpx', paragraphs('자리'));
  const objects = `<hp:dutmal posType="TOP"><hp:mainText>漢字</hp:mainText><hp:subText>한자</hp:subText></hp:dutmal><hp:textart id="7" text="봄축제"/>`;
  desk.patch('a.hwpx', 'Contents/section0.xml', (section) => section.replace('<hp:t>자리</hp:t>', objects));
  expect((await print(desk, 'a.hwpx')).pages[0].replaceAll(' ', '')).toBe('漢字(한자)봄축제');
});

test('emoji are drawn, and letters that no font has are named', async () => {
  using desk = new Desk();
  desk.write('a.md', 'Done ✅ 🚀');
  expect(await print(desk, 'a.md')).toMatchObject({ pages: ['Done ✅ 🚀'], unprinted: { notes: [] } });
  desk.write('a.md', 'Hello สวัสดี');
  expect((await print(desk, 'a.md')).unprinted.notes).toEqual(['letters']);
});

test.for(['a.csv', 'a.txt'])('%s in an older encoding is printed', async (name) => {
  using desk = new Desk();
  desk.write(name, iconv.encode('점심은 똠방각하와 함께 먹었습니다', 'cp949'));
  expect((await print(desk, name)).pages).toEqual(['점심은 똠방각하와 함께 먹었습니다']);
  desk.write(name, iconv.encode('점심', 'utf16le', { addBOM: true }));
  expect((await print(desk, name)).pages).toEqual(['점심']);
});

test('a sheet of too many pages is refused, and one sheet of it can still be printed', async () => {
  using desk = new Desk();
  await make(
    desk,
    'a.xlsx',
    { op: 'set', at: 'A200000', values: [['far']] },
    { op: 'add_sheet', name: 'Short' },
    { op: 'set', at: 'Short!A1', values: [['near']] },
  );
  await expect(print(desk, 'a.xlsx')).rejects.toThrow(/more than 2,?000 pages/);
  expect((await print(desk, 'a.xlsx', 'Short')).pages).toEqual(['near']);
});

test.for([
  ['a.xlsx', [...BUDGET, { op: 'set', at: 'A70', values: [['Later']] }], 'A70'],
  [
    'a.docx',
    [...LETTER, { op: 'insert', blocks: [{ type: 'page_break' }, { type: 'table', rows: [['Later']] }] }],
    'T2',
  ],
  ['a.pptx', ['First', 'Later'].map((title) => ({ op: 'add_slide', title })), 'S2'],
])('a place in %s leads to the picture of its page', async ([name, ops, at]) => {
  using desk = new Desk();
  await make(desk, name, ...ops);
  const source = desk.source(name);
  expect((await WORK.picture(source, 1)).page.svg).not.toContain('Later');
  expect(await WORK.picture(source, 1, at)).toMatchObject({
    number: 2,
    page: { svg: expect.stringContaining('Later') },
  });
  expect(await WORK.picture(source, 3)).toEqual({ number: 3, count: 2, page: undefined });
});

test('a row that is taller than a page goes on, and text that runs off a slide is named', async () => {
  using desk = new Desk();
  const words = times(1200, (index) => `w${index}`);
  desk.write('a.md', `| Key | Value |\n|---|---|\n| All | ${words.join(' ')} |`);
  const { pages, unprinted } = await print(desk, 'a.md');
  expect([pages.join(' ').match(/w\d+/g), unprinted.notes]).toEqual([words, []]);
  await make(desk, 'a.pptx', { op: 'add_slide', title: 'Plan', bullets: words.slice(0, 40) });
  expect((await print(desk, 'a.pptx')).unprinted.notes).toEqual(['overflow']);
});
