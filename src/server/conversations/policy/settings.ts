import { type PolicySettings, type Preset, Verdict, type WrittenRule } from '../../../contract/conversations/policy.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Database } from '../../platform/database.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { faultOf } from './rule-faults.ts';
import { sql } from './tables.ts';

/** A project's settings, or without one the actor's own. */
export interface Scope {
  actor: Actor;
  projectPath?: string;
}

const nameOf = ({ actor, projectPath }: Scope) =>
  projectPath === undefined ? `user:${actor}` : `project:${projectPath}`;

/** The stored presets and rules. */
export class Settings {
  readonly #db: Database;
  readonly #announcer: Announcer;

  constructor(db: Database, announcer: Announcer) {
    this.#db = db;
    this.#announcer = announcer;
  }

  of(scope: Scope): PolicySettings {
    const name = nameOf(scope);
    const row = this.#db.get(sql.selectFrom('policyPresets').select('preset').where('scope', '=', name));
    const rules = sql.selectFrom('policyRules').select(['id', 'verdict', 'kind', 'pattern']);
    return { preset: row?.preset ?? null, rules: this.#db.all(rules.where('scope', '=', name).orderBy('id')) };
  }

  choosePreset(scope: Scope, preset: Preset | null): void {
    const name = nameOf(scope);
    if (preset)
      this.#db.run(sql.replaceInto('policyPresets').values({ scope: name, preset, ...authoredBy(scope.actor) }));
    else this.#db.run(sql.deleteFrom('policyPresets').where('scope', '=', name));
    this.#announcer.outdated('GET /api/policy');
  }

  saveRule(scope: Scope, rule: WrittenRule, replaces?: number): void {
    const fault = faultOf(rule);
    if (fault) throw fault;
    this.#db.transaction(() => {
      const { rules } = this.of(scope);
      const twin = rules.find(
        ({ id, kind, pattern }) => id !== replaces && kind === rule.kind && pattern === rule.pattern,
      );
      if (twin && Verdict.options.indexOf(twin.verdict) > Verdict.options.indexOf(rule.verdict))
        throw problems.stricterRule({ pattern: rule.pattern });
      const id = rules.find((known) => known.id === replaces)?.id ?? twin?.id;
      this.#db.run(
        sql.replaceInto('policyRules').values({ id, scope: nameOf(scope), ...rule, ...authoredBy(scope.actor) }),
      );
      if (this.of(scope).rules.length > LIMITS.policyRules) throw problems.tooManyRules({ count: LIMITS.policyRules });
    });
    this.#announcer.outdated('GET /api/policy');
  }

  ruleById(id: number) {
    return this.#db.get(sql.selectFrom('policyRules').select(['verdict', 'pattern']).where('id', '=', id));
  }

  removeRule(actor: Actor, id: number): void {
    this.#db.run(
      sql
        .deleteFrom('policyRules')
        .where('id', '=', id)
        .where((is) => is.or([is('scope', '=', nameOf({ actor })), is('scope', 'like', 'project:%')])),
    );
    this.#announcer.outdated('GET /api/policy');
  }
}
