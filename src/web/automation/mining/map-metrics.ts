import type { Activity } from '../../../contract/automation/mining.ts';
import { duration, shortCount } from '../../i18n/format.ts';
import { numberText } from './figures.ts';
import type { Path } from './map-detail.ts';

export const COUNTS = ['count', 'cases'] as const;
export const TIMES = ['median', 'mean', 'total'] as const;
export type Metric = (typeof COUNTS)[number] | (typeof TIMES)[number];

export const isCount = (metric: Metric) => metric === 'count' || metric === 'cases';

export function ofActivity(step: Activity, metric: Metric): number | undefined {
  if (isCount(metric)) return step[metric];
  return step.timed > 0 ? (step.work ?? step.time)[metric] : undefined;
}

export function ofPath({ edge, count, isIndirect, isAhead }: Path, metric: Metric): number | undefined {
  if (edge) return edge[metric];
  return isCount(metric) && !isIndirect && !isAhead ? count : undefined;
}

export function metricText(value: number | undefined, metric: Metric): string {
  if (value === undefined) return '';
  if (!isCount(metric)) return duration(value);
  return value < 100_000 ? numberText(value) : shortCount(value);
}
