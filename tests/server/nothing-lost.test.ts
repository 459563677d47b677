import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { TestRun, addOpenRepository, agentStep } from '../support/runs.js';
import { test } from '../support/server-test.js';
import { allowUntilDone, leftBehind, setCheck, textsIn, textsInTrash } from '../support/tasks.js';
import { bash } from '../support/world.js';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** A new file, one that all tasks change, an ignored one, a copied setting, and one in a repository of its own. */
const PLACES = ['own', 'shared.txt', 'notes/ignored.txt', '.env', 'inner/file.txt'];
const ACTIONS = [
  'chat',
  'run',
  'turn',
  'turn',
  'hand',
  'hand',
  'hand',
  'checkout',
  'retry',
  'revert',
  'land',
  'land',
  'undo',
  'discard',
  'restore',
];

const upTo = (count) => fc.noBias(fc.nat(count - 1));
const step = fc.record({
  which: upTo(100),
  place: upTo(PLACES.length),
  killAfter: fc.option(upTo(600), { freq: 2, nil: undefined }),
});
const round = fc.tuple(
  fc.noBias(fc.shuffledSubarray(ACTIONS, { minLength: ACTIONS.length })),
  fc.array(step, { minLength: ACTIONS.length }),
);

/** People and agents who write words that occur nowhere else, so that each can be looked for afterwards. */
class Writers {
  written = [];
  retried = [];
  #count = 0;

  constructor(world) {
    this.world = world;
  }

  #next(place) {
    const word = `word-${this.#count++}-end`;
    return { word, file: PLACES[place] === 'own' ? `${word}.txt` : PLACES[place] };
  }

  /** The word counts once the command has left its receipt. */
  #prompt(place) {
    const { word, file } = this.#next(place);
    const receipt = join(this.world.folder('receipts'), word);
    this.written.push({ word, receipt });
    // In two halves, so that a commit message which quotes the prompt is not taken for the word.
    const write = `mkdir -p notes && git init -q inner && printf '%s%s\\n' ${word.slice(0, 3)} ${word.slice(3)} >> ${file}`;
    return this.world.script(bash(`${write} && touch ${receipt}`));
  }

  async #pick(which, fits) {
    const all = (await this.world.api('GET /api/workspaces', { landed: 100 })).filter(fits);
    return all[which % all.length];
  }

  #write(folder, place) {
    const { word, file } = this.#next(place);
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    appendFileSync(join(folder, file), `${word}\n`);
    this.written.push({ word });
  }

  async act(action, { which, place }) {
    const { world } = this;
    const isOpen = ({ state }) => state !== 'landed';
    const fits = {
      hand: ({ state, folderId }) => folderId && state === 'ready',
      turn: ({ sessionIds }) => sessionIds[0],
      retry: ({ runId }) => runId,
      undo: ({ landed }) => landed,
    };
    const task = await this.#pick(which, fits[action] ?? isOpen);
    const post = (route, input) => world.api(`POST /api/${route}`, input);
    if (action === 'chat') return allowUntilDone((await world.chat(this.#prompt(place), { workspace: 'new' })).client);
    if (action === 'run')
      return TestRun.start(world, [
        agentStep('write', this.#prompt(place)),
        { id: 'check', type: 'check', dependsOn: 'write' },
      ]);
    if (action === 'checkout') return this.#write(world.project, place);
    if (action === 'restore') {
      const entries = (await world.api('GET /api/trash')).filter(({ kind }) => kind === 'workspace');
      return entries[0] && post('trash/restore', { id: entries[which % entries.length].id });
    }
    if (!task) return undefined;
    const [{ id }, [sessionId]] = [task, task.sessionIds];
    if (action === 'hand') return this.#write(task.path, place);
    if (action === 'retry') this.retried.push(id.slice(0, 6));
    if (action === 'retry') return post('run/retry', { id, stepId: which % 2 ? 'write' : 'check' });
    if (action === 'land') return post('workspace/land', { id, mode: which % 2 ? 'merge' : 'squash', message: 'Land' });
    if (action === 'undo') return post('workspace/undo', { id });
    if (action === 'discard')
      return task.runId && which % 2
        ? world.api('DELETE /api/run', { id, force: true })
        : world.api('DELETE /api/workspace', { id });
    if (action === 'revert') {
      const checkpoint = sessionId && (await world.api('GET /api/checkpoints', { sessionId })).at(-1);
      return checkpoint && post('checkpoint/revert', { id: checkpoint.id });
    }
    return post('workspace/send-back', { id, text: this.#prompt(place) }).catch(async () => {
      (await world.connect()).send({ type: 'chat', sessionId, prompt: this.#prompt(place) });
    });
  }

  /** Allows whatever is asked, until nobody works and nothing lands. */
  settle() {
    const { world } = this;
    const busy = async () => {
      for (const { requestId } of await world.api('GET /api/inbox'))
        await world.request('POST /api/inbox/answer', { requestId, allow: true });
      const tasks = (await world.api('GET /api/workspaces')).filter(({ state }) => !/^(ready|landed)$/.test(state));
      return [...tasks, ...(await world.api('GET /api/activity')).filter(({ status }) => status !== 'idle')];
    };
    return expect.poll(busy, { timeout: 60_000 }).toEqual([]);
  }

  /** Each word must be in a file: at the tip of a branch, in the checkout, in a workspace or in the trash. */
  async missing() {
    const { world } = this;
    const branches = world.git('for-each-ref', '--format=%(refname)', 'refs/heads').trim().split('\n');
    const folders = (await world.api('GET /api/ws/projects', { workspaces: true })).map(({ path }) => path);
    const texts = [
      world.git('grep', '-h', '', ...branches),
      ...folders.flatMap(textsIn),
      ...textsInTrash(world),
    ].join();
    return this.written.flatMap(({ word, receipt }) =>
      texts.includes(word) || (receipt && !existsSync(receipt)) ? [] : word,
    );
  }
}

test(
  'through turns, hand edits, retries, reverts, landings, removals and kills, no written word is lost',
  { timeout: ROUNDS * 60_000 },
  async ({ madang }) => {
    await addOpenRepository(madang, { 'shared.txt': 'start\n', '.gitignore': '.env\nnotes/\n' });
    madang.edit('.env', 'KEY=1\n');
    await setCheck(madang, '! grep "^<<<<<<<" shared.txt && touch left-by-check');
    const writers = new Writers(madang);
    const log = [];
    await writers.act('chat', { which: 0, place: 0 });

    for (const [actions, steps] of await fc.sample(round, { numRuns: ROUNDS })) {
      for (const [index, action] of actions.entries()) {
        const { killAfter, ...choices } = steps[index];
        const isKilled =
          killAfter !== undefined && /chat|run|turn|retry|land|undo|discard|restore/.test(action) && index % 2 === 0;
        const acting = writers.act(action, choices).then(
          () => 'done',
          (error) => error.message,
        );
        // This wait only picks the moment of the kill. Any moment must do.
        if (isKilled) await sleep(killAfter).then(() => madang.restart('SIGKILL'));
        log.push(
          `${action} ${PLACES[choices.place]}${isKilled ? ' killed' : ''}: ${await acting} (${writers.written.at(-1).word})`,
        );
        if (!isKilled) expect(log.at(-1), log.join('\n')).toMatch(/: (done|4\d\d) /);
        await writers.settle();
        await expect.poll(() => writers.missing(), { message: log.join('\n') }).toEqual([]);
      }
    }

    expect(writers.written.filter(({ receipt }) => !receipt || existsSync(receipt)).length).toBeGreaterThan(4 * ROUNDS);
    for (const { id } of await madang.api('GET /api/runs')) await madang.api('DELETE /api/run', { id, force: true });
    for (const { id, state } of await madang.api('GET /api/workspaces'))
      if (state !== 'landed') await madang.api('DELETE /api/workspace', { id });
    await expect.poll(() => writers.missing(), { message: log.join('\n') }).toEqual([]);
    // The branch of a run's earlier try stays if its commits may be nowhere else.
    const mayStay = (each) =>
      each.startsWith('refs/madang/') ||
      (each.startsWith('refs/heads/') && writers.retried.some((id) => each.includes(id)));
    await expect.poll(async () => (await leftBehind(madang)).filter((each) => !mayStay(each))).toEqual([]);
  },
);
