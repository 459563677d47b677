import type { ExpressionBuilder, Selectable } from 'kysely';
import type { Approval, ApprovalQuery, PersonStep } from '../../../../contract/automation/approvals.ts';
import { standingRefusals, stateOf } from '../../../../contract/automation/refusals.ts';
import { type FormValue, filesIn } from '../../../../contract/platform/forms.ts';
import type { Inbox } from '../../../conversations/inbox/index.ts';
import type { Access } from '../../../platform/access.ts';
import type { Database } from '../../../platform/database.ts';
import type { Actor } from '../../../platform/tables.ts';
import { type Runs, mayApprove } from '../../runs/index.ts';
import { type Tables, sql } from '../tables.ts';

/** So much of each value can be searched for. */
const SEARCHED_CHARS = 2000;

interface Parts {
  access: Access;
  db: Database;
  inbox: Inbox;
  runs: Runs;
}

type StepRow = Selectable<Tables['personSteps']>;

/** Letter case, the width of letters and the commas of a number make no difference to a search. */
const folded = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})/g, '');

/** What a search looks in. */
export function wordsOf(values: (FormValue | undefined)[]): string {
  const texts = values.flatMap((value = '') => {
    const names = filesIn(value).map(({ name }) => name);
    return typeof value === 'boolean' ? [] : names.length > 0 ? names : String(value).slice(0, SEARCHED_CHARS);
  });
  return folded(texts.join(' '));
}

/** A person's own three lists: what waits for them, what they asked for, and what they have answered. */
export class ApprovalList {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  read({ show, q, page, limit }: ApprovalQuery, actor: Actor): { total: number; rows: Approval[] } {
    const { db } = this.#parts;
    const requests = sql.selectFrom('processRequests').where((is) => this.#matching(is, q));
    const offset = (page - 1) * limit;
    const count = sql.fn.countAll<number>().as('total');
    if (show === 'asked') {
      const own = requests.where('actor', '=', actor);
      const rows = db.all(
        own.select('runId').orderBy('createdAt', 'desc').orderBy('runId').limit(limit).offset(offset),
      );
      return { total: db.get(own.select(count))?.total ?? 0, rows: rows.flatMap(({ runId }) => this.#rowOf(runId)) };
    }
    const own = requests
      .innerJoin('personSteps as step', 'step.runId', 'processRequests.runId')
      .where('step.person', '=', actor)
      .where('step.answeredAt', show === 'todo' ? 'is' : 'is not', null);
    const ordered =
      show === 'todo'
        ? own.orderBy('step.dueAt', (order) => order.asc().nullsLast()).orderBy('step.createdAt')
        : own.orderBy('step.answeredAt', 'desc');
    const rows = db.all(
      ordered.orderBy('step.requestId').select(['step.runId', 'step.requestId']).limit(limit).offset(offset),
    );
    return {
      total: db.get(own.select(count))?.total ?? 0,
      rows: rows.flatMap(({ runId, requestId }) => this.#rowOf(runId, requestId)),
    };
  }

  /** Each word must be in the request, in one of its steps, or in the name of whoever made it. */
  #matching(is: ExpressionBuilder<Tables, 'processRequests'>, q: string) {
    const people = [...this.#parts.access.people];
    const conditions = (folded(q).match(/\S+/g) ?? []).map((word) => {
      const named = people.flatMap(([id, { name }]) => (folded(name).includes(word) ? id : []));
      const steps = is
        .selectFrom('personSteps')
        .select('personSteps.requestId')
        .whereRef('personSteps.runId', '=', 'processRequests.runId')
        .where((step) => step(step.fn('instr', ['personSteps.words', step.val(word)]), '>', 0));
      return is.or([
        is(is.fn('instr', ['processRequests.words', is.val(word)]), '>', 0),
        is('processRequests.actor', 'in', named),
        is.exists(steps),
      ]);
    });
    return is.and(conditions);
  }

  #rowOf(runId: string, requestId?: string): Approval[] {
    const { access, db, inbox, runs } = this.#parts;
    const run = runs.store.get(runId);
    if (!run) return [];
    const { prompt, name, createdAt, startedBy: requester = runs.store.setupOf(runId).actor } = run;
    const steps = db.all(sql.selectFrom('personSteps').selectAll().where('runId', '=', runId).orderBy('createdAt'));
    const shown = (step: StepRow): PersonStep => ({
      requestId: step.requestId,
      title: step.title,
      person: step.person,
      needsApprover: Boolean(step.isApproval && !step.answeredAt && !mayApprove(access, { requester }, step.person)),
      createdAt: step.createdAt,
      dueAt: step.dueAt ?? undefined,
      remindedAt: step.remindedAt ?? undefined,
      answeredAt: step.answeredAt ?? undefined,
      choice: step.choice ?? undefined,
      reason: step.reason ?? undefined,
      isRefusal: Boolean(step.isRefusal),
    });
    // A visit's key leads to its request, and so to its row.
    const standing = new Set(standingRefusals(runs.store.visits(runId)).map(({ key }) => key));
    const refusals = steps.filter((step) => step.isRefusal && standing.has(inbox.find(step.requestId)?.callId ?? ''));
    return [
      {
        runId,
        title: prompt || name,
        requester,
        createdAt,
        status: stateOf(run),
        step: steps.filter((step) => step.requestId === requestId).map(shown)[0],
        waiting: steps.filter(({ answeredAt }) => !answeredAt).map(shown),
        refusals: refusals.map(shown),
      },
    ];
  }
}
