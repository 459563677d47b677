import type { Recorded } from './assemble.ts';
import { isArrival, unitOfDuration } from './headings.ts';

/** A column such as "Created" holds the starts if a case's steps differ in it, and none of them ends before it. */
export function arrivalsIn({ cases, starts, ends, lifecycle, eventAttributes }: Recorded) {
  if (starts || lifecycle || !ends) return undefined;
  const fits = (values: Float64Array) => {
    const ofCase = new Float64Array(cases.texts.length);
    values.forEach((value, row) => Number.isNaN(value) || (ofCase[cases.codes[row] as number] = value));
    const differs = (value: number, row: number) =>
      Math.abs(value - (ofCase[cases.codes[row] as number] as number)) > 0;
    return values.some(differs) && !values.some((value, row) => value > (ends[row] as number));
  };
  const times = eventAttributes.flatMap((column) => (column.kind === 'time' && isArrival(column.name) ? column : []));
  return times.find(({ values }) => fits(values));
}

/** The ends of steps that have a start and a column such as "Duration (min)". */
export function endsByDuration({ starts, ends, eventAttributes }: Recorded) {
  if (!starts || ends) return undefined;
  for (const column of eventAttributes) {
    if (column.kind !== 'number') continue;
    const unit = unitOfDuration(column.name);
    if (unit && !column.values.some((value) => value < 0))
      return { column, ends: starts.map((start, row) => start + Math.round((column.values[row] as number) * unit)) };
  }
  return undefined;
}
