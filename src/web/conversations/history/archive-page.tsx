import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { mayBeRunFolder } from '../../../contract/conversations/assistant-folders.ts';
import type { TrashEntry } from '../../../contract/conversations/projects.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { encodeProjectPath } from '../../../contract/platform/project-id.ts';
import { t as common } from '../../i18n/common.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { t } from '../../i18n/history.ts';
import { t as shell } from '../../i18n/shell.ts';
import { api, apiQuery, attempt } from '../../platform/api.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { NoRows, Page, Row, Rows, Section } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { folderName, refreshLists, titleOf, useSessions } from './lists.ts';
import { changeSession } from './session-actions.tsx';
import { SessionMenu } from './session-menu.tsx';
import { SessionRow } from './session-row.tsx';
import { restore } from './trash.tsx';

const PAGE_SESSIONS = 30;

export function ArchivePage() {
  const [limit, setLimit] = useState(PAGE_SESSIONS);
  const archived = useSessions({ archived: 'true', limit });
  const trash = useQuery(apiQuery('GET /api/trash'));
  return (
    <Page>
      <Section title={t.archived}>
        <Loaded query={archived}>
          {(sessions) =>
            sessions.length === 0 ? (
              <NoRows>{t.noneArchived}</NoRows>
            ) : (
              <Rows>
                {sessions.map((session) => (
                  <SessionRow key={session.id} {...session}>
                    <Button
                      size="small"
                      className="text-ink"
                      onClick={() => attempt(changeSession(session.id, { archived: false }))}
                    >
                      {t.unarchive}
                    </Button>
                    <SessionMenu session={session} />
                  </SessionRow>
                ))}
              </Rows>
            )
          }
        </Loaded>
        {archived.data?.length === limit && (
          <Button variant="ghost" onClick={() => setLimit(limit * 2)}>
            {common.showMore}
          </Button>
        )}
      </Section>
      <Section title={t.trash}>
        <Loaded query={trash}>
          {(entries) =>
            entries.length === 0 ? (
              <NoRows>{t.trashEmpty({ days: LIMITS.trashDays })}</NoRows>
            ) : (
              <Rows>
                {entries.map((entry) => (
                  <TrashRow key={entry.id} entry={entry} />
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}

function TrashRow({ entry }: { entry: TrashEntry }) {
  const purgeDialog = (
    <FormDialog
      danger
      title={t.purgeTitle({ title: titleOf(entry) })}
      description={t.purgeText}
      action={t.purge}
      onSubmit={() => api('DELETE /api/trash', { id: entry.id }).then(refreshLists)}
    />
  );
  const navigate = useNavigate();
  const isOfRun = entry.kind === 'project' && mayBeRunFolder(entry.projectPath);
  const wholeFolder = isOfRun ? t.filesOfDeleted : t.wholeProject;
  async function bringBack() {
    await restore(entry.id);
    // No list leads to such a folder.
    const params = { projectId: encodeProjectPath(entry.projectPath) };
    if (isOfRun) await navigate({ to: '/project/$projectId', params, search: { tab: 'files' } });
  }
  const place =
    entry.kind === 'project'
      ? wholeFolder
      : [
          folderName(entry.projectPath),
          entry.kind === 'workspace' && shell.task,
          entry.cause && t[`before_${entry.cause}`],
        ]
          .filter(Boolean)
          .join(' · ');
  return (
    <Row title={titleOf(entry)} detail={`${place} · ${dateAndTime(entry.deletedAt)}`}>
      <Button size="small" onClick={() => attempt(bringBack())}>
        {t.restore}
      </Button>
      <IconButton small icon={Trash2} label={t.purge} onClick={() => openDialog(purgeDialog)} />
    </Row>
  );
}
