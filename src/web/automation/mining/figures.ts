import type { AttributeValue } from '../../../contract/automation/mining-views.ts';
import { duration } from '../../i18n/format.ts';
import { currentLanguage } from '../../platform/language.ts';

export const numberText = (number: number) => number.toLocaleString(currentLanguage(), { maximumFractionDigits: 20 });

/** A time that the log does not tell is never shown as zero. */
export const timeOrDash = (ms: number | undefined) => (ms === undefined ? '–' : duration(ms));

/** A log's times are read as UTC where it names no zone, so only in UTC do they show as the file has them. */
export const isInUtc = (source: string) => source.startsWith('log:');

export function momentText(time: number, source: string, withClock = true): string {
  return new Date(time).toLocaleString(currentLanguage(), {
    dateStyle: 'medium',
    timeStyle: withClock ? 'short' : undefined,
    timeZone: isInUtc(source) ? 'UTC' : undefined,
  });
}

export function valueText({ kind, value }: Omit<AttributeValue, 'name'>, source: string): string {
  if (typeof value === 'string') return value;
  if (kind === 'time') return momentText(value, source, value % 86_400_000 !== 0);
  // Four digits are as often a year or a code as an amount.
  return value.toLocaleString(currentLanguage(), { maximumFractionDigits: 20, useGrouping: 'min2' });
}

export function rangeText({ min, max }: { min?: number; max?: number }, textOf: (value: number) => string): string {
  if (min === undefined) return max === undefined ? '' : `≤ ${textOf(max)}`;
  if (max === undefined) return `≥ ${textOf(min)}`;
  return [...new Set([textOf(min), textOf(max)])].join(' – ');
}
