import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Download, FileText } from 'lucide-react';
import { useAllProjects } from '../../conversations/projects/index.ts';
import { t } from '../../i18n/people.ts';
import { api, apiUrl } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { joinPath } from '../../platform/paths.ts';
import { IconButton } from '../../ui/button.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { uploadInto } from '../../workbench/files/index.ts';

/** The files in the folder of a hand-over or of a process's instance. `changedBy` has them read again. */
export function RunFiles({ path, canAdd, changedBy }: { path: string; canAdd?: boolean; changedBy?: unknown }) {
  const projectId = useAllProjects(path).data?.find((project) => project.path === path)?.id ?? '';
  const { data } = useQuery({
    queryKey: ['GET /api/ws/folder', { path }, canAdd, changedBy],
    queryFn: () => api('GET /api/ws/folder', { path }),
    staleTime: 0,
  });
  const files = data?.files.filter((name) => !name.startsWith('.')) ?? [];
  const add = (file: File) => uploadInto(path, '', [file]);
  return (
    <>
      {files.length > 0 && (
        <ul aria-label={t.files} className="divide-y rounded-lg border bg-card text-[13px]">
          {files.map((file) => (
            <li key={file} className="flex items-center gap-2 pr-1 pl-2.5">
              <FileText className="text-muted" />
              <Link
                to="/project/$projectId"
                params={{ projectId }}
                search={{ tab: 'files', file }}
                className="min-w-0 flex-1 truncate py-2 hover:underline"
              >
                {file}
              </Link>
              <IconButton
                icon={Download}
                label={t.download({ name: file })}
                onClick={() => download(apiUrl('GET /api/ws/file/raw', { path: joinPath(path, file) }))}
              />
            </li>
          ))}
        </ul>
      )}
      {canAdd && (
        <div>
          <FileButton label={t.addFile} accept="" onFile={add} />
        </div>
      )}
    </>
  );
}
