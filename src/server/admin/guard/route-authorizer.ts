import { LOGGED_ROUTES } from '../../../contract/admin/audit-words.ts';
import type { Shared } from '../../../contract/admin/people.ts';
import { API, type Route } from '../../../contract/api.ts';
import type { ClientFrame } from '../../../contract/chat-socket.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import { type Right, allows } from '../../../contract/platform/roles.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Sandbox } from '../../conversations/sandbox/index.ts';
import { type ProjectFilter, requireRight } from '../../platform/access.ts';
import type { Audit } from '../../platform/audit.ts';
import { type Config, expandHome } from '../../platform/config.ts';
import type { Guard } from '../../platform/guard.ts';
import { problems } from '../../platform/problems.ts';
import type { Actor } from '../../platform/tables.ts';
import { type Meaning, checkedFields } from './fields.ts';
import { type NamingParts, loggedFieldsOf } from './logged-fields.ts';
import { RIGHT_TO, rightToRequest, rightToSource } from './rights.ts';
import { FRAME_RULES, RULES, type Rule, SOCKET_RULES } from './rules.ts';

interface Attempt {
  rule: Rule;
  input: Partial<Shared>;
  actor: Actor;
  needed: Right;
}

type AllParts = NamingParts & { config: Config; inbox: Inbox; audit: Audit; sandbox: Sandbox };

/** Applies the rules. What has none lets nobody in. */
export class RouteAuthorizer implements Guard {
  readonly #parts: AllParts;

  constructor(parts: AllParts) {
    this.#parts = parts;
  }

  isOpen(route: Route): boolean {
    return ruleOf(route).role === 'nobody';
  }

  admit(way: Route | `/${string}`, actor: Actor): void {
    this.#admit(ruleOf(way), actor);
  }

  async check(route: Route, input: object | undefined, actor: Actor): Promise<void> {
    const rule = ruleOf(route);
    await this.#check(rule, input ?? {}, actor, rule.needs ?? (route.startsWith('GET') ? 'view' : 'edit'));
  }

  async checkFrame(frame: { type: string }, actor: Actor): Promise<void> {
    const rule = FRAME_RULES[frame.type as ClientFrame['type']];
    this.#admit(rule, actor);
    await this.#check(rule, frame, actor, rule.needs ?? 'edit');
  }

  async prepareNote(route: Route, input: object | undefined, actor: Actor): Promise<(() => void) | undefined> {
    if (!LOGGED_ROUTES[route]) return undefined;
    const detail = await loggedFieldsOf(this.#parts, route, input ?? {});
    return () => this.#parts.audit.add(actor, { action: 'changed', subject: route, detail });
  }

  visibleTo(actor: Actor): ProjectFilter {
    return this.#parts.access.visibleTo(actor);
  }

  readonly mayAnswer = async (actor: Actor, request: InboxRequest): Promise<boolean> =>
    !this.#parts.access.hasTeam || allows(await rightToRequest(this.#parts, actor, request), 'edit');

  #admit({ role }: Rule, actor: Actor): void {
    if (role !== 'nobody' && !this.#parts.access.has(actor, role)) throw problems.beyondRole();
  }

  async #check(rule: Rule, input: object, actor: Actor, needed: Right): Promise<void> {
    const { access, sandbox } = this.#parts;
    if (!access.hasTeam) return;
    if (rule.usesDisk && !access.has(actor, 'developer')) await sandbox.quietIn(access.visibleTo(actor));
    const values: Partial<Record<string, string | string[] | null>> = input;
    for (const [field, meaning] of Object.entries(checkedFields(rule)))
      for (const value of [values[field]].flat())
        if (value) await this.#checkField(meaning, value, { rule, input, actor, needed });
  }

  async #checkField(meaning: Meaning, value: string, { rule, input, actor, needed }: Attempt): Promise<void> {
    const parts = this.#parts;
    const { access, config } = parts;
    switch (meaning) {
      case 'attachment':
        return requireRight(await RIGHT_TO.upload(parts, actor, value), 'own');
      case 'source':
        return requireRight(rightToSource(parts, actor, value), needed);
      case 'request':
        return this.#checkRequest(rule, value, actor);
      case 'file':
        return requireRight(access.rightToFile(actor, expandHome(value, config.userHome)), needed);
      case 'place':
        return requireRight(access.rightIn(actor, value), needed);
      default:
        return requireRight(await RIGHT_TO[meaning](parts, actor, value, input), needed);
    }
  }

  async #checkRequest({ passesOn }: Rule, requestId: string, actor: Actor): Promise<void> {
    const { inbox, access } = this.#parts;
    const request = inbox.find(requestId);
    if (!request || (passesOn && access.has(actor, 'admin'))) return;
    const asked = passesOn && request.assignee !== actor ? { ...request, assignee: undefined } : request;
    requireRight(await rightToRequest(this.#parts, actor, asked), 'edit');
  }
}

function ruleOf(way: Route | `/${string}`): Rule {
  const rule = way in API ? RULES[way as Route] : SOCKET_RULES[way as `/${string}`];
  if (!rule) throw new Error(`${way} has no rule that says who may use it.`);
  return rule;
}
