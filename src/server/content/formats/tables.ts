import { extensionOf } from '../../../contract/content/document-formats.ts';
import type { CellInput } from '../../../contract/content/document-ops.ts';
import { type FieldRows, type FieldsRequest, readFields, writeCsv } from '../tables/index.ts';
import { applyOps } from './edit.ts';
import { blank } from './open.ts';
import { tableSource } from './table-source.ts';

export async function readTable(file: { name: string; bytes: Uint8Array }, request: FieldsRequest): Promise<FieldRows> {
  return readFields(await tableSource(file.name, () => [file.bytes]), request);
}

export async function writeTable({ name }: { name: string }, values: CellInput[][]): Promise<Uint8Array> {
  const textOf = (cell: CellInput) =>
    cell && typeof cell === 'object' ? ('date' in cell ? cell.date : cell.formula) : cell;
  if (extensionOf(name) === 'csv') return Buffer.from(writeCsv(values.map((row) => row.map(textOf))));
  const [model, remarks] = [await blank(name, 'xlsx'), { warnings: new Set<string>() }];
  await applyOps(
    model,
    [
      { op: 'set', at: 'A1', values },
      { op: 'format', at: '1:1', bold: true },
      { op: 'freeze', at: 'A2' },
    ],
    remarks,
  );
  return (await model.write(remarks)).bytes;
}
