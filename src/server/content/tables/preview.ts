import type { TablePreview } from '../../../contract/content/tables.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { UserError } from '../../platform/errors.ts';
import { OpenQuestion } from './question.ts';
import type { Table } from './table.ts';

/** Opens and reads a table, and says how that went. A question or a fault becomes part of the preview. */
export async function previewOf(
  opening: Promise<Table>,
  read: (table: Table) => Promise<unknown>,
  language: Language,
): Promise<TablePreview> {
  let table: Table | undefined;
  try {
    table = await opening;
    await read(table);
    return table.describe();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const stop = error instanceof OpenQuestion ? { question: error.question } : { fault: error.inLanguage(language) };
    return { sheets: [], columns: [], notes: [], ...table?.describe(), ...stop };
  }
}
