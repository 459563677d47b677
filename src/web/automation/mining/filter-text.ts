import type { Filter } from '../../../contract/automation/mining-filter.ts';
import type { Choices } from '../../../contract/automation/mining-views.ts';
import { t as conformance } from '../../i18n/conformance.ts';
import { duration } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-filters.ts';
import { momentText, rangeText, valueText } from './figures.ts';

function plainText(filter: Filter, source: string, choices: Choices | undefined): string {
  const nameOf = (id: string) => choices?.activities.find((activity) => activity.id === id)?.name ?? id;
  const listOf = (values: string[]) => values.map((value) => value || t.none).join(', ');
  switch (filter.by) {
    case 'time':
      return `${t[filter.rule]}: ${rangeText(filter, (time) => momentText(time, source, false))}`;
    case 'duration':
      return `${t.duration}: ${rangeText(filter, duration)}`;
    case 'activity':
      return `${filter.not && filter.rule === 'has' ? t.lacks : t[filter.rule]}: ${listOf(filter.values.map(nameOf))}`;
    case 'edge':
      return `${nameOf(filter.from)} ${filter.eventually ? '→ … →' : '→'} ${nameOf(filter.to)}`;
    case 'variant':
      return t.variant({ count: filter.values.length });
    case 'attribute': {
      const kind = choices?.attributes.find(({ name }) => name === filter.name)?.kind ?? 'number';
      const textOf = (value: number) =>
        kind === 'time' ? momentText(value, source, false) : valueText({ kind, value }, source);
      return `${filter.name}: ${filter.values ? listOf(filter.values) : rangeText(filter, textOf)}`;
    }
    case 'resource':
      return `${t.resource}: ${listOf(filter.values)}`;
    case 'handover':
      return `${t.handover}: ${filter.from} → ${filter.to}`;
    case 'conformance': {
      const { result, name = '…' } = filter;
      return result === 'fits' || result === 'deviates' || result === 'unknown'
        ? conformance[result]
        : conformance[result]({ name });
    }
    case 'open':
      return filter.not ? t.finished : t.open;
  }
}

/** What a filter's chip says. */
export function filterText(filter: Filter, source: string, choices: Choices | undefined): string {
  const text = plainText(filter, source, choices);
  const hasOwnWord = filter.by === 'open' || (filter.by === 'activity' && filter.rule === 'has');
  return filter.not && !hasOwnWord ? t.not({ text }) : text;
}
