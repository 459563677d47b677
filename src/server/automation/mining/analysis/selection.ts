import type { View } from '../../../../contract/automation/mining-filter.ts';
import type { Log } from '../log.ts';
import { CaseTable } from './case-table.ts';
import { activityNamed, testOf } from './filters.ts';
import { type Openness, opennessOf } from './open-cases.ts';
import { passing } from './statistics.ts';

/** The cases of a log that a question is about. */
export interface Selection extends Openness {
  log: Log;
  table: CaseTable;
  view: View;
  /** The numbers of those that pass the filters, in rising order. */
  cases: Int32Array;
  /** Whether a person chose the end activities. */
  areChosen: boolean;
}

/** Those kept with a log count as far as it still has them, since it may be read with other columns by now. */
function chosenIn(table: CaseTable, { endings, keptEndings }: View): number[] | undefined {
  if (endings) return endings.map((name) => activityNamed(table, name));
  const kept = keptEndings?.map((id) => table.log.activities.indexOf(id)).filter((activity) => activity >= 0);
  return kept?.length || keptEndings?.length === 0 ? kept : undefined;
}

/** Prepares a log once, and returns what then selects its cases quickly. */
export function selectorOf(log: Log, guessesEndings: boolean): (view: View) => Selection {
  const table = new CaseTable(log);
  const all = new Int32Array(table.size).map((_, ofCase) => ofCase);
  let usual: Openness | undefined;
  return (view) => {
    const endings = chosenIn(table, view);
    const openness = endings
      ? opennessOf(table, endings.length > 0 ? endings : 'any')
      : (usual ??= opennessOf(table, guessesEndings ? 'guess' : 'any'));
    let cases: Int32Array = all;
    for (const filter of view.filter ?? []) {
      const [test, wanted] = [testOf(table, openness.isOpen, filter, view.models), !filter.not];
      cases = passing(cases, (ofCase) => test(ofCase) === wanted);
    }
    return { log, table, view, cases, areChosen: endings !== undefined, ...openness };
  };
}

/** NaN for an open case, and in a log without times. */
export const leadTimeOf = ({ table, isOpen }: Selection, ofCase: number) =>
  isOpen[ofCase] ? Number.NaN : (table.leadTimes[ofCase] as number);
