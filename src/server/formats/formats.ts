import { LIMITS } from '../../contract/limits.ts';
import { UserError } from '../platform/errors.ts';
import { Serial } from '../platform/serial.ts';
import { inRoomyProcess } from '../platform/worker-hosts.ts';
import { WorkerClient } from '../platform/worker-rpc.ts';
import { problems } from './problems.ts';
import type { WORK } from './work.ts';
import type { Runner } from './worker.ts';

type Work = typeof WORK;

/** Reads and writes documents in a process of its own, so that no file can stall or crash the server. */
export class Formats {
  readonly #worker = new WorkerClient<Runner>('formats', { host: inRoomyProcess, idleMs: 120_000 });
  /** One at a time, so that stopping one costs no other its work. */
  readonly #serial = new Serial();

  run<Name extends keyof Work>(name: Name, ...args: Parameters<Work[Name]>): ReturnType<Work[Name]> {
    return this.#serial.run('', async () => {
      const deadline = setTimeout(() => void this.#worker.close(), LIMITS.documentSeconds * 1000);
      const { result, refusal } = await this.#worker.call
        .run(name, args)
        .catch((error: Error) => {
          const hasEnded = error instanceof UserError || error.message.includes('rpc is closed');
          throw hasEnded ? problems.tooHard({ name: args[0].name }) : error;
        })
        .finally(() => clearTimeout(deadline));
      if (refusal) throw new UserError(refusal.status, (language) => refusal.messages[language], refusal.problem);
      return result;
    }) as ReturnType<Work[Name]>;
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}
