import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../../../platform/config.ts';
import { WorkerClient } from '../../../../platform/worker-rpc.ts';
import type { AgentHistory, ImageRef, MessageRef, PageQuery, Transcript } from '../../port.ts';
import { SessionWatcher } from '../live/session-watcher.ts';
import { elsewhereOf } from './presence.ts';
import { Scanner } from './scanner.ts';
import type { Reader } from './worker.ts';

/** Claude Code's transcripts, `<config>/projects/<folder>/<session id>.jsonl`. */
export class ClaudeHistory implements AgentHistory {
  readonly format = 'claude';
  readonly keepsIds = true;
  readonly changed;
  readonly externalChanged;
  readonly #watcher: SessionWatcher;
  readonly #reader: WorkerClient<Reader>;
  readonly #scanner: Scanner;

  constructor(configDir: string, env: Environment, isOurs: (pid: number) => boolean) {
    this.#reader = new WorkerClient('claude-history', {
      env: { ...env, CLAUDE_CONFIG_DIR: configDir },
      idleMs: 20_000,
    });
    this.#scanner = new Scanner(join(configDir, 'projects'), this.#reader);
    this.changed = this.#scanner.changed;
    this.#watcher = new SessionWatcher(configDir, isOurs);
    this.externalChanged = this.#watcher.changed;
  }

  async openElsewhere() {
    return elsewhereOf(await this.#watcher.look());
  }

  externalSessions() {
    return this.#watcher.externalSessions;
  }

  list() {
    return this.#scanner.list();
  }

  refresh(sessionId: string, projectPath?: string) {
    return this.#scanner.refresh(sessionId, projectPath);
  }

  page({ file }: Transcript, query: PageQuery) {
    return this.#reader.call.readPage(file, query);
  }

  message({ file }: Transcript, ref: MessageRef) {
    return this.#reader.call.readMessage(file, ref);
  }

  image({ file }: Transcript, ref: ImageRef) {
    return this.#reader.call.readImage(file, ref);
  }

  fork({ id, title }: Transcript) {
    return this.#reader.call.fork(id, `${title} (2)`);
  }

  filesOf({ file }: Transcript) {
    return [file, file.replace(/\.jsonl$/, '')].filter(existsSync);
  }

  close() {
    this.#scanner.close();
    this.#watcher.close();
    return this.#reader.close();
  }
}
