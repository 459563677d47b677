import { randomUUID } from 'node:crypto';
import type { SessionEvent } from '../../contract/events.ts';
import type { Answer } from '../../contract/inbox.ts';
import type { Action } from '../../contract/policy.ts';
import { type AgentEvent, Approvals } from '../agents/index.ts';
import type { Turn } from './observers.ts';

interface Call {
  name: string;
  input: Record<string, unknown>;
  /** What a person is shown first. */
  summary: string;
}

/** Puts what one of Madang's own tools does to files before the mode, the policy and the person, as for an agent's own. */
export class Permits {
  readonly #turn: () => Turn;
  readonly #emit: (event: AgentEvent) => void;
  /** By call. */
  readonly #waiting = new Map<string, Approvals>();

  constructor(turn: () => Turn, emit: (event: AgentEvent) => void) {
    this.#turn = turn;
    this.#emit = emit;
  }

  /** Throws unless it is allowed. */
  async require({ name, input, summary }: Call, actions: Action[], signal: AbortSignal): Promise<void> {
    const { entry, state } = this.#turn();
    const writes = actions.filter((action) => action.kind === 'write');
    if (writes.length > 0 && state.settings.permissionMode === 'plan')
      throw new Error('Nothing may be changed in plan mode.');
    const running = state.messages
      .flatMap(({ toolCalls = [] }) => toolCalls)
      .filter(
        (call) =>
          call.result === undefined &&
          !this.#waiting.has(call.id) &&
          JSON.stringify([call.name, call.view]).includes(name),
      );
    const id = running.find((call) => call.input.path === input.path)?.id ?? running.at(-1)?.id ?? randomUUID();

    const approvals = new Approvals({ projectPath: entry.projectPath, settings: state.settings }, this.#emit);
    const withdraw = () => approvals.withdrawAll();
    this.#waiting.set(id, approvals);
    signal.addEventListener('abort', withdraw);
    const call = { id, name, input, view: { kind: 'other', summary } as const };
    const { allow, message } = await approvals.ask(call, actions, { isHarmless: writes.length === 0 });
    signal.removeEventListener('abort', withdraw);
    this.#waiting.delete(id);
    if (!allow) throw new Error(message?.trim() || 'This was not allowed.');
  }

  answer(requestId: string, answer: Answer): void {
    for (const approvals of this.#waiting.values()) approvals.answer(requestId, answer);
  }

  /** An agent that has given up on a call must not have it run later. */
  follow(event: SessionEvent): void {
    if (event.type === 'tool_result') this.#waiting.get(event.id)?.withdrawAll();
  }
}
