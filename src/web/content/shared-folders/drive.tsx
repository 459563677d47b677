import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { ChevronRight, FileText, FolderIcon, FolderPlus, History, Pencil, Trash2, Upload } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import type { Folder } from '../../../contract/content/shared-folders.ts';
import { allows } from '../../../contract/platform/roles.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/folders.ts';
import { fileSize } from '../../i18n/format.ts';
import { api, apiQuery, attempt } from '../../platform/api.ts';
import { foldersDownTo, joinPath, nameOf } from '../../platform/paths.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { TextDialog, openDialog } from '../../ui/dialog.tsx';
import { FileName } from '../../ui/file-name.tsx';
import { Input } from '../../ui/input.tsx';
import { ActionMenu } from '../../ui/menu.tsx';
import { NoRows, Rows } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { type Entry, entriesAt } from './entries.ts';
import { sayChanged } from './folders.ts';
import { Preview, useFileActions } from './preview.tsx';
import { type Upload as Sent, filesIn, upload } from './upload.ts';

const PAGE = 200;

export function Drive({ folder, place }: { folder: Folder; place: string }) {
  const { id, name, right } = folder;
  const [navigate, picker] = [useNavigate(), useRef<HTMLInputElement>(null)];
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const files = useQuery(apiQuery('GET /api/folder/files', { id }));
  const entries = useMemo(() => entriesAt(files.data ?? [], place, query), [files.data, place, query]);
  const mayEdit = allows(right, 'edit');
  const take = (list: Sent[]) => upload(id, place, list, files.data ?? []);
  function drop({ items }: DataTransfer) {
    const found = [...items].map(async (item): Promise<Sent[]> => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : file ? [[file.name, file]] : [];
    });
    attempt(Promise.all(found).then((lists) => take(lists.flat())));
  }
  async function enter(typed: string) {
    const parts = typed
      .normalize()
      .split(/[/\\]/)
      .flatMap((part) => part.trim() || []);
    if (parts.some((part) => part.startsWith('.'))) throw new Error(t.noDot);
    await navigate({ to: '.', search: { place: joinPath(place, parts.join('/')) } });
  }
  // A subfolder exists once it has a file.
  const subfolder = (
    <TextDialog title={t.newSubfolder} label={common.name} required action={common.create} onSubmit={enter} />
  );
  const trail = foldersDownTo(place);

  return (
    <div
      className="flex flex-1 flex-col gap-2"
      onDragOver={(event) => mayEdit && event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        if (mayEdit) drop(event.dataTransfer);
      }}
    >
      <div className="flex items-center gap-1.5">
        <Input
          type="search"
          aria-label={t.find}
          placeholder={t.find}
          className="mr-auto max-w-64"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {mayEdit && (
          <>
            <IconButton icon={FolderPlus} label={t.newSubfolder} onClick={() => openDialog(subfolder)} />
            <Button onClick={() => picker.current?.click()}>
              <Upload className="size-3.5" />
              {t.upload}
            </Button>
            <input
              ref={picker}
              hidden
              multiple
              type="file"
              onChange={({ currentTarget: input }) => {
                attempt(take([...(input.files ?? [])].map((file) => [file.name, file])));
                input.value = '';
              }}
            />
          </>
        )}
      </div>
      {place && (
        <nav aria-label={t.path} className="flex flex-wrap items-center gap-1 text-[13px] text-muted">
          {['', ...trail].map((each) => (
            <span key={each} className="flex items-center gap-1 last:text-ink">
              {each && <ChevronRight className="size-3.5" />}
              <Link to="." search={{ place: each || undefined }} className="py-1 wrap-anywhere hover:underline">
                {each ? nameOf(each) : name}
              </Link>
            </span>
          ))}
        </nav>
      )}
      <Loaded query={files}>
        {() =>
          entries.length === 0 ? (
            <NoRows>{query ? common.noMatches : mayEdit ? t.dropHere : t.empty}</NoRows>
          ) : (
            <Rows>
              {entries.slice(0, limit).map((entry) => (
                <EntryRow key={entry.file} folder={folder} entry={entry} showsPlace={query.trim() !== ''} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {entries.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit * 4)}>
          {common.showMore}
        </Button>
      )}
    </div>
  );
}

function EntryRow({
  folder: { id, right },
  entry: { file, bytes, files },
  showsPlace,
}: {
  folder: Folder;
  entry: Entry;
  showsPlace: boolean;
}) {
  const [navigate, ofFile, name] = [useNavigate(), useFileActions({ id, right }, file), nameOf(file)];
  async function remove() {
    sayChanged(id, await api('POST /api/folder/move', { id, file }), t.removed({ name }));
  }
  const moving = (
    <TextDialog
      isPath
      title={t.move}
      label={t.path}
      initial={file}
      required
      action={common.save}
      onSubmit={(to) => api('POST /api/folder/move', { id, file, to })}
    />
  );
  const ofEditor = [
    { label: t.move, icon: Pencil, run: () => openDialog(moving) },
    { label: common.delete, icon: Trash2, danger: true, run: () => attempt(remove()) },
  ];
  const actions = [
    ...(files ? [] : ofFile),
    {
      label: t.history,
      icon: History,
      run: () => void navigate({ to: '.', search: { show: 'history', place: file } }),
    },
    ...(allows(right, 'edit') ? ofEditor : []),
  ];
  const open = () =>
    files ? void navigate({ to: '.', search: { place: file } }) : openDialog(<Preview id={id} file={file} />);
  return (
    <li className="flex items-center gap-1 pr-1.5 hover:bg-panel">
      <button type="button" className="flex min-w-0 flex-1 items-center gap-2.5 py-2.5 pl-3" onClick={open}>
        {files ? <FolderIcon className="text-accent" /> : <FileText className="text-muted" />}
        <FileName path={showsPlace ? file : name} />
        <span className="shrink-0 text-xs text-muted tabular-nums">
          {files ? t.fileCount({ count: files }) : fileSize(bytes)}
        </span>
      </button>
      <ActionMenu small label={t.actionsFor({ name })} actions={actions} />
    </li>
  );
}
