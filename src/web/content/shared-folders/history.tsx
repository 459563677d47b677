import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { ArrowLeft, Download, FileCheck, FileClock, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import type { Folder, FolderVersion } from '../../../contract/content/shared-folders.ts';
import { allows } from '../../../contract/platform/roles.ts';
import { ChangedFiles, DiffView } from '../../diff/index.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/folders.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { api, apiQuery, apiUrl, attempt, queries } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Rows } from '../../ui/page.tsx';
import { useNameOf } from '../../ui/people.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { sayChanged } from './folders.ts';

const PAGE = 50;
const MOST = 10_000;

function describe({ action, subject }: FolderVersion): string {
  if (action === 'create') return t.create;
  const phrases = {
    upload: t.didUpload,
    move: t.didMove,
    delete: t.didDelete,
    restore: t.didRestore,
    merge: t.didMerge,
  };
  return phrases[action]({ name: subject || t.everything });
}

export function History({ id, file }: { id: string; file: string }) {
  const [limit, setLimit] = useState(PAGE);
  const nameOfPerson = useNameOf();
  const query = useQuery({
    ...apiQuery('GET /api/folder/history', { id, file: file || undefined, limit }),
    placeholderData: keepPreviousData,
  });
  const all = (
    <Button asChild size="small">
      <Link to="." search={{ show: 'history' }}>
        {t.allHistory}
      </Link>
    </Button>
  );
  return (
    <Loaded query={query}>
      {(versions) => (
        <>
          {file && (
            <Notice icon={FileClock} actions={all}>
              {t.historyOf({ name: file })}
            </Notice>
          )}
          <Rows>
            {versions.map((version) => (
              <li key={version.hash}>
                <Link
                  to="."
                  search={{ show: 'history', place: file || undefined, at: version.hash }}
                  className="block px-3 py-2 hover:bg-panel"
                >
                  <span className="block truncate">{describe(version)}</span>
                  <span className="block truncate text-xs text-muted">
                    {nameOfPerson(version.person)} · {dateAndTime(version.time)}
                  </span>
                </Link>
              </li>
            ))}
          </Rows>
          {versions.length === limit && limit < MOST && (
            <Button className="self-center" onClick={() => setLimit(Math.min(limit * 4, MOST))}>
              {common.showMore}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

/** What one version changed, and the ways back to it. */
export function Version({ folder: { id, name, right }, at }: { folder: Folder; at: string }) {
  const { place } = useSearch({ from: '/folders/$folderId' });
  const navigate = useNavigate();
  const version = queries
    .getQueriesData<FolderVersion[]>({ queryKey: ['GET /api/folder/history'] })
    .flatMap(([, list]) => list ?? [])
    .find(({ hash }) => hash === at);
  const back = () => navigate({ to: '.', search: { show: 'history', place } });
  async function restore(file?: string, from = at) {
    const changed = await api('POST /api/folder/restore', { id, at: from, file });
    const restored = { name: changed.file ?? name };
    sayChanged(id, changed, t.restored(restored), t.alreadySo(restored));
    await back();
  }
  const mayEdit = allows(right, 'edit');
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-2 py-2">
        <IconButton icon={ArrowLeft} label={t.history} onClick={() => void back()} />
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="truncate font-semibold">{version ? describe(version) : name}</h2>
          <p className="truncate text-xs text-muted">{version && `${name} · ${dateAndTime(version.time)}`}</p>
        </div>
        {mayEdit && (
          <Button onClick={() => attempt(restore())}>
            <RotateCcw className="text-muted" />
            {t.restoreAll}
          </Button>
        )}
      </div>
      <Loaded query={useQuery(apiQuery('GET /api/folder/changes', { id, at }))}>
        {(changes) =>
          changes.length === 0 ? (
            <Empty icon={FileCheck} title={t.noChanges} />
          ) : (
            <ChangedFiles
              name="folder"
              changes={changes}
              actions={({ file, kind }) => {
                // What this version deleted is in the one before it.
                const from = kind === 'deleted' ? `${at}^` : at;
                return (
                  <>
                    {mayEdit && (
                      <Button size="small" onClick={() => attempt(restore(file, from))}>
                        {kind === 'deleted' ? t.bringBack : t.restoreFile}
                      </Button>
                    )}
                    <IconButton
                      icon={Download}
                      label={t.download}
                      onClick={() => download(apiUrl('GET /api/folder/file', { id, file, at: from }))}
                    />
                  </>
                );
              }}
            >
              {({ file }) => <FileChange id={id} at={at} file={file} />}
            </ChangedFiles>
          )
        }
      </Loaded>
    </>
  );
}

function FileChange(query: { id: string; at: string; file: string }) {
  return (
    <Loaded query={useQuery(apiQuery('GET /api/folder/diff', query))}>
      {(diff) => <DiffView diff={diff} path={query.file} />}
    </Loaded>
  );
}
