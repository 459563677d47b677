import { TIME_KINDS, noTime } from '../../../../contract/automation/lead-time.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { STOPS_MIDWAY } from './open-cases.ts';
import type { Selection } from './selection.ts';
import { passing, sumAt, timesOf } from './statistics.ts';

function timesIn({ log, table }: Selection, cases: Int32Array) {
  const times = new Float64Array(log.timing === 'none' ? 0 : cases.length);
  for (let place = 0; place < times.length; place++) times[place] = table.leadTimes[cases[place] as number] as number;
  return timesOf(times);
}

/** The figures of whole cases, with the open ones apart. */
export function leadTimesOf(selection: Selection) {
  const { log, table, cases, isOpen, isEnding, isInDoubt, areChosen } = selection;
  const finished = passing(cases, (ofCase) => isOpen[ofCase] === 0);
  const open = passing(cases, (ofCase) => isOpen[ofCase] !== 0);
  const ended = passing(cases, (ofCase) => isOpen[ofCase] === 0 || isOpen[ofCase] === STOPS_MIDWAY);
  const leadTime = timesIn(selection, finished);

  const measured = finished.length > 0 ? finished : cases;
  const split = noTime();
  for (const kind of TIME_KINDS) split[kind] = sumAt(table.split[kind], measured);
  const endings = log.activities.filter((_, activity) => isEnding[activity]);
  return {
    medianLeadTimeSeconds: leadTime ? leadTime.median / 1000 : null,
    leadTime,
    open: {
      cases: open.length,
      midway: ended.length - finished.length,
      medianWithMidway: ended.length > finished.length ? timesIn(selection, ended)?.median : undefined,
      inDoubt: isInDoubt ? passing(finished, (ofCase) => isInDoubt[ofCase] !== 0).length : 0,
      endings: endings.length === log.activities.length ? undefined : endings.slice(0, LIMITS.shownActivities),
      areEndingsChosen: areChosen,
    },
    split,
    firstPass: measured.length && 1 - sumAt(table.hasRework, measured) / measured.length,
  };
}
