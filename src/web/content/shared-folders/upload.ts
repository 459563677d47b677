import { toast } from 'sonner';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { t } from '../../i18n/folders.ts';
import { type ApiError, sendFile } from '../../platform/api.ts';
import { joinPath } from '../../platform/paths.ts';
import { sayChanged } from './folders.ts';

/** With its path below the place that it goes to. */
export type Upload = [name: string, content: File];

/** The files of what was dropped, also those in folders, without the hidden ones there. */
export async function filesIn(entry: FileSystemEntry): Promise<Upload[]> {
  if (entry.isFile)
    return [[entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))]];
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Upload[]];
  for (let some: FileSystemEntry[]; (some = await new Promise((...ends) => reader.readEntries(...ends))).length > 0;)
    for (const inner of some) if (!inner.name.startsWith('.')) found.push(...(await filesIn(inner)));
  return found;
}

/** One that is there is replaced without asking, since its history keeps it. */
export async function upload(id: string, place: string, files: Upload[], known: { file: string }[]): Promise<void> {
  let count = 0;
  for (const [name, content] of files) {
    const { size } = content;
    const [file, progress] = [joinPath(place, name).normalize(), toast.loading(t.uploading({ name }))];
    try {
      if (size > LIMITS.folderFileBytes) throw new Error(t.tooLarge({ name, size: LIMITS.folderFileBytes / 2 ** 20 }));
      const replaces = known.some((other) => other.file === file);
      const changed = await sendFile('POST /api/folder/file', content, { id, file, replace: String(replaces) });
      if (replaces) sayChanged(id, changed, t.replaced({ name }));
      else count++;
    } catch (error) {
      toast.error((error as Error).message);
      // The rest would fail alike.
      if ((error as ApiError).status === 0 || (error as ApiError).problem === 'tooFull') break;
    } finally {
      toast.dismiss(progress);
    }
  }
  if (count > 0) toast(t.uploaded({ count }));
}
