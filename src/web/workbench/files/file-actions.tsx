import { Copy, Download, FilePlus, FolderPlus, Pencil, Trash2, Upload } from 'lucide-react';
import { toast } from 'sonner';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { restore } from '../../conversations/history/index.ts';
import { useAllProjects } from '../../conversations/projects/index.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/files.ts';
import { type ApiError, api, apiUrl, attempt, refresh, sendFile } from '../../platform/api.ts';
import { copyText } from '../../platform/clipboard.ts';
import { download } from '../../platform/download.ts';
import { foldersDownTo, isAtOrUnder, joinPath, nameOf, parentOf, relativeTo } from '../../platform/paths.ts';
import { useView } from '../../platform/view.ts';
import { FormDialog, TextDialog, openDialog } from '../../ui/dialog.tsx';
import type { Action } from '../../ui/menu.tsx';
import { offerUndo } from '../../ui/undo.ts';
import { editOf, openFilesIn, openFoldersIn } from './memory.ts';

const refreshFiles = () => refresh('GET /api/ws/folder', 'GET /api/ws/file', 'GET /api/variation');

/** Opens a folder and all above it in the tree. */
export function unfold(root: string, folder: string): void {
  const chain = foldersDownTo(folder);
  const open = openFoldersIn(root);
  if (!folder.startsWith('/') && chain.some((each) => !open.get().includes(each)))
    open.set([...new Set([...open.get(), ...chain])]);
}

/** Files whose names are taken are asked about, together. */
export async function uploadInto(root: string, folder: string, files: File[], replace = false): Promise<void> {
  const taken: File[] = [];
  let count = 0;
  for (const file of files) {
    const { name } = file;
    const progress = toast.loading(t.uploading({ name }));
    try {
      if (file.size > LIMITS.fileUploadBytes)
        throw new Error(t.uploadTooLarge({ name, size: LIMITS.fileUploadBytes / 2 ** 20 }));
      await sendFile('POST /api/ws/file/raw', file, {
        path: joinPath(root, joinPath(folder, name)),
        replace: String(replace),
      });
      count++;
    } catch (error) {
      if ((error as ApiError).problem === 'alreadyExists') taken.push(file);
      else toast.error((error as Error).message);
    }
    toast.dismiss(progress);
  }
  if (count > 0) toast(t.uploaded({ count }));
  unfold(root, folder);
  await refreshFiles();
  if (taken.length === 0) return;
  const names = taken.map(({ name }) => name).join(', ');
  openDialog(
    <FormDialog
      title={t.replaceTitle({ names })}
      description={t.replaceText}
      action={t.replace}
      onSubmit={() => uploadInto(root, folder, taken, true)}
    />,
  );
}

/** What can be done in a folder, and to a file or folder. Both take paths relative to the project. */
export function useFileActions(root: string) {
  const [view, setView] = useView();
  const tabs = openFilesIn(root);
  const { isViewOnly, hasFixedFiles } = useAllProjects(root).data?.find(({ path }) => path === root) ?? {};

  function askForPath(
    title: string,
    action: string,
    initial: string,
    act: (path: string, file: string) => Promise<unknown>,
    nameInside = '',
  ) {
    async function submit(typed: string) {
      const whole = typed.trim().replace(/\/$/, () => `/${nameInside}`);
      const file = relativeTo(root, whole).replace(/^(\.?\/)+|\/+$/g, '');
      await act(joinPath(root, file), file);
      unfold(root, parentOf(file));
      await refreshFiles();
    }
    openDialog(
      <TextDialog required isPath title={title} label={t.path} action={action} initial={initial} onSubmit={submit} />,
    );
  }

  function create(folder: string, type: 'file' | 'directory') {
    askForPath(type === 'file' ? t.newFile : t.newFolder, common.create, folder && `${folder}/`, async (path, file) => {
      await api('POST /api/ws/file/new', { path, type });
      if (type === 'file') await setView({ file, line: undefined });
    });
  }

  function pickUploads(folder: string) {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true });
    // In the page, so that choosing files is heard there like any other input, and the next click is a new one.
    document.body.append(input);
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => input.remove());
    input.addEventListener('change', () => attempt(uploadInto(root, folder, [...(input.files ?? [])])));
    input.click();
  }

  /** Open tabs and their unsaved edits move along. */
  async function move(from: string, to: string) {
    await api('POST /api/ws/file/move', { path: joinPath(root, from), to: joinPath(root, to) });
    const moved = (file: string) => (isAtOrUnder(from, file) ? to + file.slice(from.length) : file);
    for (const file of tabs.get()) {
      const edit = editOf(joinPath(root, file)).get();
      editOf(joinPath(root, file)).set();
      if (edit) editOf(joinPath(root, moved(file))).set(edit);
    }
    await setView({ file: view.file && moved(view.file) });
    for (const list of [tabs, openFoldersIn(root)]) list.set([...new Set(list.get().map(moved))]);
  }

  async function remove(entry: string) {
    const { trashId = '' } = await api('DELETE /api/ws/file', { path: joinPath(root, entry) });
    const kept = tabs.get().filter((file) => !isAtOrUnder(entry, file) || editOf(joinPath(root, file)).get());
    if (view.file && !kept.includes(view.file)) await setView({ file: undefined });
    tabs.set(kept);
    offerUndo(t.deleted({ name: nameOf(entry) }), () => restore(trashId).then(refreshFiles));
    await refresh('GET /api/ws/folder', 'GET /api/variation');
  }

  const inFolder = (folder: string): Action[] =>
    hasFixedFiles
      ? []
      : [
          { label: t.newFile, icon: FilePlus, run: () => create(folder, 'file') },
          { label: t.newFolder, icon: FolderPlus, run: () => create(folder, 'directory') },
          { label: t.upload, icon: Upload, run: () => pickUploads(folder) },
        ];
  const onEntry = (entry: string, isFolder: boolean): Action[] => [
    ...(isFolder
      ? inFolder(entry)
      : [
          {
            label: t.download,
            icon: Download,
            run: () => download(apiUrl('GET /api/ws/file/raw', { path: joinPath(root, entry) })),
          },
        ]),
    ...(isViewOnly
      ? []
      : [
          {
            label: t.renameOrMove,
            icon: Pencil,
            run: () => askForPath(t.renameOrMove, common.rename, entry, (_, to) => move(entry, to), nameOf(entry)),
          },
        ]),
    { label: t.copyPath, icon: Copy, run: () => attempt(copyText(entry)) },
    ...(isViewOnly ? [] : [{ label: common.delete, icon: Trash2, danger: true, run: () => attempt(remove(entry)) }]),
  ];
  return { inFolder, onEntry };
}
