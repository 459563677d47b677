import type { SessionEvent, SessionState } from '../../contract/events.ts';
import type { Message } from '../../contract/messages.ts';
import { statusOf } from '../../contract/status.ts';
import { remoteIdOf } from '../agents/index.ts';
import type { LiveSession } from '../sessions/index.ts';
import type { Job } from './job.ts';
import { joinReplies } from './verdicts.ts';

/** These report no background work. A command that outlives the turn is a call that has no result yet. */
const LEAVE_CALLS_OPEN = ['codex', remoteIdOf('codex')];

export const isBusy = (state: SessionState) =>
  statusOf({ ...state, elsewhere: null }) !== 'idle' || state.queue.some((prompt) => prompt.state !== 'held');

function replyIn(messages: Message[]): string {
  const last = messages.findLast(({ role, text, notice }) => !notice && (role === 'user' || text));
  return last?.role === 'assistant' ? last.text : '';
}

/** Follows a conversation from one prompt on, through all the turns that come of it. */
export class TurnWatch implements Disposable {
  readonly commandId: string;
  wasAborted = false;
  /** Background work or a subagent has ended, and the agent's model has not been called since. */
  hasNews = false;
  readonly #session: LiveSession;
  readonly #listening = new DisposableStack();
  #replies: string[] = [];
  readonly #openCommands = new Set<string>();
  #leftOpen = new Set<string>();
  #hadWork = false;

  constructor({ parts: { observers, sessions }, setup }: Job, session: LiveSession, commandId: string) {
    this.commandId = commandId;
    this.#session = session;
    this.#listening.defer(sessions.changed.listen(() => this.#noteWork()));
    this.#listening.defer(
      observers.events.listen(({ event, turn }) => {
        if (turn.entry.id !== session.entry.id) return;
        this.#hear(event, turn.state);
        // What came before answers somebody else.
        if (isPrompt(event) && event.message.id === sessions.promptIdOf(commandId, setup.actor)) this.#replies = [];
      }),
    );
  }

  get hasCommandsRunning(): boolean {
    return this.#session.hasBackgroundWork || !this.#leftOpen.isDisjointFrom(this.#openCommands);
  }

  /** An answer to a later message does not take the place of the reply. */
  get reply(): string {
    const replies = [...this.#replies, replyIn(this.#session.state.messages)].filter(Boolean);
    return joinReplies(replies.filter((reply, index) => !replies.includes(reply, index + 1)));
  }

  [Symbol.dispose](): void {
    this.#listening.dispose();
  }

  #hear(event: SessionEvent, { messages, running }: SessionState): void {
    if (event.type === 'aborted' || event.type === 'turn_started') this.wasAborted = event.type === 'aborted';
    if (event.type === 'turn_started' || event.type === 'tool_result') this.hasNews = false;
    if (event.type === 'tool_call' && event.view.kind === 'command') this.#openCommands.add(event.id);
    if (event.type === 'tool_result') this.#openCommands.delete(event.id);
    if (event.type === 'done') {
      this.#replies.push(replyIn(messages));
      if (LEAVE_CALLS_OPEN.includes(this.#session.entry.agent)) this.#leftOpen = new Set(this.#openCommands);
    }
    // Some agents take a further message within the same turn.
    const before = isPrompt(event) && running ? messages.at(-2) : undefined;
    if (before && !before.toolCalls?.length) this.#replies.push(replyIn([before]));
  }

  #noteWork(): void {
    if (!this.#session.hasProcess) this.#openCommands.clear();
    const hasWork = this.hasCommandsRunning || Object.keys(this.#session.state.subagents).length > 0;
    if (this.#hadWork && !hasWork) this.hasNews = true;
    this.#hadWork = hasWork;
  }
}

const isPrompt = (event: SessionEvent): event is Extract<SessionEvent, { type: 'message' }> =>
  event.type === 'message' && event.message.role === 'user' && !event.message.notice;
