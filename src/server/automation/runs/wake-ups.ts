import { Signal } from '../../../contract/platform/signal.ts';
import type { Database } from '../../platform/database.ts';
import { until } from '../../platform/until.ts';
import { sql } from './tables.ts';

/** One wait of one visit. `subject` tells several waits of a visit for the same topic apart. */
interface Waiter {
  runId: string;
  key: string;
  topic: string;
  subject: string;
}

interface Given {
  value: unknown;
  givenAt: number;
}

/** Lets a step wait for something that another part of the server brings about, such as a message. */
export class WakeUps {
  /** Fires with a run's id, inside the transaction that stores its wake-up. */
  readonly giving = new Signal<string>();
  readonly #db: Database;
  /** The runs in memory that wait for a wake-up. */
  readonly #listening = new Map<string, Signal>();

  constructor(db: Database) {
    this.#db = db;
  }

  /**
   * Gives `value` to the steps that wait for `topic`, those that began first before the others, and returns how many
   * they were. A paused run finds it when it goes on.
   */
  give(topic: string, value: unknown, { runId, limit = -1 }: { runId?: string; limit?: number } = {}): number {
    const waiting = sql
      .selectFrom('wakeUps')
      .innerJoin('runs', 'runs.id', 'wakeUps.runId')
      .select('position')
      .where((is) => is.and({ topic, runId }))
      .where('givenAt', 'is', null)
      .where('status', 'not in', ['cancelled', 'failed', 'complete'])
      .orderBy('position')
      .limit(limit);
    const given = { value: JSON.stringify(value ?? null), givenAt: Date.now() };
    return this.#db.transaction(() => {
      const woken = this.#db.all(
        sql.updateTable('wakeUps').set(given).where('position', 'in', waiting).returning('runId'),
      );
      for (const id of new Set(woken.map((row) => row.runId))) {
        this.giving.emit(id);
        this.#db.afterCommit(() => this.#listening.get(id)?.emit());
      }
      return woken.length;
    });
  }

  /** Stores the wait, unless it is there from an earlier execution. Returns what has been given to it. */
  expect(waiter: Waiter): Given | undefined {
    this.#db.run(sql.insertInto('wakeUps').orIgnore().values(waiter));
    return this.#givenTo(waiter);
  }

  async next(waiter: Waiter, signal: AbortSignal): Promise<unknown> {
    const changed = this.#listening.get(waiter.runId) ?? new Signal();
    this.#listening.set(waiter.runId, changed);
    try {
      await until(changed, () => !!this.#givenTo(waiter), { signal });
      return this.#givenTo(waiter)?.value;
    } finally {
      if (changed.listenerCount === 0 && this.#listening.get(waiter.runId) === changed)
        this.#listening.delete(waiter.runId);
    }
  }

  /** The waits about `subject` to which nothing has been given, in all runs. */
  waitingFor(subject: string): Pick<Waiter, 'runId' | 'key'>[] {
    const query = sql.selectFrom('wakeUps').select(['runId', 'key']).orderBy('position');
    return this.#db.all(query.where('subject', '=', subject).where('givenAt', 'is', null));
  }

  /** Ends a visit's waits to which nothing has been given. */
  withdraw(runId: string, key: string): void {
    this.#db.run(
      sql
        .deleteFrom('wakeUps')
        .where((is) => is.and({ runId, key }))
        .where('givenAt', 'is', null),
    );
  }

  #givenTo(waiter: Waiter): Given | undefined {
    const query = sql.selectFrom('wakeUps').select(['value', 'givenAt']);
    const row = this.#db.get(query.where((is) => is.and(waiter)));
    return row?.givenAt ? { value: JSON.parse(row.value ?? 'null'), givenAt: row.givenAt } : undefined;
  }
}
