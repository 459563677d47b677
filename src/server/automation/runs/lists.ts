import type { Run, RunRequests, StepExecution } from '../../../contract/automation/runs.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Parts } from './parts.ts';
import { sql } from './tables.ts';

const RUNS = sql.selectFrom('runs');
/** A plain test for null would choose the index by process, which has no order by time across processes. */
const INSTANCES = RUNS.where(({ fn }) => fn('typeof', ['processId']), '=', 'text');

interface Wanted {
  projectPath?: string;
  origin?: string;
  /** Only the instances of processes, or only the other runs. */
  instances?: boolean;
  isActive?: boolean;
  limit: number;
}

/** What is asked of a process's instances that their rows alone can answer. */
interface InstanceFilter {
  processId: string;
  status?: Run['status'];
  /** Started in this span of time. */
  since?: number;
  until?: number;
}

/** A run with its visits, oldest first, and its open requests. */
export interface RunOutline {
  run: Omit<Run, 'requestIds'>;
  visits: StepExecution[];
  requests: InboxRequest[];
}

/** Lists of runs as one person sees them. They stay quick beside many thousands of instances. */
export class RunLists {
  readonly #parts: Pick<Parts, 'access' | 'db' | 'inbox' | 'store'>;

  constructor(parts: Pick<Parts, 'access' | 'db' | 'inbox' | 'store'>) {
    this.#parts = parts;
  }

  /** Newest first. */
  seenBy(actor: Actor, { instances, isActive, limit, ...filters }: Wanted): Run[] {
    const { access, db, store } = this.#parts;
    const narrowed = (query: typeof RUNS) =>
      query
        .select(['id', 'projectPath', 'createdAt'])
        .where((is) => is.and(filters))
        // As a function of the column, so that the index by time is used and the search ends with the page.
        .$if(!!isActive, (all) => all.where(({ fn }) => fn('lower', ['status']), 'in', ['running', 'paused']))
        .orderBy('createdAt', 'desc');
    const others = narrowed(RUNS.where('processId', 'is', null)).limit(access.hasTeam ? -1 : limit);
    const sees = ({ projectPath }: { projectPath: string }) => access.rightIn(actor, projectPath);
    // Someone who takes part in most instances is served by the newest, and anyone else by the few that are theirs.
    const newest = instances === false ? [] : db.all(narrowed(INSTANCES).limit(limit));
    const ofProcesses = newest.every(sees) ? newest : db.all(narrowed(this.#instancesOf(actor)).limit(limit));
    return [...(instances === true ? [] : db.all(others)), ...ofProcesses]
      .toSorted((a, b) => b.createdAt - a.createdAt)
      .values()
      .filter(sees)
      .take(limit)
      .map(({ id }) => store.require(id))
      .toArray();
  }

  /** The instances that this person sees. */
  #instancesOf(actor: Actor) {
    const shared = this.#parts.access.foldersSharedWith(actor);
    return shared ? INSTANCES.where((is) => is('actor', '=', actor).or('projectPath', 'in', shared)) : INSTANCES;
  }

  /** The ids of a process's instances, newest first. With `seenBy`, of those alone that this person sees. */
  instanceIds({ since = 0, until = Infinity, ...filters }: InstanceFilter, seenBy?: Actor): string[] {
    const query = (seenBy ? this.#instancesOf(seenBy) : RUNS)
      .select('id')
      .where((is) => is.and(filters))
      .where('createdAt', '>=', since)
      .where('createdAt', '<', until);
    return this.#parts.db.all(query.orderBy('createdAt', 'desc')).map(({ id }) => id);
  }

  /** Reads many runs in three queries. One that has been deleted meanwhile is left out. */
  outlines(ids: string[]): RunOutline[] {
    const { db, inbox } = this.#parts;
    const runs = new Map(db.all(RUNS.select(['id', 'run']).where('id', 'in', ids)).map(({ id, run }) => [id, run]));
    const ofRuns = sql.selectFrom('runVisits').select(['runId', 'visit']).where('runId', 'in', ids);
    const visits = Map.groupBy(db.all(ofRuns.orderBy('position')), ({ runId }) => runId);
    const requests = Map.groupBy(inbox.waitingOfRuns(ids), ({ runId }) => runId);
    return ids
      .filter((id) => runs.has(id))
      .map((id) => ({
        run: JSON.parse(runs.get(id) ?? ''),
        visits: (visits.get(id) ?? []).map(({ visit }) => JSON.parse(visit)),
        requests: requests.get(id) ?? [],
      }));
  }

  /** The requests of runs that wait for this person: first those that anyone may answer, then their own, oldest first. */
  requestsFor(actor: Actor, limit: number): RunRequests {
    const { access, inbox, store } = this.#parts;
    const withRun = (assignee: Actor | null, most?: number) =>
      inbox.waiting({ assignee }, most).flatMap((request) => {
        const run = request.runId && store.get(request.runId);
        return run ? { request, run } : [];
      });
    const unassigned = withRun(null).filter(({ run }) => access.worksIn(actor, run.projectPath));
    return {
      total: unassigned.length + inbox.countAssignedTo(actor),
      waiting: [...unassigned, ...withRun(actor, limit)].slice(0, limit),
    };
  }
}
