import { useQuery } from '@tanstack/react-query';
import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { CalendarClock, ChartGantt, Download, Pencil, Play, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { toast } from 'sonner';
import type { Process } from '../../../contract/automation/processes.ts';
import { t as common } from '../../i18n/common.ts';
import { ownTimeZone } from '../../i18n/format.ts';
import { t } from '../../i18n/processes.ts';
import { t as shell } from '../../i18n/shell.ts';
import { randomId } from '../../platform/address.ts';
import { api, apiQuery, apiUrl } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { can } from '../../platform/role.ts';
import { useHasTeam, useMe } from '../../platform/server.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { FormFields, valuesIn } from '../../ui/form-fields.tsx';
import { ActionMenu } from '../../ui/menu.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useOfferedActions } from '../../ui/view-actions.ts';
import { TimingFields } from '../schedules/index.ts';
import { Diagram } from './diagram.tsx';
import { Findings } from './findings.tsx';
import { Holders } from './holders.tsx';
import { Instances } from './instances.tsx';

const Editor = onDemand(async () => (await import('./editor.tsx')).Editor);

export function ProcessPage() {
  const { processId: id } = useParams({ from: '/processes/$processId' });
  const { show } = useSearch({ from: '/processes/$processId' });
  const query = useQuery({ ...apiQuery('GET /api/process', { id }), enabled: id !== 'new' });
  if (id === 'new') return <Editor />;
  return (
    <Loaded query={query}>
      {(process) => (show === 'edit' ? <Editor key={id} process={process} /> : <Overview process={process} />)}
    </Loaded>
  );
}

function Overview({ process: { id, name, version, xml, check, author, holders } }: { process: Process }) {
  const { unsupported, notes, form, roles } = check;
  const navigate = useNavigate();
  const [isAuthor, hasTeam] = [useMe()?.id === author && can('member'), useHasTeam()];
  const mayChange = isAuthor || can('admin');
  const marks = useMemo(() => new Map(unsupported.map((element) => [element.id, 'unsupported'])), [unsupported]);

  function askToStart() {
    const runId = randomId();
    const start = (fields: Record<string, string>) =>
      api('POST /api/process/start', { id, runId, values: valuesIn(fields) }).then(() =>
        navigate({ to: '/runs/$runId', params: { runId } }),
      );
    openDialog(
      <FormDialog title={name} action={t.start} onSubmit={start}>
        <FormFields form={form} />
      </FormDialog>,
    );
  }
  async function schedule({ cron = '', timeZone = '', ...fields }: Record<string, string>) {
    await api('POST /api/schedules', {
      name,
      cron,
      timeZone,
      process: { id, values: valuesIn(fields) },
    });
    toast(t.scheduled);
  }
  const askToSchedule = () =>
    openDialog(
      <FormDialog title={name} action={t.schedule} onSubmit={schedule}>
        <FormFields form={form} />
        <TimingFields initial={{ cron: '0 9 * * 1', timeZone: ownTimeZone() }} />
      </FormDialog>,
    );
  const remove = () =>
    api('DELETE /api/process', { id }).then(() => navigate({ to: '/runs', search: { show: 'processes' } }));
  const forAuthor = [
    { label: t.edit, icon: Pencil, run: () => void navigate({ to: '.', search: { show: 'edit' } }) },
    {
      label: shell.analysis,
      icon: ChartGantt,
      run: () => void navigate({ to: '/analysis', search: { source: `process:${id}` } }),
    },
  ];
  const forAll = [
    ...(unsupported.length > 0 || !can('member')
      ? []
      : [{ label: t.schedule, icon: CalendarClock, run: askToSchedule }]),
    { label: t.export, icon: Download, run: () => download(apiUrl('GET /api/process/export', { id })) },
  ];
  const removal = {
    label: common.remove,
    icon: Trash2,
    danger: true,
    run: () =>
      openDialog(
        <FormDialog danger title={name} description={t.removeText} action={common.remove} onSubmit={remove} />,
      ),
  };
  const actions = mayChange ? [...forAuthor, ...forAll, removal] : forAll;
  useOfferedActions(actions);

  return (
    <Page isWide>
      <div className="-mb-4 flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <h2 className="truncate text-base font-semibold">{name}</h2>
          <p className="truncate text-xs text-muted">{[t.version({ number: version }), ...roles].join(' · ')}</p>
        </div>
        <Button variant="primary" disabled={unsupported.length > 0 || !can('member')} onClick={askToStart}>
          <Play />
          {t.start}
        </Button>
        <ActionMenu label={common.more} actions={actions} />
      </div>
      <div className="flex flex-col gap-2">
        <Diagram xml={xml} marks={marks} className="h-96 overflow-hidden rounded-lg border" />
        <Findings unsupported={unsupported} notes={notes} />
      </div>
      {hasTeam && roles.length > 0 && <Holders id={id} roles={roles} holders={holders} mayChange={mayChange} />}
      <Instances id={id} name={name} />
    </Page>
  );
}
