import { X } from 'lucide-react';
import type { Filter } from '../../../contract/automation/mining-filter.ts';
import type { Mined } from '../../../contract/automation/mining.ts';
import { t as common } from '../../i18n/common.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t } from '../../i18n/mining-map.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { numberText } from './figures.ts';
import { START, pathsOf } from './map-detail.ts';
import type { Picked } from './map-drawing.tsx';
import { COUNTS, type Metric, TIMES, metricText, ofActivity, ofPath } from './map-metrics.ts';
import { useAnalysis } from './use-analysis.ts';

interface Props {
  mined: Mined;
  picked: Picked;
  onPick(picked: Picked | undefined): void;
}

function filterOf({ steps }: Mined, { from, to }: Picked): Filter {
  const [first, second] = [steps[from]?.id, to === undefined ? undefined : steps[to]?.id];
  if (first !== undefined && second !== undefined) return { by: 'edge', from: first, to: second };
  return {
    by: 'activity',
    rule: to === undefined ? 'has' : from === START ? 'starts' : 'ends',
    values: [first ?? second ?? ''],
  };
}

/** The figures of the activity or path that was chosen on the map, and the filters that it can become. */
export function MapChoice({ mined, picked, onPick }: Props) {
  const { addFilter } = useAnalysis();
  function apply(chosen: Filter) {
    onPick(undefined);
    addFilter(chosen);
  }
  const { steps, edges } = mined;
  const nameOf = (place: number) => steps[place]?.name ?? (place === START ? t.start : t.end);
  const paths = pathsOf(steps, edges);
  const [step, path] = [steps[picked.from], paths.find(({ from, to }) => from === picked.from && to === picked.to)];
  const valueOf = (metric: Metric) => (path ? ofPath(path, metric) : step && ofActivity(step, metric));
  const [title, filter] = [
    path ? `${nameOf(path.from)} → ${nameOf(path.to)}` : nameOf(picked.from),
    filterOf(mined, picked),
  ];

  // These reach every path by keyboard, and those that the map leaves out.
  const neighbours = (label: string, own: 'from' | 'to', other: 'from' | 'to') => (
    <Choice
      label={label}
      value={label}
      choices={[...paths.entries()]
        .filter(([, each]) => each[own] === picked.from)
        .map(([index, each]) => ({
          value: String(index),
          label: `${nameOf(each[other])} · ${numberText(each.count)}×`,
        }))}
      onChange={(index) => onPick(paths[Number(index)])}
    />
  );
  return (
    <section aria-label={title} className="sticky bottom-0 flex flex-col gap-2 border-t bg-card px-3 py-2 text-[13px]">
      <div className="flex items-center gap-2">
        <h3 className="min-w-0 flex-1 font-medium wrap-anywhere">{title}</h3>
        <IconButton small icon={X} label={common.close} onClick={() => onPick(undefined)} />
      </div>
      <div className="flex flex-wrap items-end justify-between gap-2">
        <dl className="flex flex-wrap gap-x-4 gap-y-1 tabular-nums">
          {[...COUNTS, ...TIMES].map(
            (metric) =>
              valueOf(metric) !== undefined && (
                <div key={metric}>
                  <dt className="text-xs text-muted">{t[metric]}</dt>
                  <dd>{metricText(valueOf(metric), metric)}</dd>
                </div>
              ),
          )}
        </dl>
        <div className="flex flex-wrap gap-1.5">
          {!path && neighbours(t.after, 'to', 'from')}
          {!path && neighbours(t.before, 'from', 'to')}
          <Button size="small" onClick={() => apply({ ...filter, not: true })}>
            {filters.without}
          </Button>
          <Button size="small" variant="primary" autoFocus key={title} onClick={() => apply(filter)}>
            {filters.only}
          </Button>
        </div>
      </div>
    </section>
  );
}
