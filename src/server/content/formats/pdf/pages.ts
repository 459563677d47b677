import { type CsvEncoding, extensionOf, isPdf } from '../../../../contract/content/document-formats.ts';
import type { Picture } from '../../../../contract/content/document-ops.ts';
import { PRINT_NOTES, type Unprinted } from '../../../../contract/content/printing.ts';
import { xmlText } from '../../../../contract/content/xml-text.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { EncodedText } from '../../tables/index.ts';
import { convert } from '../convert.ts';
import { type Edited, unwritten } from '../edit.ts';
import { mistake } from '../model.ts';
import { type Content, checkSvg, isSvg, open } from '../open.ts';
import { Package, unzip } from '../package.ts';
import { problems } from '../problems.ts';
import type { Hwpx } from '../prose/hwpx.ts';
import type { ProseModel } from '../prose/model.ts';
import { SheetModel } from '../sheet/model.ts';
import { parse } from '../xml.ts';
import { sizeOfSvg } from './embedded-svg.ts';
import { hwpPages } from './hwp-pages.ts';
import { type DrawnPage, type Pages, Undrawn } from './marks.ts';
import { indexByWords, pageNumberOf } from './places.ts';
import { sheetPages } from './sheets.ts';
import { slidePages } from './slides.ts';

function pageOfSvg(svg: string): DrawnPage {
  const size = sizeOfSvg(parse(svg));
  return { ...size, marks: [{ kind: 'svg', frame: { x: 0, y: 0, ...size }, svg }] };
}

/** The engine for running text is large, so only those formats load it. */
const letterPages = async (file: Package, undrawn: Undrawn) => (await import('./letter.ts')).letterPages(file, undrawn);

export interface Printing {
  /** Of a workbook, this one alone. */
  sheet?: string;
  /** Of a text or a CSV file. */
  encoding?: CsvEncoding;
  /** Those that a Markdown text shows, by the address that it gives. */
  pictures?: Map<string, Picture>;
}

/** The pages of a file in any format that Madang knows. */
export async function pagesOf(
  content: Content,
  undrawn = new Undrawn(),
  { sheet, encoding, pictures }: Printing = {},
): Promise<Pages> {
  const { name, bytes } = content;
  const extension = extensionOf(name);
  const text = () => new EncodedText({ name, bytes: () => [bytes] }, encoding).whole();
  if (/^[ct]sv$/.test(extension)) {
    const workbook = await convert(content, 'table.xlsx', { encoding });
    return pagesOf({ name: 'table.xlsx', bytes: Buffer.from(workbook.bytes) }, undrawn);
  }
  if (/^(md|markdown|txt|text|log)$/.test(extension)) {
    const { letterOfMarkdown, letterOfText } = await import('./markdown.ts');
    const letter = extension.startsWith('m')
      ? letterOfMarkdown(name, await text(), undrawn, pictures)
      : letterOfText(name, await text());
    return letterPages(letter, undrawn);
  }
  if (isPdf(name)) throw mistake(`${name} is a PDF already. office_read_document reads its text and tables.`);
  if (isSvg(content)) {
    await checkSvg(content);
    const page = pageOfSvg(xmlText(content.bytes));
    return { count: 1, draw: () => page };
  }

  const { model, inventory } = await open(content);
  const { comments, revisions, objects } = inventory.counts;
  if (comments) undrawn.notes.add('comments');
  if (model instanceof SheetModel) return sheetPages(model.workbook, undrawn, sheet);
  if (revisions) undrawn.notes.add('revisions');
  if (objects) undrawn.notes.add('objects');
  const { prose } = model as ProseModel;
  if (prose.format === 'docx') {
    const pages = await letterPages(new Package(name, unzip(bytes, name)), undrawn);
    return { ...pages, indexOf: (at) => indexByWords(pages, prose, at) };
  }
  if (prose.format === 'pptx') {
    const pages = slidePages(new Package(name, unzip(bytes, name)), undrawn);
    return { ...pages, indexOf: (at) => pages.indexOf?.(`S${pageNumberOf(prose, at)}`) };
  }
  return hwpPages(name, prose as Hwpx, undrawn);
}

/** Its review and its warnings name what could not be drawn. */
export async function convertToPdf(content: Content, printing?: Printing): Promise<Edited & { unprinted: Unprinted }> {
  const undrawn = new Undrawn();
  const [pages, { writePdf }] = await Promise.all([pagesOf(content, undrawn, printing), import('./write.ts')]);
  if (pages.count > LIMITS.pdfPages) throw problems.tooManyPages({ name: content.name, count: LIMITS.pdfPages });
  const bytes = await writePdf(pages, content.name.replace(/\.[^.]*$/, ''), undrawn);
  const [counts, notes] = [undrawn.counts, [...undrawn.notes]];
  return {
    bytes,
    review: unwritten(counts),
    warnings: notes.map((note) => PRINT_NOTES[note].en),
    unprinted: { counts, notes },
  };
}
