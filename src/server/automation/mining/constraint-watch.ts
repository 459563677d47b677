import { randomUUID } from 'node:crypto';
import { CONSTRAINT } from '../../../contract/automation/constraints.ts';
import type { StepLoad } from '../../../contract/automation/improvement.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Database } from '../../platform/database.ts';
import { inBackground } from '../../platform/log.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import type { Processes } from '../processes/index.ts';
import type { Runs } from '../runs/index.ts';
import { sql } from './tables.ts';

/** However many instances end, a process is looked at only so often. */
const REST_MS = 5 * 60_000;

interface Parts {
  db: Database;
  announcer: Announcer;
  runs: Runs;
  processes: Processes;
}

/** Tells a process's author, once for each step, when that step has become what holds the process up. */
export class ConstraintWatch {
  readonly #parts: Parts;
  readonly #measure: (processId: string, author: Actor) => Promise<StepLoad[]>;
  /** By process, whether another instance has ended during its rest. */
  readonly #resting = new Map<string, { timer: NodeJS.Timeout; isDue: boolean }>();
  #isClosed = false;

  constructor(parts: Parts, measure: (processId: string, author: Actor) => Promise<StepLoad[]>) {
    this.#parts = parts;
    this.#measure = measure;
    parts.runs.store.ending.listen(({ process, status }) => {
      if (process && status === 'complete') parts.db.afterCommit(() => this.#consider(process.id));
    });
  }

  close(): void {
    this.#isClosed = true;
    for (const { timer } of this.#resting.values()) clearTimeout(timer);
  }

  #consider(processId: string): void {
    const resting = this.#resting.get(processId);
    if (resting) return void (resting.isDue = true);
    const finished = this.#parts.runs.store.list({ processId, status: 'complete', limit: CONSTRAINT.cases });
    if (this.#isClosed || finished.length < CONSTRAINT.cases) return;
    const endRest = () => {
      this.#resting.delete(processId);
      if (rest.isDue) this.#consider(processId);
    };
    const rest = { timer: setTimeout(endRest, REST_MS).unref(), isDue: false };
    this.#resting.set(processId, rest);
    inBackground(this.#tell(processId).catch((error: unknown) => this.#isClosed || Promise.reject(error)));
  }

  async #tell(processId: string): Promise<void> {
    const { db, announcer, processes } = this.#parts;
    const [process, author] = [
      processes.store.list().find(({ id }) => id === processId),
      processes.store.authorOf(processId),
    ];
    if (!process || !author) return;
    const [worst] = await this.#measure(processId, author);
    if (!worst?.isConstraint) return;
    const row = { processId, stepId: worst.id, ...authoredBy(author) };
    const once = sql
      .insertInto('constraintNotices')
      .values(row)
      .onConflict((conflict) => conflict.doNothing());
    if (!db.get(once.returning('stepId'))) return;
    const constraint = { processId, load: worst.load, waiting: worst.waiting };
    const notice = { id: randomUUID(), sessionId: '', title: process.name, detail: worst.name, constraint };
    announcer.emit({ type: 'notice', notice: { ...notice, kind: 'constraint' }, to: author });
  }
}
