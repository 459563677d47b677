import { type PanelImport, formOf } from '../../../contract/content/panels.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { downloadHeaders } from '../../platform/downloads.ts';
import { UserError } from '../../platform/errors.ts';
import { languageOf } from '../../platform/http.ts';
import { OK, type Router } from '../../platform/router.ts';
import type { Formats } from '../formats/index.ts';
import type { Panels } from './panels.ts';
import { importOf, requestFor, tableOf } from './table.ts';

export function panelRoutes(route: Router, panels: Panels, formats: Formats): void {
  route('GET /api/panels', (_, { actor }) => panels.list(actor));
  route('POST /api/panel', (spec, { actor }) => panels.save(spec, actor));
  route('POST /api/panel/remove', ({ id, undo }) => {
    panels.setRemoved(id, !undo);
    return OK;
  });
  route('GET /api/panel/rows', ({ id, ...page }) => panels.page(id, page));
  route('POST /api/panel/rows', (changes, { actor }) => ({ added: panels.change(changes, actor) }));

  async function read(input: PanelImport, body: Promise<ArrayBuffer>, previewIn?: Language) {
    const file = { name: input.name, bytes: new Uint8Array(await body) };
    const form = formOf(panels.require(input.id));
    return { form, ...(await formats.run('table', file, { ...requestFor(form, input), previewIn })) };
  }
  route(
    'POST /api/panel/import',
    async (input, { actor, http }) => {
      const found = await read(input, http.req.arrayBuffer());
      const { preview } = found;
      const otherColumns = preview.columns.flatMap(({ name, heading, isUsed, examples }) =>
        isUsed || (!heading && examples.length === 0) ? [] : name,
      );
      return { added: panels.import(input.id, importOf(found), actor), otherColumns, preview };
    },
    LIMITS.panelImportBytes,
  );
  route(
    'POST /api/panel/import/preview',
    async (input, { http }) => {
      const language = languageOf(http);
      const found = await read(input, http.req.arrayBuffer(), language);
      const { preview, columns } = found;
      try {
        if (!preview.question && !preview.fault) panels.checkImport(input.id, importOf(found));
        return { preview, columns };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { preview: { ...preview, fault: error.inLanguage(language) }, columns };
      }
    },
    LIMITS.panelImportBytes,
  );
  route('GET /api/panel/export', async ({ id, format }) => {
    const spec = panels.require(id);
    const [name, rows] = [`${spec.name}.${format}`, await panels.all(id)];
    const bytes = await formats.run('fileOfTable', { name }, tableOf(formOf(spec), rows.toReversed()));
    return new Response(bytes as Uint8Array<ArrayBuffer>, {
      headers: downloadHeaders(name, 'application/octet-stream'),
    });
  });
}
