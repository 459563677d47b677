import { type Forecast, LEAST_FOR_FORECAST } from '../../../../contract/automation/forecast.ts';
import type { StepExecution } from '../../../../contract/automation/runs.ts';
import { timesOf } from '../../../platform/statistics.ts';
import type { Runs } from '../../runs/index.ts';

/** The newest say most about the next. */
const STUDIED_INSTANCES = 200;

type Visit = Pick<StepExecution, 'stepId' | 'startedAt' | 'endedAt'>;

/** How long a finished instance stood somewhere, and how long it took from there to its end. */
interface Stay {
  took: number;
  after: number;
}

const placeOf = (open: Iterable<Visit>) => [...new Set(Array.from(open, ({ stepId }) => stepId))].toSorted().join(' ');

/** From the stays that lasted as long as this one has, or else from the longest. */
function forecastFrom(stays: Stay[] = [], elapsed: number): Forecast | undefined {
  if (stays.length < LEAST_FOR_FORECAST) return undefined;
  const longer = stays.filter(({ took }) => took > elapsed).length;
  const alike = stays.toSorted((a, b) => b.took - a.took).slice(0, Math.max(longer, LEAST_FOR_FORECAST));
  const times = timesOf(Float64Array.from(alike, ({ took, after }) => Math.max(took - elapsed, 0) + after));
  return times && { median: times.median, p80: times.p80, isLate: longer === 0 };
}

/** How the finished instances of one process went. */
export class Experience {
  /** By all the steps at which an instance stood at once. */
  readonly #byPlace = new Map<string, Stay[]>();
  readonly #byStep = new Map<string, Stay[]>();

  add(visits: Visit[], end: number): void {
    const note = (stays: Map<string, Stay[]>, key: string, from: number, to: number) => {
      if (!stays.has(key)) stays.set(key, []);
      stays.get(key)?.push({ took: to - from, after: end - to });
    };
    const changes = visits
      .flatMap((visit) => [
        { at: visit.startedAt, visit, isEnd: false },
        { at: visit.endedAt ?? end, visit, isEnd: true },
      ])
      .toSorted((a, b) => a.at - b.at);
    const open = new Set<Visit>();
    for (const [index, { at, visit, isEnd }] of changes.entries()) {
      const since = changes[index - 1]?.at ?? at;
      // A place that is left because a step begins was only passed through.
      if (isEnd && since < at) note(this.#byPlace, placeOf(open), since, at);
      if (isEnd) note(this.#byStep, visit.stepId, visit.startedAt, at);
      if (!open.delete(visit)) open.add(visit);
    }
  }

  forecast(visits: Visit[], now: number): Forecast | undefined {
    const open = visits.filter(({ endedAt }) => endedAt === undefined);
    const since = visits.reduce((last, { startedAt, endedAt = startedAt }) => Math.max(last, endedAt), 0);
    const exact = forecastFrom(this.#byPlace.get(placeOf(open)), now - since);
    if (exact || open.length === 0) return exact;
    // Too few stood at just these steps together, so the slowest of them decides.
    const each = open.map(({ stepId, startedAt }) => forecastFrom(this.#byStep.get(stepId), now - startedAt));
    return each.reduce((slowest, other) => slowest && other && (other.median > slowest.median ? other : slowest));
  }
}

/** Reads a process's finished instances when a forecast is first asked for, and never those that wait. */
export class Forecasts {
  readonly #store: Runs['store'];
  readonly #byProcess = new Map<string, Experience>();

  constructor({ store }: Runs) {
    this.#store = store;
    store.ending.listen(({ process }) => process && this.#byProcess.delete(process.id));
  }

  /** For a running instance with these visits. Undefined while too few have finished to tell. */
  of(processId: string, visits: Visit[], now = Date.now()): Forecast | undefined {
    return this.#experienceOf(processId).forecast(visits, now);
  }

  ofRun(runId: string): Forecast | undefined {
    const { process, status } = this.#store.require(runId);
    return process && status === 'running' ? this.of(process.id, this.#store.visits(runId)) : undefined;
  }

  #experienceOf(processId: string): Experience {
    const known = this.#byProcess.get(processId);
    if (known) return known;
    const experience = new Experience();
    for (const { id, endedAt } of this.#store.list({ processId, status: 'complete', limit: STUDIED_INSTANCES }))
      if (endedAt) experience.add(this.#store.visits(id), endedAt);
    this.#byProcess.set(processId, experience);
    return experience;
  }
}
