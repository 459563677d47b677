import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useNavigate, useParams } from '@tanstack/react-router';
import { Download, Pencil, Plus, Table2, Trash2, UserPlus } from 'lucide-react';
import { useState } from 'react';
import { type Panel, formOf } from '../../../contract/content/panels.ts';
import type { FormField, FormValues } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { allows } from '../../../contract/platform/roles.ts';
import { t as common } from '../../i18n/common.ts';
import { t as mining } from '../../i18n/mining.ts';
import { t } from '../../i18n/panels.ts';
import { t as shell } from '../../i18n/shell.ts';
import { api, apiQuery, apiUrl, attempt } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { currentLanguage } from '../../platform/language.ts';
import { useHasTeam } from '../../platform/server.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { cn } from '../../ui/cn.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { Input } from '../../ui/input.tsx';
import { ActionMenu } from '../../ui/menu.tsx';
import { NoRows, Page } from '../../ui/page.tsx';
import { openSharing } from '../../ui/sharing.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { offerUndo } from '../../ui/undo.ts';
import { useSettled } from '../../ui/use-settled.ts';
import { useOfferedActions } from '../../ui/view-actions.ts';
import { Figures } from './figures.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { RowDialog } from './row-dialog.tsx';
import { SpecDialog } from './spec-dialog.tsx';

const PAGE_ROWS = 100;

export function PanelPage() {
  const { panelId } = useParams({ from: '/panels/$panelId' });
  return (
    <Loaded query={useQuery(apiQuery('GET /api/panels'))}>
      {(panels) => {
        const panel = panels.find(({ id }) => id === panelId);
        return panel ? <Opened key={panelId} panel={panel} /> : <Empty icon={Table2} title={t.gone} />;
      }}
    </Loaded>
  );
}

function Opened({ panel }: { panel: Panel }) {
  const { id, name, right = 'own' } = panel;
  const [isOwner, hasTeam] = [right === 'own', useHasTeam()];
  const navigate = useNavigate();
  async function remove() {
    await api('POST /api/panel/remove', { id });
    offerUndo(t.removed({ name }), () => api('POST /api/panel/remove', { id, undo: true }));
    await navigate({ to: '/' });
  }
  const actions = [
    ...(isOwner ? [{ label: t.editPanel, icon: Pencil, run: () => openDialog(<SpecDialog panel={panel} />) }] : []),
    ...(isOwner && hasTeam
      ? [{ label: shell.share, icon: UserPlus, run: () => openSharing({ kind: 'panel', id }, name) }]
      : []),
    ...(['xlsx', 'csv'] as const).map((format) => ({
      label: mining.exportAs({ format: format.toUpperCase() }),
      icon: Download,
      run: () => download(apiUrl('GET /api/panel/export', { id, format })),
    })),
    ...(isOwner ? [{ label: common.remove, icon: Trash2, danger: true, run: () => attempt(remove()) }] : []),
  ];
  useOfferedActions(actions);
  return (
    <Page isWide>
      <div className="flex flex-col gap-3">
        <div className="flex items-center gap-2">
          <h2 className="min-w-0 flex-1 truncate text-base font-semibold">{name}</h2>
          {allows(right, 'edit') && (
            <Button variant="primary" onClick={() => openDialog(<RowDialog panel={panel} />)}>
              <Plus />
              {common.add}
            </Button>
          )}
          <ActionMenu label={common.more} actions={actions} />
        </div>
        <Figures panel={panel} />
        <List panel={panel} />
      </div>
    </Page>
  );
}

function shown(value: FormValues[string] = ''): string {
  if (typeof value === 'boolean') return value ? common.yes : common.no;
  return typeof value === 'number' ? value.toLocaleString(currentLanguage(), { maximumSignificantDigits: 21 }) : value;
}
const alignOf = ({ type }: FormField) => (type === 'number' ? 'text-right' : 'text-left');

function List({ panel }: { panel: Panel }) {
  const [{ id }, form] = [panel, formOf(panel)];
  const mayEdit = allows(panel.right ?? 'own', 'edit');
  const [q, setQ] = useState('');
  const [limit, setLimit] = useState(PAGE_ROWS);
  const input = { id, q: useSettled(q, 200), limit };
  const query = useQuery({ ...apiQuery('GET /api/panel/rows', input), placeholderData: keepPreviousData });
  async function remove(row: number) {
    await api('POST /api/panel/rows', { id, remove: [row] });
    offerUndo(t.rowRemoved, () => api('POST /api/panel/rows', { id, restore: [row] }));
  }
  const head = (
    <>
      {form.map((field) => (
        <th key={field.name} className={alignOf(field)}>
          {field.name}
        </th>
      ))}
      <th className="sticky right-0 w-0 bg-card">
        <span className="sr-only">{common.more}</span>
      </th>
    </>
  );
  return (
    <>
      <div className="flex items-center justify-between gap-2">
        <Input
          type="search"
          aria-label={t.find}
          placeholder={t.find}
          className="max-w-64"
          maxLength={200}
          value={q}
          onChange={({ target }) => setQ(target.value)}
        />
        {mayEdit && (
          <FileButton
            label={t.import}
            accept=".csv,.tsv,.txt,.xlsx"
            onFile={async (file) => openDialog(<ImportDialog panel={panel} file={file} />)}
          />
        )}
      </div>
      <Loaded query={query}>
        {({ rows, total }) =>
          total === 0 ? (
            <NoRows>{q ? common.noMatches : t.noRows}</NoRows>
          ) : (
            <>
              <Table head={head}>
                {rows.map((row) => (
                  <tr key={row.id}>
                    {form.map((field) => (
                      <td key={field.name} className={cn('max-w-72 truncate', alignOf(field))}>
                        {shown(row.values[field.name])}
                      </td>
                    ))}
                    <td className="sticky right-0 bg-card px-1! py-0.5!">
                      <div className={mayEdit ? 'flex' : 'hidden'}>
                        <IconButton
                          icon={Pencil}
                          label={t.editRow}
                          onClick={() => openDialog(<RowDialog panel={panel} row={row} />)}
                        />
                        <IconButton icon={Trash2} label={t.removeRow} onClick={() => attempt(remove(row.id))} />
                      </div>
                    </td>
                  </tr>
                ))}
              </Table>
              {total > rows.length && (
                <Button className="self-center" onClick={() => setLimit(Math.min(limit + PAGE_ROWS, LIMITS.panelRows))}>
                  {common.showMore}
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </>
  );
}
