import { memo } from 'react';
import type { Activity } from '../../../contract/automation/mining.ts';
import { t as cases } from '../../i18n/mining-cases.ts';
import { t } from '../../i18n/mining-map.ts';
import { cn } from '../../ui/cn.ts';
import { END, START } from './map-detail.ts';
import { BOX, DOT, type DrawnPath, type Layout } from './map-layout.ts';
import { type Metric, isCount, metricText, ofActivity, ofPath } from './map-metrics.ts';

/** An activity, or with `to` the path from it. */
export interface Picked {
  from: number;
  to?: number;
}

interface Props {
  layout: Layout;
  steps: Activity[];
  metric: Metric;
  picked: Picked | undefined;
  onPick(picked: Picked): void;
}

const showAbovePanel = (button: HTMLElement | null) => button?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** Thicker is more of the metric, and redder is more of the time. */
export const MapDrawing = memo(function MapDrawing({ layout: { nodes, paths }, steps, metric, picked, onPick }: Props) {
  const hottest = Math.max(...steps.map(({ heat }) => heat)) || 1;
  const greatest = Math.max(...paths.map((path) => ofPath(path, metric) ?? 0)) || 1;
  const isPicked = ({ from, to }: DrawnPath) =>
    picked?.to === undefined ? picked?.from === from || picked?.from === to : picked.from === from && picked.to === to;
  const pick = ({ from, to, isIndirect }: DrawnPath) => (isIndirect ? undefined : () => onPick({ from, to }));
  const isFaint = (path: DrawnPath) => !isPicked(path) && (picked !== undefined || !path.isRouted);
  return (
    <>
      {['muted', 'accent'].map((color) => (
        <marker
          key={color}
          id={`arrow-${color}`}
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="10"
          markerHeight="10"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" className={color === 'muted' ? 'fill-muted' : 'fill-accent'} />
        </marker>
      ))}
      {paths.toReversed().map((path) => {
        const points = path.line.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
        return (
          <g
            key={`${path.from} ${path.to}`}
            fill="none"
            opacity={isFaint(path) ? 0.25 : undefined}
            className={cn('group', !path.isIndirect && 'cursor-pointer')}
            onClick={pick(path)}
          >
            <polyline points={points} stroke="transparent" strokeWidth={12} />
            <polyline
              points={points}
              markerEnd={`url(#arrow-${isPicked(path) ? 'accent' : 'muted'})`}
              strokeWidth={1 + (3.5 * (ofPath(path, metric) ?? 0)) / greatest}
              strokeDasharray={path.isAhead ? '1 4' : path.isIndirect ? '5 4' : undefined}
              className={isPicked(path) ? 'stroke-accent' : 'stroke-muted/55 group-hover:stroke-accent'}
            />
          </g>
        );
      })}
      {paths.map(
        (path) =>
          (path.isRouted || isPicked(path)) && (
            <text
              key={`${path.from} ${path.to}`}
              x={path.label.x}
              y={path.label.y + 4}
              textAnchor="middle"
              strokeWidth={5}
              paintOrder="stroke"
              className={cn(
                'cursor-pointer stroke-card text-[11px]',
                isPicked(path) ? 'fill-accent font-semibold' : 'fill-muted',
              )}
              onClick={pick(path)}
            >
              {metricText(ofPath(path, metric), metric)}
            </text>
          ),
      )}
      {[...nodes].map(
        ([place, { x, y }]) =>
          Boolean(steps[place]?.open) && (
            <text
              key={place}
              x={x + BOX.width / 2}
              y={y + BOX.height / 2 + 12}
              textAnchor="end"
              strokeWidth={4}
              paintOrder="stroke"
              className="fill-warn stroke-card text-[11px]"
            >
              {cases.openCount({ count: steps[place]?.open ?? 0 })}
            </text>
          ),
      )}
      {[...nodes].map(([place, { x, y }]) => {
        const step = steps[place];
        if (!step)
          return (
            <circle
              key={place}
              cx={x}
              cy={y}
              r={DOT.width / 2 - 1}
              strokeWidth={place === END ? 4 : 1.5}
              className={place === START ? 'fill-good/25 stroke-good' : 'fill-card stroke-muted'}
            >
              <title>{place === START ? t.start : t.end}</title>
            </circle>
          );
        const isChosen = picked?.from === place && picked.to === undefined;
        const metrics = isCount(metric) ? [metric, 'median' as const] : ['count' as const, metric];
        const figures = metrics.map((each) => metricText(ofActivity(step, each), each) + (each === 'count' ? '×' : ''));
        return (
          <foreignObject key={place} x={x - BOX.width / 2} y={y - BOX.height / 2} {...BOX}>
            <button
              type="button"
              title={step.name}
              aria-pressed={isChosen}
              className="flex size-full scroll-mb-36 flex-col justify-center rounded-lg border border-muted/40 px-2 -outline-offset-2 hover:border-accent aria-pressed:border-2 aria-pressed:border-accent max-sm:scroll-mb-64"
              style={{
                background: `color-mix(in srgb, var(--color-danger) ${(step.heat / hottest) * 32}%, var(--color-card))`,
              }}
              ref={isChosen ? showAbovePanel : undefined}
              onClick={() => onPick({ from: place })}
            >
              <span className="line-clamp-2 text-[13px] leading-[15px] font-medium wrap-anywhere">{step.name}</span>{' '}
              <span className="text-[11px] leading-4">{figures.filter(Boolean).join(' · ')}</span>
            </button>
          </foreignObject>
        );
      })}
    </>
  );
});
