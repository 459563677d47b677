import { hash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import {
  type CsvEncoding,
  type OfficeFormat,
  isPdf,
  officeFormatOf,
} from '../../../contract/content/document-formats.ts';
import type { Ops, Picture } from '../../../contract/content/document-ops.ts';
import type { Facts } from '../../../contract/content/documents.ts';
import { GridChange } from '../../../contract/content/grid.ts';
import type { Kind } from '../../../contract/content/review-text.ts';
import type { TableAnswers } from '../../../contract/content/tables.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { diskError } from '../../platform/disk.ts';
import { parseInput } from '../../platform/errors.ts';
import { compareFiles } from './comparison/compare.ts';
import type { Request } from './comparison/findings.ts';
import { convert, textOfDocument } from './convert.ts';
import { type Edited, applyOps, finish, unwritten } from './edit.ts';
import { type ReadQuery, mistake } from './model.ts';
import { type Content, blank, checkSvg, close, isSvg, open } from './open.ts';
import type { Pages } from './pdf/marks.ts';
import { pageNumberOf } from './pdf/places.ts';
import { readPicture } from './pictures/read.ts';
import { problems } from './problems.ts';
import { ProseModel } from './prose/model.ts';
import type { Prose } from './prose/prose.ts';
import { withUntouchedKept } from './prose/word-by-hand.ts';
import { factsOfWord, fromEditor, forEditor } from './prose/word-for-editor.ts';
import { joinWord } from './prose/word-join.ts';
import { type Hand, withChangesMarked } from './prose/word-marks.ts';
import { applyGridChange } from './sheet/grid-change.ts';
import { jsonOfGrid } from './sheet/grid.ts';
import { keep } from './sheet/kept.ts';
import { SheetModel } from './sheet/model.ts';
import { readTable, writeTable } from './tables.ts';

/** A file to read, and what to call it in a message. */
export interface Source {
  name: string;
  path: string;
}

/** The files that operations may read, each with the path by which they name it. */
export type Pictures = (Source & { given: string })[];

const UNSHOWN: Partial<Record<OfficeFormat, Kind[]>> = {
  xlsx: ['strokes', 'pivotTables', 'tables', 'rules', 'comments', 'links', 'objects'],
  docx: ['charts', 'objects'],
  pptx: ['objects', 'comments'],
};

async function contentOf({ name, path }: Source): Promise<Content> {
  try {
    if ((await stat(path)).size > LIMITS.documentBytes)
      throw problems.tooLarge({ name, size: LIMITS.documentBytes / 1024 / 1024 });
    return { name, bytes: await readFile(path) };
  } catch (error) {
    throw diskError(error, name);
  }
}

async function withPictures(ops: Ops, pictures: Pictures): Promise<Ops> {
  const read = new Map<unknown, Picture>();
  for (const source of pictures) read.set(source.given, readPicture(source.name, (await contentOf(source)).bytes));
  return ops.map((op) => (op.op === 'picture' ? { ...op, picture: read.get(op.path) } : op));
}

/** Pages are asked for one by one. It is by path, which for a stored version names its content. */
let lastDrawn: { path: string; prose: Prose } | undefined;

async function proseOf(source: Source): Promise<Prose> {
  if (lastDrawn?.path === source.path) return lastDrawn.prose;
  const { model } = await open(await contentOf(source));
  if (!(model instanceof ProseModel)) throw mistake(`${source.name} has no pages.`);
  return (lastDrawn = { path: source.path, prose: model.prose }).prose;
}

/** The two versions that a review shows side by side, by their hash. */
const lastPrinted = new Map<string, Pages>();

async function printedPages(source: Source): Promise<Pages> {
  const content = await contentOf(source);
  const key = `${hash('sha1', content.bytes)} ${source.name}`;
  const pages = lastPrinted.get(key) ?? (await (await import('./pdf/pages.ts')).pagesOf(content));
  lastPrinted.delete(key);
  lastPrinted.set(key, pages);
  for (const old of [...lastPrinted.keys()].slice(0, -2)) lastPrinted.delete(old);
  return pages;
}

/** What a new file is compared with. */
async function blankContent(name: string): Promise<Content> {
  const model = await blank(name, officeFormatOf(name) ?? 'xlsx');
  return { name, bytes: Buffer.from((await model.write({ warnings: new Set() })).bytes) };
}

async function openWorkbook(source: Source) {
  const content = await contentOf(source);
  const { model } = await open(content);
  if (model instanceof SheetModel) return { model, content };
  throw mistake(`${source.name} is not a workbook.`);
}

/** All that is done with a file's content. It runs apart from the server. */
export const WORK = {
  async facts(source: Source): Promise<Facts> {
    const content = await contentOf(source);
    if (isPdf(source.name)) return { unshown: {}, pages: await (await import('./pdf/read.ts')).countPdfPages(content) };
    if (isSvg(content) && !officeFormatOf(source.name)) return checkSvg(content).then(() => ({ unshown: {} }));
    const { model, inventory } = await open(content);
    const [promised, found] = [officeFormatOf(source.name), model.format].map((format) =>
      format?.replace('hwpx', 'hwp'),
    );
    if (promised !== found) throw problems.misnamed({ name: source.name, format: model.format });
    close(content, model);
    const ofWord = model.format === 'docx' ? factsOfWord(content.name, content.bytes) : {};
    const drawn: Facts['unshown'] = { charts: Object.keys(ofWord.charts ?? {}).length };
    const unshown = (UNSHOWN[model.format] ?? [])
      .map((kind) => [kind, (inventory.counts[kind] ?? 0) - (drawn[kind] ?? 0)] as const)
      .filter(([, count]) => count > 0);
    return {
      ...ofWord,
      unshown: Object.fromEntries(unshown),
      pages: model instanceof ProseModel ? model.prose.pages?.count() : undefined,
    };
  },

  async read(source: Source, query: ReadQuery): Promise<object> {
    if (isPdf(source.name)) return (await import('./pdf/read.ts')).readPdf(await contentOf(source), query);
    const content = await contentOf(source);
    const { model, inventory } = await open(content);
    const counts = Object.fromEntries(Object.entries(inventory.counts).filter(([, count]) => count));
    const page = model.read(query);
    close(content, model);
    return { format: model.format, counts, ...page };
  },

  /** Without a path it begins with a blank file. Undefined if the operations change nothing. */
  async edit(
    source: { name: string; path?: string },
    ops: Ops,
    requested: Kind[] = [],
    pictures: Pictures = [],
  ): Promise<Edited | undefined> {
    const { name, path } = source;
    if (isPdf(name))
      throw mistake('A PDF cannot be changed. Change the document that it was made from, and convert that again.');
    const content = path ? await contentOf({ name, path }) : await blankContent(name);
    const model = path ? (await open(content)).model : await blank(name, officeFormatOf(name) ?? 'xlsx');
    const remarks = { warnings: new Set<string>() };
    const intent = await applyOps(model, await withPictures(ops, pictures), remarks, requested);
    if (model.isChanged()) return finish(content, model, remarks, intent);
    if (remarks.warnings.size > 0) throw mistake(`Nothing was changed. ${[...remarks.warnings].join(' ')}`);
    return undefined;
  },

  /** As gzipped JSON, which the server passes on unread. */
  async grid(source: Source): Promise<Uint8Array> {
    const { model, content } = await openWorkbook(source);
    const gzipped = await pipeline(jsonOfGrid(model.workbook), createGzip({ level: 1 }), buffer);
    close(content, model);
    return gzipped;
  },

  /** The change comes as bytes and its results go as JSON, since parsing a large one would hold the server up. */
  async changeGrid(source: Source, json: Uint8Array): Promise<{ edited?: Edited; results: string }> {
    const change = parseInput(GridChange, JSON.parse(new TextDecoder().decode(json)));
    const { model, content } = await openWorkbook(source);
    const { lost, results: computed } = await applyGridChange(model.workbook, change);
    const results = JSON.stringify(computed);
    close(content, model);
    if (!model.isChanged() && unwritten(lost).length === 0) return { results };
    const bytes = model.workbook.zip();
    keep(bytes, model.workbook);
    const intent = { by: 'hand', kinds: [], grid: change } as const;
    const review = await compareFiles(content, { ...content, bytes: Buffer.from(bytes) }, intent);
    return { edited: { bytes, review: [...review, ...unwritten(lost)], warnings: [] }, results };
  },

  async wordForEditor(source: Source): Promise<Uint8Array> {
    return forEditor(source.name, (await contentOf(source)).bytes);
  },

  /** What the Word editor wrote of `source`. If that cannot be read it stays as it is, for the review to say so. */
  async wordByHand(source: Source, written: Uint8Array): Promise<Uint8Array> {
    const { name, bytes } = await contentOf(source);
    try {
      return withUntouchedKept(name, bytes, fromEditor(name, written));
    } catch {
      return written;
    }
  },

  async markedWord(loaded: Source, own: Uint8Array, hand: Hand): Promise<Uint8Array> {
    return withChangesMarked(loaded.name, (await contentOf(loaded)).bytes, own, hand);
  },

  async joinWord(base: Source, mine: Uint8Array, theirs: Source): Promise<Uint8Array | undefined> {
    return joinWord(base.name, (await contentOf(base)).bytes, mine, (await contentOf(theirs)).bytes);
  },

  async page(source: Source, index: number) {
    const { pages } = await proseOf(source);
    if (!pages || index >= pages.count()) throw mistake(`${source.name} has no page ${index + 1}.`);
    return pages.draw(index);
  },

  /** A page of any format as it would print: the one that shows a place such as Plan!B2 or P3, or else the given one. */
  async picture(source: Source, given: number, at?: string) {
    const [pages, { svgOf }] = await Promise.all([printedPages(source), import('./pdf/page-svg.ts')]);
    const index = (at ? pages.indexOf?.(at) : undefined) ?? given - 1;
    return { number: index + 1, count: pages.count, page: index < pages.count ? svgOf(pages.draw(index)) : undefined };
  },

  /** Counted from 1. */
  async pageOf(source: Source, at: string): Promise<number | undefined> {
    return pageNumberOf(await proseOf(source), at);
  },

  /** Of two files that we did not write ourselves. */
  async review(before: Source, after: Source, kinds: Kind[] = [], by: Request['by'] = 'program') {
    const [old, now] = [await contentOf(before), await contentOf(after)];
    for (const content of [old, now]) await (isSvg(content) ? checkSvg(content) : open(content));
    return compareFiles(old, now, { by, kinds });
  },

  score: async (source: Source) => (await import('./score.ts')).scoreFile(await contentOf(source)),

  text: async (source: Source) => textOfDocument(await contentOf(source)),

  table: readTable,
  fileOfTable: writeTable,

  convert: async (source: Source, name: string, answers?: TableAnswers) =>
    convert(await contentOf(source), name, answers),

  markdownPictures: async (source: Source) =>
    (await import('./pdf/markdown.ts')).picturesInMarkdown(String((await contentOf(source)).bytes)),

  async pdf(source: Source, sheet?: string, encoding?: CsvEncoding, shown: Pictures = []) {
    const pictures = new Map<string, Picture>();
    // One that cannot be read is reported as not drawn.
    for (const each of shown)
      await contentOf(each)
        .then(({ name, bytes }) => pictures.set(each.given, readPicture(name, bytes)))
        .catch(() => {});
    return (await import('./pdf/pages.ts')).convertToPdf(await contentOf(source), { sheet, encoding, pictures });
  },
};
