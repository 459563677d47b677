import { LIMITS } from '../../../../contract/platform/limits.ts';
import type { Formats } from '../../../content/formats/index.ts';
import { downloadHeaders } from '../../../platform/downloads.ts';
import { languageOf } from '../../../platform/http.ts';
import type { Router } from '../../../platform/router.ts';
import type { Processes } from '../processes.ts';
import { cellsOf } from './export.ts';
import { problems } from './problems.ts';
import type { InstanceTable } from './table.ts';

const EXCEL_CELL_CHARS = 32_767;

export function instanceRoutes(route: Router, table: InstanceTable, { store }: Processes, formats: Formats): void {
  route('GET /api/process/instances', async ({ offset, limit, ...wanted }, { actor, http }) => {
    const ids = await table.select(wanted, actor, table.readerIn(languageOf(http)));
    return { total: ids.length, ...(await table.read(wanted.id, ids.slice(offset, offset + limit), actor)) };
  });

  route('GET /api/process/instances/export', async ({ format, timeZone, language, ...wanted }, { actor, http }) => {
    const { latest } = store.require(wanted.id, 1);
    const name = `${store.require(wanted.id, latest).name}.${format}`;
    const reader = table.readerIn(language ?? languageOf(http));
    const ids = await table.select(wanted, actor, reader);
    if (ids.length > LIMITS.exportedInstances) throw problems.tooManyToExport({ most: LIMITS.exportedInstances });
    const cells = cellsOf(await table.read(wanted.id, ids, actor), reader, timeZone);
    if (format === 'xlsx' && cells.flat().some((cell) => typeof cell === 'string' && cell.length > EXCEL_CELL_CHARS))
      throw problems.tooLongForExcel({ most: EXCEL_CELL_CHARS });
    const bytes = await formats.run('fileOfTable', { name }, cells);
    return new Response(bytes as Uint8Array<ArrayBuffer>, {
      headers: downloadHeaders(name, 'application/octet-stream'),
    });
  });
}
