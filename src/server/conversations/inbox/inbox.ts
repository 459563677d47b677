import { addAbortListener } from 'node:events';
import type { Answer, InboxRequest, RequestOutcome } from '../../../contract/conversations/inbox.ts';
import { Signal } from '../../../contract/platform/signal.ts';
import type { Database } from '../../platform/database.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { sql } from './tables.ts';

/** Called once. There is no answer if the request expired. */
type OnResolved = (outcome: RequestOutcome, answer?: Answer) => void;

/** A request with the times at which it was asked, resolved and first opened. */
export type PastRequest = InboxRequest & { from: number; to?: number; openedAt?: number; isDenied: boolean };

const WAITING = sql.selectFrom('requests').where('outcome', 'is', null).orderBy('createdAt');

/** Everything that waits for a person. The first answer wins, and time alone resolves nothing. */
export class Inbox {
  /** Fires inside the transaction that stores a request, or its new assignee. */
  readonly asked = new Signal<InboxRequest>();
  readonly withdrawn = new Signal<string>();
  /** Fires inside the transaction that stores the answer, so a listener that throws refuses it. */
  readonly answered = new Signal<{ request: InboxRequest; answer: Answer; actor: Actor }>();
  readonly #db: Database;
  readonly #askers = new Map<string, OnResolved>();

  constructor(db: Database) {
    this.#db = db;
    // The agents that asked these ended with the last server. A run goes on.
    for (const { id } of db.all(WAITING.select('id').where('runId', 'is', null))) this.expire(id);
  }

  /** Oldest first. Many thousands may wait, so name whose you need. Null stands for none. */
  waiting(of: { runId?: string | null; assignee?: Actor | null }, limit = -1): InboxRequest[] {
    const query = WAITING.select('request').where((is) => is.and(of));
    return this.#db.all(query.limit(limit)).map(({ request }) => JSON.parse(request));
  }

  countAssignedTo(assignee: Actor): number {
    const query = WAITING.clearOrderBy().select(({ fn }) => fn.countAll<number>().as('count'));
    return this.#db.get(query.where('assignee', '=', assignee))?.count ?? 0;
  }

  waitingOfRuns(runIds: string[]): InboxRequest[] {
    return this.#db
      .all(WAITING.select('request').where('runId', 'in', runIds))
      .map(({ request }) => JSON.parse(request));
  }

  waitingIdsOf(runId: string): string[] {
    return this.#db.all(WAITING.select('id').where('runId', '=', runId)).map(({ id }) => id);
  }

  findWaiting(requestId: string): InboxRequest | undefined {
    const row = this.#db.get(WAITING.select('request').where('id', '=', requestId));
    return row && JSON.parse(row.request);
  }

  add(request: InboxRequest, actor: Actor, onResolved: OnResolved): void {
    const [id, sessionId] = [request.requestId, request.sessionId || null];
    this.#db.transaction(() => {
      this.#db.run(
        sql.insertInto('requests').values({ id, sessionId, request: JSON.stringify(request), ...authoredBy(actor) }),
      );
      this.asked.emit(request);
    });
    this.#askers.set(id, onResolved);
  }

  /** For a request that outlives the server: asking again under its id waits on, or gets the answer given meanwhile. */
  async ask(
    request: InboxRequest,
    actor: Actor,
    signal: AbortSignal,
    onWaiting: (isNew: boolean) => void,
  ): Promise<Answer> {
    const row = this.#db.get(sql.selectFrom('requests').select('answer').where('id', '=', request.requestId));
    if (row?.answer) return JSON.parse(row.answer);
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const onResolved: OnResolved = (_outcome, answer) => resolve(answer ?? { allow: false });
    using _listening = addAbortListener(signal, () => {
      this.#askers.delete(request.requestId);
      reject(signal.reason);
    });
    if (row) this.#askers.set(request.requestId, onResolved);
    else this.add(request, actor, onResolved);
    onWaiting(!row);
    return await promise;
  }

  /** Takes it back as if it had never been asked. */
  withdraw(requestId: string): void {
    const removal = sql.deleteFrom('requests').where('id', '=', requestId).where('outcome', 'is', null);
    this.#db.transaction(() => this.#db.get(removal.returning('id')) && this.withdrawn.emit(requestId));
    this.#askers.delete(requestId);
  }

  answer(requestId: string, answer: Answer, actor: Actor): void {
    const outcome = answer.allow ? 'allowed' : 'denied';
    if (this.#db.transaction(() => this.#resolve(requestId, outcome, answer, actor))) return;
    const row = this.#db.get(sql.selectFrom('requests').select('outcome').where('id', '=', requestId));
    if (!row) throw problems.gone();
    throw problems[row.outcome ?? 'expired']();
  }

  answeredBy(requestId: string): Actor | undefined {
    return (
      this.#db.get(sql.selectFrom('requests').select('answeredBy').where('id', '=', requestId))?.answeredBy ?? undefined
    );
  }

  /** Also one that has been resolved. */
  find(requestId: string): InboxRequest | undefined {
    const row = this.#db.get(sql.selectFrom('requests').select('request').where('id', '=', requestId));
    return row && JSON.parse(row.request);
  }

  assign(request: InboxRequest, assignee: Actor): void {
    const fields = { request: JSON.stringify({ ...request, assignee }), openedAt: null };
    this.#db.transaction(() => {
      this.#db.run(sql.updateTable('requests').set(fields).where('id', '=', request.requestId));
      this.asked.emit({ ...request, assignee });
    });
  }

  open(requestId: string): void {
    const unopened = sql
      .updateTable('requests')
      .where('id', '=', requestId)
      .where('openedAt', 'is', null)
      .where('outcome', 'is', null);
    this.#db.run(unopened.set({ openedAt: Date.now() }));
  }

  expire(requestId: string): void {
    this.#resolve(requestId, 'expired');
  }

  /** The newest requests, resolved or not: a person's, those of some conversations, or a run's own. */
  history(of: { actor: Actor } | { runId: string } | { sessionIds: string[] }, limit: number): PastRequest[] {
    const query = sql.selectFrom('requests').selectAll().orderBy('createdAt', 'desc').limit(limit);
    const narrowed = query.where((is) => ('sessionIds' in of ? is('sessionId', 'in', of.sessionIds) : is.and(of)));
    return this.#db.all(narrowed).map(({ request, createdAt, resolvedAt, openedAt, outcome }) => ({
      ...JSON.parse(request),
      from: createdAt,
      to: resolvedAt ?? undefined,
      openedAt: openedAt ?? undefined,
      isDenied: outcome === 'denied',
    }));
  }

  #resolve(id: string, outcome: RequestOutcome, answer?: Answer, answeredBy?: Actor): boolean {
    const resolved = this.#db.get(
      sql
        .updateTable('requests')
        .set({ outcome, answer: answer && JSON.stringify(answer), answeredBy, resolvedAt: Date.now() })
        .where('id', '=', id)
        .where('outcome', 'is', null)
        .returning('request'),
    );
    if (!resolved) return false;
    if (answer && answeredBy) this.answered.emit({ request: JSON.parse(resolved.request), answer, actor: answeredBy });
    const onResolved = this.#askers.get(id);
    this.#askers.delete(id);
    this.#db.onRollback(() => onResolved && this.#askers.set(id, onResolved));
    this.#db.afterCommit(() => onResolved?.(outcome, answer));
    return true;
  }
}
