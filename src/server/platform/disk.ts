import { randomUUID } from 'node:crypto';
import { type Stats, lstatSync, renameSync } from 'node:fs';
import { type FileHandle, lstat, mkdir, open, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, isDiskFull } from './errors.ts';
import { problems } from './problems.ts';

/** What is at a path, without following a link. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Differs once anything has been written at the path. */
export function markOfFile(path: string): string {
  const entry = entryAt(path);
  return entry ? `${entry.ino}:${entry.size}:${entry.mtimeMs}` : '';
}

/** Of a file, or of all in a folder. It goes by the time of the last change of any kind, which no program can set back. */
export async function isUnchangedSince(path: string, time: number): Promise<boolean> {
  const entry = await lstat(path);
  if (Math.floor(entry.ctimeMs) > time) return false;
  for (const name of entry.isDirectory() ? await readdir(path) : [])
    if (!(await isUnchangedSince(join(path, name), time))) return false;
  return true;
}

interface WriteOptions {
  /** By default, that of the file which is replaced. */
  mode?: number;
  /** Throws to call the write off. Nothing of this server's runs between it and the replacing. */
  lastCheck?(): void;
}

/** Replaces a file in one step, so that neither a crash nor a full disk leaves half of it. */
export async function writeAtomically(
  path: string,
  data: Uint8Array | AsyncIterable<Uint8Array>,
  { mode, lastCheck }: WriteOptions = {},
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const old = entryAt(path);
  const temporary = join(dirname(path), `.madang-${randomUUID()}`);
  try {
    await using file = await open(temporary, 'wx', old ? 0o600 : undefined);
    await writeFile(file, data);
    if (old?.isFile()) await adopt(file, old);
    if (mode !== undefined) await file.chmod(mode);
    await file.sync();
    await file.close();
    lastCheck?.();
    renameSync(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

async function adopt(file: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  // Only root may give a file away, and anyone else's copy is still a correct save.
  await file.chown(uid, gid).catch(() => {});
  await file.chmod(mode);
}

/** Puts a failure of the file system in the user's words. Other errors pass as they are. */
export function diskError(error: unknown, path: string): unknown {
  const code = codeOf(error) ?? '';
  if (code === 'ENOENT') return problems.noSuchFile({ path });
  if (code === 'EEXIST') return problems.alreadyExists({ path });
  if (/^E(ACCES|PERM|ROFS)$/.test(code)) return problems.notPermitted({ path });
  if (isDiskFull(error)) return problems.diskFull({ path });
  return /^E(NOTDIR|ISDIR|NAMETOOLONG|LOOP|INVAL)$/.test(code) ? problems.badPath({ path, code }) : error;
}
