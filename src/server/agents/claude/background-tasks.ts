import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';

/** Makes the CLI say when it has nothing left to do. */
export const STATE_EVENTS = { CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1' };
/** The CLI does not tell of a notice that it drops, so the wait for one has an end. */
const NOTICE_MS = 3000;

/**
 * The CLI reports a task's end first, and then begins a turn in which the model hears of it. Between the two the
 * session would look finished, so the last task counts until that turn has begun.
 */
export class BackgroundTasks {
  readonly #report: (count: number) => void;
  #count = 0;
  #isEnding = false;
  #deadline: NodeJS.Timeout | undefined;

  constructor(report: (count: number) => void) {
    this.#report = report;
  }

  set(count: number, isInTurn: boolean): void {
    if (count > 0) return this.#settle(count);
    this.#isEnding = this.#count > 0;
    if (this.#isEnding && !isInTurn) this.#awaitNotice();
  }

  follow(message: SDKMessage): void {
    if (!this.#isEnding) return;
    if (message.type === 'result') return this.#awaitNotice();
    if (message.type !== 'system') return;
    if (message.subtype === 'init' || (message.subtype === 'session_state_changed' && message.state === 'idle'))
      this.#settle(0);
  }

  close(): void {
    clearTimeout(this.#deadline);
  }

  #awaitNotice(): void {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#settle(0), NOTICE_MS);
  }

  #settle(count: number): void {
    clearTimeout(this.#deadline);
    this.#isEnding = false;
    this.#count = count;
    this.#report(count);
  }
}
