import { useQuery } from '@tanstack/react-query';
import { CircleHelp, GitCompareArrows } from 'lucide-react';
import type { RouteReply } from '../../../contract/api.ts';
import { Comparison } from '../../../contract/automation/mining-filter.ts';
import { t } from '../../i18n/conformance.ts';
import { percent } from '../../i18n/format.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { apiQuery, sendFile } from '../../platform/api.ts';
import { can } from '../../platform/role.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Empty, Failed, Loaded } from '../../ui/states.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { DeviatingVariants, Deviations, type ShowCases } from './deviations.tsx';
import { numberText } from './figures.ts';
import { Matches } from './matches.tsx';
import { MiningSlots } from './slots.ts';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

/** Neither all nor none are ever said of a share that only rounds to them. */
const shareText = (share: number) => percent(share > 0 && share < 1 ? Math.min(Math.max(share, 0.01), 0.99) : share);

export function ConformanceTab({ scope }: TabProps) {
  const { view, change } = useAnalysis();
  const model = view.model ?? (scope.source.startsWith('process:') ? scope.source : undefined);
  const comparison = Comparison.safeParse({ ...Object(view.byHand), model }).data;
  const choose = (chosen: string) => change({ model: chosen, byHand: undefined });
  if (comparison) return <Compared key={model} comparison={comparison} choose={choose} />;
  return (
    <Empty icon={GitCompareArrows} title={t.choose} text={t.chooseText}>
      <ModelChoice choose={choose} />
    </Empty>
  );
}

function ModelChoice({ model = '', name, choose }: { model?: string; name?: string; choose(model: string): void }) {
  const { data: processes = [] } = useQuery(apiQuery('GET /api/processes'));
  const saved = processes.map((process) => ({ value: `process:${process.id}`, label: process.name }));
  const own = saved.some(({ value }) => value === model) ? [] : [{ value: model, label: name ?? t.savedProcess }];
  const upload = async (file: File) =>
    choose(`upload:${(await sendFile('POST /api/upload', file, { name: file.name })).uploadId}`);
  return (
    <>
      {(saved.length > 0 || name) && (
        <Choice
          label={t.model}
          value={model}
          choices={[...own, ...saved]}
          onChange={(chosen) => chosen && choose(chosen)}
        />
      )}
      {can('member') && <FileButton label={t.upload} accept=".bpmn,.xml" onFile={upload} />}
    </>
  );
}

function Compared({ comparison, choose }: { comparison: Comparison; choose(model: string): void }) {
  const { scope, change } = useAnalysis();
  const { model, matches, unrecorded } = comparison;
  const byHand = { matches: JSON.stringify(matches), unrecorded: JSON.stringify(unrecorded) };
  const query = useAnswer('GET /api/mining/conformance', { ...scope, model, ...byHand });
  return (
    <>
      <div className="-mb-4 flex flex-wrap items-center gap-2 text-[13px]">
        <span className="text-muted">{t.model}</span>
        <ModelChoice model={model} name={query.data?.modelName} choose={choose} />
      </div>
      {query.error && (matches ?? unrecorded) ? (
        <Failed error={query.error} label={t.forgetMatches} retry={() => change({ byHand: undefined })} />
      ) : (
        <Loaded query={query}>{(report) => <Report report={report} comparison={comparison} />}</Loaded>
      )}
    </>
  );
}

function Report({ report, comparison }: { report: RouteReply<'GET /api/mining/conformance'>; comparison: Comparison }) {
  const { addFilter } = useAnalysis();
  const { cases, fitting, fittingSoFar, deviating, unknown, fitness, deviations, xml } = report;
  const showCases: ShowCases = (result, name) =>
    addFilter({ by: 'conformance', ...comparison, result, name }, { show: 'cases' });
  const marks = new Map(deviations.flatMap(({ elements }) => elements.map((id) => [id, 'deviating'])));
  // An element shows its commonest deviation, which therefore comes last.
  const badges = new Map(
    deviations.toReversed().flatMap(({ kind, name, elements, cases: count }) => {
      const badge = { text: `${t[`${kind}Mark`]} · ${numberText(count)}`, onClick: () => showCases(kind, name) };
      return elements.map((id) => [id, badge]);
    }),
  );
  const counted = (count: number, result: 'fits' | 'deviates') => (
    <button
      type="button"
      className="enabled:hover:underline"
      disabled={count === 0}
      title={filters.showCases}
      onClick={() => showCases(result)}
    >
      {numberText(count)}{' '}
      <span className="text-[13px] font-normal text-muted">{shareText(cases && count / cases)}</span>
    </button>
  );
  return (
    <>
      <div className="flex flex-col gap-3">
        <Tiles
          tiles={[
            [t.fits, counted(fitting, 'fits')],
            [t.deviates, counted(deviating, 'deviates')],
            [t.fitness, fitness === undefined ? '–' : shareText(fitness)],
          ]}
        />
        {fittingSoFar > 0 && <p className="text-[13px] text-muted">{t.soFar({ count: fittingSoFar })}</p>}
        {unknown > 0 && (
          <Notice
            icon={CircleHelp}
            tone="warn"
            actions={
              <Button size="small" onClick={() => showCases('unknown')}>
                {filters.showCases}
              </Button>
            }
          >
            {t.unknownText({ count: unknown })}
          </Notice>
        )}
        <Matches report={report} comparison={comparison} />
        <div className="flex h-[42dvh] max-h-112 min-h-64 overflow-hidden rounded-lg border">
          <MiningSlots.Diagram xml={xml} marks={marks} badges={badges} className="flex-1" />
        </div>
      </div>
      <Deviations report={report} showCases={showCases} />
      <DeviatingVariants variants={report.variants} />
    </>
  );
}
