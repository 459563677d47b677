import { z } from 'zod';
import { type Filter, Filters, type View } from '../contract/automation/mining-filter.ts';
import { DAY_MS } from '../contract/platform/limits.ts';
import { UserError, parseInput, tryJson } from '../server/platform/errors.ts';

export interface FilterFlags {
  since?: string;
  until?: string;
  has?: string[];
  lacks?: string[];
  where?: string[];
  filter?: string[];
  ending?: string[];
}

/** A day in UTC, as a log's times without a zone are. */
function dayOf(flag: string, text: string): number {
  if (!z.iso.date().safeParse(text).success) throw new UserError(400, `${flag} must be a day such as 2026-03-01.`);
  return Date.parse(text);
}

function ofWhere(text: string): Filter {
  const [, name, operator, value = ''] = /^(.+?)\s*(>=|<=|!=|=)\s*(.*)$/s.exec(text) ?? [];
  if (!name) throw new UserError(400, '--where must be NAME=VALUE, NAME!=VALUE, NAME>=NUMBER or NAME<=NUMBER.');
  if (operator === '=' || operator === '!=') return { by: 'attribute', name, values: [value], not: operator === '!=' };
  const isDay = !value || Number.isNaN(Number(value));
  const bound = isDay ? dayOf(`If it is no number, what follows ${name}${operator}`, value) : Number(value);
  return {
    by: 'attribute',
    name,
    ...(operator === '>=' ? { min: bound } : { max: isDay ? bound + DAY_MS - 1 : bound }),
  };
}

function ofJson(text: string): unknown {
  const json = tryJson(text);
  if (json === undefined) throw new UserError(400, '--filter must be JSON, as in the address of the analysis.');
  return json;
}

/** The cases that the flags of `madang mine` choose. */
export function viewOf({ since, until, has = [], lacks = [], where = [], filter = [], ending }: FilterFlags): View {
  const period = {
    min: since === undefined ? undefined : dayOf('--since', since),
    max: until === undefined ? undefined : dayOf('--until', until) + DAY_MS - 1,
  };
  const filters = [
    ...filter.flatMap(ofJson),
    ...(since || until ? [{ by: 'time', rule: 'active', ...period }] : []),
    ...has.map((name) => ({ by: 'activity', rule: 'has', values: [name] })),
    ...lacks.map((name) => ({ by: 'activity', rule: 'has', values: [name], not: true })),
    ...where.map(ofWhere),
  ];
  return { filter: parseInput(Filters, filters), endings: ending?.filter(Boolean) };
}
