import { toast } from 'sonner';
import { LIMITS } from '../../contract/limits.ts';
import { offerUndo } from '../history/index.ts';
import { t } from '../i18n/folders.ts';
import { api, sendFile } from '../platform/api.ts';
import { joinPath } from '../platform/paths.ts';

/** One that is there is replaced without asking, since its history keeps it. */
export async function upload(id: string, place: string, files: File[], known: { file: string }[]): Promise<void> {
  let count = 0;
  for (const content of files) {
    const { name, size } = content;
    const [file, progress] = [joinPath(place, name).normalize(), toast.loading(t.uploading({ name }))];
    try {
      if (size > LIMITS.folderFileBytes) throw new Error(t.tooLarge({ name, size: LIMITS.folderFileBytes / 2 ** 20 }));
      const replaces = known.some((other) => other.file === file);
      const { before } = await sendFile('POST /api/folder/file', content, { id, file, replace: String(replaces) });
      if (replaces) offerUndo(t.replaced({ name }), () => api('POST /api/folder/restore', { id, at: before, file }));
      else count++;
    } catch (error) {
      toast.error((error as Error).message);
    }
    toast.dismiss(progress);
  }
  if (count > 0) toast(t.uploaded({ count }));
}
