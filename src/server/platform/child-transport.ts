import { createInterface } from 'node:readline';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { type JSONRPCMessage, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Child } from './children.ts';
import { tryJson } from './errors.ts';

const KEPT_CHARS = 20_000;

/** MCP over a child's pipes. The SDK's own transport starts the process itself, which a crash would leave running. */
export class ChildTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The last of what it said outside the protocol, which explains a failure. */
  complaints = '';
  readonly #child: Child;

  constructor(child: Child) {
    this.#child = child;
    const note = (text: string) => (this.complaints = (this.complaints + text).slice(-KEPT_CHARS));
    child.process.on('error', (error) => note(error.message));
    child.process.stdin.on('error', () => {});
    child.process.stderr.setEncoding('utf8').on('data', note);
  }

  async start(): Promise<void> {
    createInterface(this.#child.process.stdout).on('line', (line) => {
      const message = JSONRPCMessageSchema.safeParse(tryJson(line)).data;
      if (message) this.onmessage?.(message);
    });
    void this.#child.ended.then(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child.process.stdin.write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    this.#child.process.stdin.end();
    return this.#child.stop();
  }
}
