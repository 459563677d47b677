import { join } from 'node:path';
import { Teammate } from './people.js';

/** A shared folder of the buyer's, with these files. The taster has no right to it yet. */
export async function sharedFolder(world, files = {}) {
  await world.withBuiltin().start();
  const [buyer, taster] = [await Teammate.join(world, 'Buyer'), await Teammate.join(world, 'Taster')];
  const { id } = await buyer.api('POST /api/folder', { name: 'Tea' });
  const drive = {
    id,
    buyer,
    taster,
    put: (file, content, replace = true) => buyer.send('POST /api/folder/file', { id, file, replace }, content),
    share: (right) => buyer.api('POST /api/share', { kind: 'folder', id, person: taster.id, right }),
    async read(at) {
      const list = await buyer.api('GET /api/folder/files', { id, ...at });
      const contentOf = async (file) =>
        Buffer.from(await (await buyer.request('GET /api/folder/file', { id, file, ...at })).arrayBuffer()).toString();
      return Object.fromEntries(await Promise.all(list.map(async ({ file }) => [file, await contentOf(file)])));
    },
    /** A variation of the taster's, made by `change` in its copy. */
    async vary(change) {
      const variation = await taster.api('POST /api/variations', { id });
      const path = join(world.home, '.madang/assistant', `variation-${variation.id}`);
      change((file) => join(path, file));
      return { ...(await buyer.api('GET /api/variation', { id: variation.id })), path };
    },
  };
  for (const [file, content] of Object.entries(files)) await drive.put(file, content);
  return drive;
}
