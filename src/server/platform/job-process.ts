import { LANGUAGES, type Language } from '../../contract/platform/languages.ts';
import { LIMITS } from '../../contract/platform/limits.ts';
import { UserError } from './errors.ts';
import { problems } from './problems.ts';
import { Serial } from './serial.ts';
import { inRoomyProcess } from './worker-hosts.ts';
import { WorkerClient, serveFromWorker } from './worker-rpc.ts';

/** Each takes first what it works on. */
type Jobs = Record<string, (subject: never, ...more: never[]) => Promise<unknown>>;

/** A `UserError`, as it survives the way to the server. */
type Refusal = Pick<UserError, 'status' | 'problem'> & { messages: Record<Language, string> };
type Runner = { run(name: string, args: unknown[]): Promise<{ result?: unknown; refusal?: Refusal }> };

/** Works on users' files in a process of its own, so that no file can stall or crash the server. */
export class JobProcess<Work extends Jobs> {
  readonly #worker: WorkerClient<Runner>;
  /** One at a time, so that stopping one costs no other its work. */
  readonly #serial = new Serial();

  constructor(bundle: string, host = inRoomyProcess, idleMs = 120_000) {
    this.#worker = new WorkerClient(bundle, { host, idleMs });
  }

  run<Name extends keyof Work & string>(name: Name, ...args: Parameters<Work[Name]>): ReturnType<Work[Name]> {
    return this.#serial.next(async () => {
      const deadline = setTimeout(() => void this.#worker.close(), LIMITS.fileWorkSeconds * 1000);
      const { result, refusal } = await this.#worker.call
        .run(name, args)
        .catch((error: Error) => {
          const hasEnded = error instanceof UserError || error.message.includes('rpc is closed');
          throw hasEnded ? problems.tooHard({ name: (args[0] as { name: string }).name }) : error;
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

/** The other side of a `JobProcess`. */
export function serveWork(work: Jobs): void {
  serveFromWorker({
    async run(name, args) {
      try {
        return { result: await Reflect.apply(work[name] as Jobs[string], undefined, args) };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const messages = Object.fromEntries(LANGUAGES.map((language) => [language, error.inLanguage(language)]));
        return { refusal: { status: error.status, problem: error.problem, messages } as Refusal };
      }
    },
  } satisfies Runner);
}
