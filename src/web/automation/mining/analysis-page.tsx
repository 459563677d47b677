import { useNavigate } from '@tanstack/react-router';
import { ChartGantt, Columns3, Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { t as common } from '../../i18n/common.ts';
import { duration } from '../../i18n/format.ts';
import { t } from '../../i18n/mining.ts';
import { type ApiError, api, apiUrl } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { currentLanguage } from '../../platform/language.ts';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { type Action, ActionMenu } from '../../ui/menu.tsx';
import { Page } from '../../ui/page.tsx';
import { Segments } from '../../ui/segments.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { ColumnsForm } from './columns-form.tsx';
import { Approvals } from './offers.tsx';
import { TABS } from './tabs.tsx';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

export function AnalysisPage() {
  return <SourcePage key={useAnalysis().scope.source} />;
}

function SourcePage() {
  const { scope } = useAnalysis();
  const { source } = scope;
  const query = useAnswer('GET /api/mining', scope);
  const [isChoosing, setChoosing] = useState(false);
  const navigate = useNavigate();
  const logId = /^log:(.+)/.exec(source)?.[1];
  const refusal = (query.error as ApiError | null)?.status === 422 ? query.error : undefined;
  const name = source === 'tools' ? t.tools : source === 'handovers' ? t.handovers : query.data?.name;

  const remove = (id: string) =>
    api('DELETE /api/mining/log', { id }).then(() => navigate({ to: '/runs', search: { show: 'processes' } }));
  const actions: Action[] = (query.data && !refusal ? (['csv', 'xes'] as const) : []).map((format) => ({
    label: t.exportAs({ format: format.toUpperCase() }),
    icon: Download,
    run: () => download(apiUrl('GET /api/mining/export', { ...scope, format })),
  }));
  if (logId) {
    const askToRemove = () =>
      openDialog(<FormDialog danger title={t.deleteLog} action={common.delete} onSubmit={() => remove(logId)} />);
    actions.push(
      { label: t.columns, icon: Columns3, run: () => setChoosing(true) },
      { label: t.deleteLog, icon: Trash2, danger: true, run: askToRemove },
    );
  }

  return (
    <Page isWide>
      <div className="-mb-4 flex items-center gap-2">
        <h2 className="min-w-0 flex-1 truncate text-base font-semibold">{name ?? (refusal && t.columns)}</h2>
        {actions.length > 0 && <ActionMenu label={common.more} actions={actions} />}
      </div>
      {logId && (refusal || isChoosing) ? (
        <ColumnsForm
          id={logId}
          refusal={refusal?.message}
          onChosen={() => query.refetch().then(() => setChoosing(false))}
        />
      ) : (
        <Loaded query={query}>{(mined) => <Analysis scope={scope} mined={mined} />}</Loaded>
      )}
    </Page>
  );
}

function Analysis({ scope, mined }: TabProps) {
  const { view, change } = useAnalysis();
  if (mined.allCases === 0)
    return mined.approvals.length > 0 ? (
      <Approvals approvals={mined.approvals} />
    ) : (
      <Empty icon={ChartGantt} title={t.nothing} text={t.nothingText} />
    );
  const counts = (['cases', 'events', 'activities', 'variants'] as const).map((name) => [
    t[name],
    mined[name].toLocaleString(currentLanguage()),
  ]);
  const tabs = TABS.filter(({ fits }) => fits?.({ scope, mined }) ?? true);
  const { id, View } = tabs.find((tab) => tab.id === view.show) ?? TABS[0];
  return (
    <>
      <Tiles tiles={[...counts, [t.leadTime, mined.leadTime ? duration(mined.leadTime.median) : '–']]} />
      <Segments
        label={t.map}
        value={id}
        choices={tabs.map((tab) => ({ value: tab.id, label: tab.label() }))}
        onChange={(show) => change({ show, case: undefined, q: undefined, order: undefined })}
      />
      <View scope={scope} mined={mined} />
    </>
  );
}
