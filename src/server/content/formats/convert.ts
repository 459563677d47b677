import { cellName } from '../../../contract/content/cell-names.ts';
import { extensionOf, officeFormatOf } from '../../../contract/content/document-formats.ts';
import type { Block } from '../../../contract/content/document-ops.ts';
import type { TableAnswers } from '../../../contract/content/tables.ts';
import { encoded } from './csv.ts';
import { type Edited, applyOps, finish, unwritten } from './edit.ts';
import { mistake } from './model.ts';
import { type Content, blank, open } from './open.ts';
import type { Hwpx } from './prose/hwpx.ts';
import { ProseModel } from './prose/model.ts';
import { type Item, LINE_BREAK, isAside, isTable, textOf } from './prose/prose.ts';
import { uncompared } from './review.ts';
import { readIntoWorkbook } from './sheet/from-csv.ts';
import { SheetModel } from './sheet/model.ts';
import { isFilled } from './sheet/sheet.ts';
import { csvOfSheet } from './sheet/to-csv.ts';
import { dateIn } from './sheet/values.ts';

function blocksOf(items: Item[]): Block[] {
  return items.flatMap((item): Block[] => {
    if (isTable(item))
      return [{ type: 'table', header: true, rows: item.rows.map((cells) => cells.map((cell) => textOf(cell ?? []))) }];
    const { text, role = '' } = item;
    const level = /^heading (\d)/i.exec(role)?.[1] ?? (role.endsWith(', title') && 1);
    if (!text.trim()) return [];
    if (level) return [{ type: 'heading', level: Math.min(Number(level), 3), text }];
    if (role === 'list item' || /^S\d+, body/.test(role)) return [{ type: 'bullets', items: [text] }];
    return [{ type: role === 'Title' ? 'title' : 'paragraph', text }];
  });
}

function markdownOf(block: Block): string {
  if (block.type === 'table') {
    const [head = [], ...rows] = block.rows.map((row) =>
      row.map((cell) => cell.replaceAll('|', '\\|').replace(/[\n\u2028]/g, ' ')),
    );
    return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
  }
  const mark =
    'items' in block ? '- ' : 'level' in block ? `${'#'.repeat(block.level + 1)} ` : block.type === 'title' ? '# ' : '';
  return (
    mark + ('items' in block ? block.items.join('') : 'text' in block ? block.text : '').replaceAll(LINE_BREAK, '  \n')
  );
}

/** What a document says, a line for each paragraph or row, so that two versions can be compared. */
export async function textOfDocument(content: Content): Promise<string> {
  const { model } = await open(content);
  if (model instanceof ProseModel) return `${blocksOf(model.prose.items()).map(markdownOf).join('\n\n')}\n`;
  const { workbook } = model as SheetModel;
  const lines = workbook.sheets.flatMap((sheet) => {
    const rows = Map.groupBy(
      sheet.cells().filter(([, , cell]) => isFilled(cell)),
      ([row]) => row,
    );
    const texts = rows.values().map((cells) =>
      cells
        .map(([row, column, cell]) => {
          const formula = cell.formula ? ` (=${cell.formula})` : '';
          return `${cellName(row, column)}: ${dateIn(workbook, cell) ?? cell.value ?? 'not computed'}${formula}`;
        })
        .join(' | '),
    );
    return [`# ${sheet.name}`, ...texts];
  });
  return `${lines.join('\n')}\n`;
}

/** Its review says what the new format does not hold. */
export async function convert(source: Content, name: string, answers: TableAnswers = {}): Promise<Edited> {
  const { sheet, encoding } = answers;
  const [extension, format] = [extensionOf(name), officeFormatOf(name)];
  const refusal = mistake(
    'The conversions are: xlsx to csv and back; hwp to hwpx and back; docx, pptx, hwp or hwpx to docx, hwp, hwpx, md or txt; and any of these, or svg, to pdf.',
  );
  // Excel saves "Unicode text" as txt.
  if (/^([ct]sv|txt)$/.test(extensionOf(source.name))) {
    if (extension !== 'xlsx') throw refusal;
    const [model, remarks] = [(await blank(name, 'xlsx')) as SheetModel, { warnings: new Set<string>() }];
    await readIntoWorkbook(model.workbook, source, answers, remarks);
    const { bytes } = await model.write(remarks);
    return { bytes, review: [uncompared('cells')], warnings: [...remarks.warnings] };
  }

  const { model, inventory } = await open(source);
  const { pictures, charts, strokes, equations, comments, formulas, sheets = 1 } = inventory.counts;
  const asText = (text: string | Buffer): Edited => ({
    bytes: Buffer.from(text),
    review: [
      ...unwritten({ pictures, charts, strokes, equations, comments, formulas, sheets: sheets - 1 }),
      uncompared('formats'),
    ],
    warnings: [],
  });
  if (model instanceof SheetModel && extension === 'csv')
    return asText(await encoded(csvOfSheet(model.workbook, model.workbook.sheet(sheet)), encoding));
  if (!(model instanceof ProseModel) || format === model.format) throw refusal;
  const blocks = () => blocksOf(model.prose.items().filter((item) => !isAside(item)));
  if (extension === 'md' || extension === 'txt') return asText(`${blocks().map(markdownOf).join('\n\n')}\n`);
  if (format !== 'docx' && format !== 'hwp' && format !== 'hwpx') throw refusal;
  const [remarks, intent] = [{ warnings: new Set<string>() }, { by: 'operations', kinds: [] } as const];
  if (format !== 'docx' && model.format.startsWith('hwp'))
    return finish(source, { write: async () => (model.prose as Hwpx).converted() }, remarks, intent);
  const target = await blank(name, format);
  if (blocks().length > 0) await applyOps(target, [{ op: 'insert', blocks: blocks() }], remarks);
  const built = await finish(source, target, remarks, intent);
  return { ...built, warnings: ['Only text, headings, lists and tables were carried over, without their formats.'] };
}
