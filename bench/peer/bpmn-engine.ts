import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { CACHE } from '../history/cached.ts';
import { installPackage } from './npm-package.ts';

const VERSION = '25.0.1';
const FOLDER = join(CACHE, `bpmn-engine-${VERSION}`);

interface Execution {
  signal(message: object): void;
  getPostponed(): { id: string }[];
}

interface Engine {
  execute(options: object): Promise<Execution>;
  recover(state: unknown): Engine;
  resume(options: object): Promise<Execution>;
  getState(): Promise<unknown>;
  stop(): Promise<unknown>;
}

/**
 * The library bpmn-engine, made to survive a restart in the least way: a waiting instance's state is one row in SQLite.
 * It has no server, rights, inbox or history. `file` is its database.
 */
export function openBpmnEngine(file: string, source: string) {
  installPackage(FOLDER, 'bpmn-engine', VERSION);
  const peer: { Engine: new (options: object) => Engine } = createRequire(join(FOLDER, 'package.json'))('bpmn-engine');
  const db = new DatabaseSync(file);
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE states (id TEXT PRIMARY KEY, state)');

  async function store(id: string, engine: Engine) {
    db.prepare('REPLACE INTO states VALUES (?, ?)').run(id, JSON.stringify(await engine.getState()));
    await engine.stop();
  }
  return {
    name: `bpmn-engine ${VERSION}`,
    /** Until it waits and is stored. Returns its id. */
    async start(variables: object): Promise<string> {
      const [id, engine, listener] = [randomUUID(), new peer.Engine({ source }), new EventEmitter()];
      await Promise.all([once(listener, 'wait'), engine.execute({ listener, variables })]);
      await store(id, engine);
      return id;
    },
    /** Until it waits at its next step and is stored. */
    async answer(id: string, values: object): Promise<void> {
      const { state } = db.prepare('SELECT state FROM states WHERE id = ?').get(id) ?? {};
      const [engine, listener] = [new peer.Engine({}).recover(JSON.parse(String(state))), new EventEmitter()];
      const execution = await engine.resume({ listener });
      const step = execution.getPostponed()[0]?.id;
      const next = once(listener, 'wait');
      execution.signal({ id: step, ...values });
      if ((await next)[0].id === step) throw new Error('bpmn-engine did not go on.');
      await store(id, engine);
    },
    [Symbol.dispose]: () => db.close(),
  };
}
