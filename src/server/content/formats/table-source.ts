import { LIMITS } from '../../../contract/platform/limits.ts';
import type { TableSource } from '../tables/index.ts';
import { problems } from './problems.ts';

/** How a zip file and an older Office file begin. */
const OFFICE = /^(504b0304|d0cf11e0)/;

/** A file for the reader of tables, by what it holds, whatever it is called. Call it in a job's process. */
export async function tableSource(
  name: string,
  bytes: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<TableSource> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of bytes()) {
    if (size === 0 && !OFFICE.test(Buffer.from(piece.subarray(0, 4)).toString('hex'))) break;
    if ((size += piece.length) > LIMITS.documentBytes)
      throw problems.tooLarge({ name, size: LIMITS.documentBytes / 1024 / 1024 });
    pieces.push(Buffer.from(piece));
  }
  if (size === 0) return { name, bytes };
  const { sheetsOf } = await import('./sheet/as-table.ts');
  return { name, sheets: await sheetsOf({ name, bytes: Buffer.concat(pieces) }) };
}
