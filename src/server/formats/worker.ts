import { LANGUAGES, type Language } from '../../contract/languages.ts';
import { UserError } from '../platform/errors.ts';
import { serveFromWorker } from '../platform/worker-rpc.ts';
import { WORK } from './work.ts';

/** A `UserError`, as it survives the way to the server. */
export type Refusal = Pick<UserError, 'status' | 'problem'> & { messages: Record<Language, string> };

async function run(name: keyof typeof WORK, args: unknown[]): Promise<{ result?: unknown; refusal?: Refusal }> {
  try {
    return { result: await Reflect.apply(WORK[name], undefined, args) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const messages = Object.fromEntries(LANGUAGES.map((language) => [language, error.inLanguage(language)]));
    return { refusal: { status: error.status, problem: error.problem, messages } as Refusal };
  }
}

export type Runner = { run: typeof run };

serveFromWorker({ run });
