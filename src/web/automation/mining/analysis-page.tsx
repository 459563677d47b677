import { useNavigate } from '@tanstack/react-router';
import { Columns3, Download, Flag, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { t as common } from '../../i18n/common.ts';
import { t as cases } from '../../i18n/mining-cases.ts';
import { t } from '../../i18n/mining.ts';
import { type ApiError, api, apiUrl, refreshMatching } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { type Action, ActionMenu } from '../../ui/menu.tsx';
import { Page } from '../../ui/page.tsx';
import { Analysis } from './analysis.tsx';
import { ColumnsForm } from './columns-form.tsx';
import { EndingsDialog } from './open-cases.tsx';
import { ReadingNote } from './reading-note.tsx';
import { useAnalysis, useAnswer } from './use-analysis.ts';

export function AnalysisPage() {
  return <SourcePage key={useAnalysis().scope.source} />;
}

function SourcePage() {
  const { scope } = useAnalysis();
  const { source } = scope;
  const query = useAnswer('GET /api/mining', scope);
  // The figures of a log are stored, and this reads it into memory before the first filter is set.
  const choices = useAnswer('GET /api/mining/choices', { source });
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
  const keepEndings = (id: string, endings?: string[]) =>
    api('POST /api/mining/endings', { id, endings }).then(() =>
      refreshMatching({ predicate: ({ queryKey }) => String(queryKey[0]).includes('/api/mining') }),
    );
  const chooseEndings = () =>
    logId &&
    query.data &&
    choices.data &&
    openDialog(
      <EndingsDialog
        activities={choices.data.activities}
        open={query.data.open}
        onDone={(endings) => keepEndings(logId, endings)}
      />,
    );
  if (logId && actions.length > 0) actions.push({ label: cases.endings, icon: Flag, run: chooseEndings });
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
          onCancel={refusal ? undefined : () => setChoosing(false)}
          onChosen={() => Promise.all([query.refetch(), choices.refetch()]).then(() => setChoosing(false))}
        />
      ) : (
        <>
          {choices.data?.reading && <ReadingNote reading={choices.data.reading} onCheck={() => setChoosing(true)} />}
          <Analysis query={query} choices={choices.data} chooseEndings={logId ? chooseEndings : undefined} />
        </>
      )}
    </Page>
  );
}
