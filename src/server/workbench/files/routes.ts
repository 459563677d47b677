import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import { OK, type Router, streamedBody } from '../../platform/router.ts';
import type { Files } from './files.ts';

/** JSON writes a control character as six, and a save may bring its base text too. */
const SAVE_BODY_BYTES = 2 * 6 * LIMITS.textFileBytes;

export function fileRoutes(
  route: Router,
  files: Files,
  { access, announcer }: { access: Access; announcer: Announcer },
): void {
  route('GET /api/ws/files', ({ path, depth }) => files.tree(path, depth));
  route('GET /api/ws/folder', ({ path }) => files.folder(path));
  route('GET /api/ws/file-names', ({ projectPath, q }) => files.findNames(projectPath, q));
  route('GET /api/ws/file-search', (search) => files.search(search));
  route('GET /api/ws/file', ({ path }) => files.read(path));
  route(
    'POST /api/ws/file',
    async (save, { actor }) => ({ ...OK, ...(await files.save(save, actor)) }),
    SAVE_BODY_BYTES,
  );
  route('DELETE /api/ws/file', async ({ path }, { actor }) => ({ ...OK, trashId: await files.delete(path, actor) }));
  route('GET /api/ws/file/raw', ({ path }) => files.download(path));
  route(
    'POST /api/ws/file/raw',
    async ({ path, replace }, { actor, http }) => {
      const trashId = await files.upload(path, streamedBody(http), replace, actor);
      // The cards that list a hand-over's files watch no folder.
      if (access.ownerOf(path)) announcer.outdated('GET /api/ws/folder');
      return { ...OK, trashId };
    },
    LIMITS.fileUploadBytes,
  );
  route('POST /api/ws/file/new', ({ path, type }) => files.create(path, type).then(() => OK));
  route('POST /api/ws/file/move', ({ path, to }) => files.move(path, to).then(() => OK));
}
