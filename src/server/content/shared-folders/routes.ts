import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { Folder } from '../../../contract/content/shared-folders.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { titleFrom } from '../../../contract/platform/titles.ts';
import { downloadHeaders } from '../../platform/downloads.ts';
import { OK, type Router } from '../../platform/router.ts';
import type { Formats } from '../formats/index.ts';
import type { Folders } from './folders.ts';
import { Texts } from './texts.ts';
import { changesBetween, requireName } from './tree.ts';
import type { Variations } from './variations.ts';

export function folderRoutes(route: Router, folders: Folders, variations: Variations, formats: Formats): void {
  const texts = new Texts(formats);
  const repositoryOf = (id: string) => folders.require(id).repository;
  const around = (id: string, at: string) => Promise.all([repositoryOf(id).readBefore(at), folders.read(id, at)]);

  route('GET /api/folders', ({ removed }, { actor }) => Folder.array().parse(folders.list(actor, removed)));
  route('POST /api/folder', async ({ id, name }, { actor }) => {
    if (id) folders.label(id, { name });
    return { id: id ?? (await folders.create(name, actor)) };
  });
  route('POST /api/folder/remove', ({ id, undo }) => {
    folders.label(id, { isRemoved: !undo });
    return OK;
  });
  route('POST /api/folder/skills', ({ id, on }, { actor }) => {
    folders.useSkills(id, on, actor);
    return OK;
  });
  route('GET /api/folder/files', async ({ id, at }) =>
    [...(await folders.read(id, at))].map(([file, { bytes }]) => ({ file, bytes })),
  );
  route('GET /api/folder/file', async ({ id, file, at }) => {
    const content = await repositoryOf(id).contentOf(await folders.blobOf(id, file, at));
    return new Response(content as Uint8Array<ArrayBuffer>, {
      headers: downloadHeaders(posix.basename(file), 'application/octet-stream'),
    });
  });
  route('GET /api/folder/text', async ({ id, file, at }) => {
    const content = await texts.of(repositoryOf(id), file, await folders.blobOf(id, file, at));
    if (!isUtf8(content) || content.includes(0)) return { isCut: false };
    const text = new TextDecoder().decode(content.subarray(0, LIMITS.previewMessageChars), { stream: true });
    return { text, isCut: content.length > LIMITS.previewMessageChars };
  });
  route(
    'POST /api/folder/file',
    async ({ id, file, replace }, { actor, http }) =>
      folders.upload(id, file, Buffer.from(await http.req.arrayBuffer()), replace, actor),
    LIMITS.folderFileBytes,
  );
  route('POST /api/folder/move', ({ id, file, to }, { actor }) => folders.move(id, file, to, actor));
  route('GET /api/folder/history', ({ id, file, limit }) =>
    repositoryOf(id).history(folders.require(id).head, limit, file && requireName(file)),
  );
  route('GET /api/folder/changes', async ({ id, at }) => changesBetween(...(await around(id, at))));
  route('GET /api/folder/diff', async ({ id, at, file }) => {
    const [before, after] = await around(id, at);
    return texts.diff(repositoryOf(id), file, before.get(file), after.get(file));
  });
  route('POST /api/folder/restore', ({ id, at, file }, { actor }) => folders.restore(id, at, file, actor));
  route('POST /api/folder/undo', ({ id, at }, { actor }) => folders.undo(id, at, actor));

  route('GET /api/variations', ({ id, discarded }) => variations.list(id, discarded ? 'discarded' : 'open'));
  route('POST /api/variations', ({ id, prompt, title = titleFrom(prompt) || folders.require(id).name }, { actor }) =>
    variations.create(id, { title, prompt }, actor),
  );
  route('GET /api/variation', ({ id }) => variations.compare(id));
  route('GET /api/variation/diff', async ({ id, file, side }) => {
    const sides = await variations.sidesOf(id);
    return texts.diff(
      repositoryOf(variations.find(id)?.folderId ?? ''),
      file,
      sides.base.get(file),
      sides[side].get(file),
    );
  });
  route('POST /api/variation/merge', (order, { actor }) => variations.merge(order, actor));
  route('POST /api/variation/settle', ({ id }, { actor }) => variations.settle(id, actor));
  route('POST /api/variation/discard', ({ id, undo }) => variations.discard(id, undo).then(() => OK));
}
