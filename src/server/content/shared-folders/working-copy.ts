import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { problems } from './problems.ts';
import type { Repository } from './repository.ts';
import { type Blob, type Tree, isAllowedName, requireRoom } from './tree.ts';

/** What programs leave behind, and nobody means to share. */
const PASSED_OVER = /^(~\$.*|\.~lock\..*|\._.*|\.DS_Store|node_modules|__pycache__|\.venv|\.\w*cache)$/s;

/** The folder on disk in which a variation is made. Only files that have changed since the last look are read. */
export class WorkingCopy {
  readonly #repository: Repository;
  readonly #root: string;
  #known = new Map<string, Blob & { stamp: string }>();

  constructor(repository: Repository, root: string) {
    this.#repository = repository;
    this.#root = root;
  }

  /** A file that is left out, or passed over, stays as `base` has it. */
  async read(base: Tree): Promise<{ tree: Tree; leftOut: string[] }> {
    const found = new Map<string, Blob & { stamp: string }>();
    const [folders, leftOut, passedOver]: [string[], string[], string[]] = [[''], [], []];
    for (const folder of folders) {
      for (const name of await readdir(join(this.#root, folder))) {
        const file = folder + name;
        if (PASSED_OVER.test(name) && !base.has(file)) {
          passedOver.push(`${file}/`);
          continue;
        }
        const stats = await lstat(join(this.#root, file), { bigint: true }).catch(() => undefined);
        if (!stats) continue;
        const isFit =
          isAllowedName(file) && (stats.isDirectory() || (stats.isFile() && stats.size <= LIMITS.folderFileBytes));
        if (!isFit) leftOut.push(file);
        else if (stats.isDirectory()) folders.push(`${file}/`);
        else found.set(file, { hash: '', bytes: Number(stats.size), stamp: `${stats.ino} ${stats.ctimeNs}` });
        if (found.size + folders.length + leftOut.length > 3 * LIMITS.folderFiles)
          throw problems.tooFull({ count: LIMITS.folderFiles, size: LIMITS.folderBytes / 1024 / 1024 });
      }
    }
    for (const twins of Map.groupBy(found.keys(), (file) => file.normalize().toLowerCase()).values()) {
      const kept = twins.find((file) => base.has(file)) ?? twins[0];
      for (const file of twins) if (file !== kept && found.delete(file)) leftOut.push(file);
    }
    requireRoom(found);

    for (const [file, blob] of found)
      if (this.#known.get(file)?.stamp === blob.stamp) blob.hash = this.#known.get(file)?.hash ?? '';
    const fresh = [...found].filter(([, { hash }]) => !hash);
    const hashes = await this.#repository.keepFiles(fresh.map(([file]) => join(this.#root, file)));
    for (const [index, [, blob]] of fresh.entries()) blob.hash = hashes[index] ?? '';
    this.#known = found;

    const [unread, skipped] = [new Set(leftOut), new Set(passedOver)];
    const isUnread = (file: string) =>
      unread.has(file) || file.matchAll(/\//g).some(({ index }) => skipped.has(file.slice(0, index + 1)));
    const read = found.entries().map(([file, blob]) => [file.normalize(), blob] as const);
    return { tree: new Map([...base.entries().filter(([file]) => isUnread(file)), ...read]), leftOut };
  }
}
