import type { Database } from '../../platform/database.ts';
import { log } from '../../platform/log.ts';
import { sql } from './tables.ts';

/** A laptop's sleep stops timers, so the clock is read again this often. */
const LOOK_EVERY_MS = 10_000;
/** When many are due at once, the server answers between these batches. */
const BATCH = 20;
const RETRY_MS = 60_000;

/** Stored times, all served by one timer. One that passed while the server was stopped rings when it starts. */
export class Alarms {
  readonly #db: Database;
  readonly #handlers = new Map<string, (key: string) => void>();
  #timer: NodeJS.Timeout | undefined;
  #isStarted = false;

  constructor(db: Database) {
    this.#db = db;
  }

  /** `ring` runs in the transaction that removes the alarm, so what it stores happens exactly once. */
  on(kind: string, ring: (key: string) => void): void {
    this.#handlers.set(kind, ring);
  }

  /** Replaces the alarm of the same kind and key. */
  set(kind: string, key: string, at: number): void {
    this.#db.run(sql.replaceInto('alarms').values({ kind, key, at: Math.min(Math.ceil(at), Number.MAX_SAFE_INTEGER) }));
    this.#db.afterCommit(() => this.#arm());
  }

  clear(kind: string, key: string): void {
    this.#db.run(sql.deleteFrom('alarms').where((is) => is.and({ kind, key })));
  }

  start(): void {
    this.#isStarted = true;
    this.#arm();
  }

  close(): void {
    this.#isStarted = false;
    clearTimeout(this.#timer);
  }

  #arm(soonestMs = 0): void {
    clearTimeout(this.#timer);
    const next = this.#isStarted && this.#db.get(sql.selectFrom('alarms').select('at').orderBy('at').limit(1));
    if (!next) return;
    const delay = Math.min(Math.max(next.at - Date.now(), soonestMs), LOOK_EVERY_MS);
    this.#timer = setTimeout(() => this.#ringDue(), delay).unref();
  }

  #ringDue(): void {
    const due = sql.selectFrom('alarms').where('at', '<=', Date.now()).orderBy('at').limit(1);
    try {
      // One at a time, since a handler may clear or move the others.
      for (let count = 0, next; count < BATCH && (next = this.#db.get(due.select(['kind', 'key']))); count++)
        this.#ring(next.kind, next.key);
      this.#arm();
    } catch (error) {
      log.error(error);
      this.#arm(LOOK_EVERY_MS);
    }
  }

  #ring(kind: string, key: string): void {
    try {
      this.#db.transaction(() => {
        this.clear(kind, key);
        this.#handlers.get(kind)?.(key);
      });
    } catch (error) {
      log.error(error);
      this.set(kind, key, Date.now() + RETRY_MS);
    }
  }
}
