import type { ColumnKind, TableAnswers, TablePreview } from '../../../contract/content/tables.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { type Value, shown } from './column.ts';
import { previewOf } from './preview.ts';
import { problems } from './problems.ts';
import { OpenQuestion } from './question.ts';
import type { TableSource } from './source.ts';
import { Table } from './table.ts';
import { plainName } from './words.ts';

export interface FieldsRequest {
  /** `column` names the column that a person chose for the field, or is empty for none. */
  fields: { name: string; kind: ColumnKind; isRequired: boolean; column?: string }[];
  answers: TableAnswers;
  mostRows: number;
  /** With it, a question or a fault goes into the preview and is not thrown. */
  previewIn?: Language;
}

export interface FieldRows {
  preview: TablePreview;
  /** The name of each field's column, or empty. */
  columns: string[];
  /** With a value for each field. Dates are in ISO 8601. */
  rows: { line: number; values: Value[] }[];
}

/** The very heading wins. Another letter case counts only if it can mean one field and one column. */
function columnsFor({ columns }: Table, fields: FieldsRequest['fields']): string[] {
  const exact = fields.map(
    ({ name, column }) => columns.find((each) => each.name.normalize() === (column ?? name).normalize())?.name,
  );
  const open = fields.filter(({ column }, index) => column === undefined && !exact[index]);
  return fields.map((field, index) => {
    const isAlike = (name: string) => plainName(name) === plainName(field.name);
    const alike = columns.filter(({ name, heading }) => isAlike(heading) && !exact.includes(name));
    const isClear = open.includes(field) && open.filter(({ name }) => isAlike(name)).length === 1;
    return exact[index] ?? (isClear && alike.length === 1 ? alike[0]?.name : '') ?? '';
  });
}

/** The rows of a table as the values of named fields, under the row that names most of them. */
export async function readFields(source: TableSource, request: FieldsRequest): Promise<FieldRows> {
  const names = new Set(request.fields.map(({ name }) => plainName(name)));
  const open = (answers: TableAnswers) =>
    Table.open(source, answers, (headings) => names.intersection(new Set(headings.map(plainName))).size);
  const opening = open(request.answers).catch(async (doubt: unknown) => {
    if (!(doubt instanceof OpenQuestion) || doubt.question.about !== 'encoding') throw doubt;
    // Nobody is asked a question that has only one answer with which the fields can be read.
    const choices = doubt.question.choices.map(({ value }) => ({
      ...request.answers,
      encoding: value as TableAnswers['encoding'],
    }));
    const fit = await Promise.all(choices.map((answers) => fits(open(answers), request)));
    const [only, other] = choices.filter((_, index) => fit[index]);
    if (!only || other) throw doubt;
    return open(only);
  });
  return rowsOf(opening, request);
}

const fits = (opening: Promise<Table>, request: FieldsRequest) =>
  rowsOf(opening, { ...request, previewIn: undefined }).then(
    () => true,
    (error: unknown) => error instanceof OpenQuestion,
  );

async function rowsOf(opening: Promise<Table>, { fields, mostRows, previewIn }: FieldsRequest): Promise<FieldRows> {
  const found: Omit<FieldRows, 'preview'> = { columns: [], rows: [] };

  async function read(table: Table): Promise<TablePreview> {
    const columns = (found.columns = columnsFor(table, fields));
    const missing = fields.filter(({ isRequired }, index) => !columns[index] && (isRequired || !columns.some(Boolean)));
    if (missing.length > 0) throw problems.noColumns({ names: missing.map(({ name }) => name).join(', ') });
    const wanted = fields
      .map((field, index) => ({
        ...field,
        index,
        column: table.columns.findIndex(({ name }) => name === columns[index]),
      }))
      .filter(({ column }) => column >= 0);
    await table.read(wanted, (cells, line) => {
      if (found.rows.length === mostRows) throw problems.tooManyRows({ count: mostRows });
      const values: Value[] = fields.map(() => undefined);
      for (const [place, { kind, index }] of wanted.entries()) values[index] = shown(kind, cells[place]);
      found.rows.push({ line, values });
    });
    return table.describe();
  }
  const preview = previewIn ? await previewOf(opening, read, previewIn) : await read(await opening);
  return { ...found, preview };
}
