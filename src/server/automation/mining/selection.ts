import type { View } from '../../../contract/automation/mining-filter.ts';
import { CaseTable } from './case-table.ts';
import { activityNamed, testOf } from './filters.ts';
import type { Log } from './log.ts';
import { type Openness, opennessOf } from './open-cases.ts';
import { passing } from './statistics.ts';

/** The cases of a log that a question is about. */
export interface Selection extends Openness {
  log: Log;
  table: CaseTable;
  view: View;
  /** The numbers of those that pass the filters, in rising order. */
  cases: Int32Array;
}

/** Prepares a log once, and returns what then selects its cases quickly. */
export function selectorOf(log: Log, guessesEndings: boolean): (view: View) => Selection {
  const table = new CaseTable(log);
  const all = new Int32Array(table.size).map((_, ofCase) => ofCase);
  let usual: Openness | undefined;
  return (view) => {
    const endings = view.endings?.map((name) => activityNamed(table, name));
    const openness = endings
      ? opennessOf(table, endings.length > 0 ? endings : 'any')
      : (usual ??= opennessOf(table, guessesEndings ? 'guess' : 'any'));
    let cases: Int32Array = all;
    for (const filter of view.filter ?? []) {
      const [test, wanted] = [testOf(table, openness.isOpen, filter, view.models), !filter.not];
      cases = passing(cases, (ofCase) => test(ofCase) === wanted);
    }
    return { log, table, view, cases, ...openness };
  };
}

/** NaN for an open case, and in a log without times. */
export const leadTimeOf = ({ table, isOpen }: Selection, ofCase: number) =>
  isOpen[ofCase] ? Number.NaN : (table.leadTimes[ofCase] as number);
