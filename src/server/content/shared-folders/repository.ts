import { mkdir, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { FolderVersion, Side } from '../../../contract/content/shared-folders.ts';
import type { Config } from '../../platform/config.ts';
import { entryAt } from '../../platform/disk.ts';
import { Git } from '../../platform/git/git.ts';
import { commitAt, readBlob, writeBlob } from '../../platform/git/plumbing.ts';
import type { Actor } from '../../platform/tables.ts';
import { mergeWithMarkers } from '../../workbench/git/index.ts';
import { problems } from './problems.ts';
import type { Blob, Tree } from './tree.ts';

const SETTINGS = { 'core.attributesFile': devNull, 'core.fsync': 'committed', 'core.fsyncMethod': 'batch' };
/** None of the host's own settings, so that no filter, hook or change of line ends touches anyone's files. */
const ENVIRONMENT = Object.fromEntries([
  ['GIT_CONFIG_GLOBAL', devNull],
  ['GIT_CONFIG_NOSYSTEM', '1'],
  ['GIT_CONFIG_COUNT', String(Object.keys(SETTINGS).length)],
  ...Object.entries(SETTINGS).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]),
]);
const DOMAIN = '@madang.invalid';
const LABELS = { ours: 'folder', base: 'base', theirs: 'variation' };
const GIT_SIDES = { folder: 'ours', variation: 'theirs' } as const;

export const scratchFolder = () => mkdtempDisposable(join(tmpdir(), 'madang-'));

export interface Said extends Pick<FolderVersion, 'action' | 'subject'> {
  actor: Actor;
  name: string;
}

/** The bare repository of one shared folder. Objects are only ever added to it. */
export class Repository {
  readonly git: Git;
  readonly #env: Record<string, string>;

  constructor({ dataDir, env }: Config, id: string) {
    const path = join(dataDir, 'folders', `${id}.git`);
    this.#env = { ...ENVIRONMENT, GIT_DIR: path };
    this.git = new Git(path, env, { env: this.#env });
  }

  async create(): Promise<void> {
    await mkdir(this.git.cwd, { recursive: true });
    await this.git.run(['init', '--bare', '--template=', '--initial-branch=main']);
  }

  /** Of a commit or a tree. */
  async read(hash: string): Promise<Tree> {
    const { code, stdout } = await this.git.attempt(['ls-tree', '-r', '-l', '-z', hash]);
    if (code !== 0) throw problems.unknownVersion();
    const entries = stdout.toString().matchAll(/\d+ blob (\w+) +(\d+)\t([^\0]+)/g);
    return new Map(entries.map(([, blob = '', bytes, file = '']) => [file, { hash: blob, bytes: Number(bytes) }]));
  }

  async readBefore(commit: string): Promise<Tree> {
    const parent = await commitAt(this.git, `${commit}^`);
    return parent ? this.read(parent) : new Map();
  }

  async contentOf({ hash }: Pick<Blob, 'hash'>): Promise<Buffer> {
    return await readBlob(this.git, hash);
  }

  async keep(content: Buffer): Promise<Blob> {
    const hash = await writeBlob(this.git, content);
    return { hash, bytes: content.length };
  }

  /** Returns their hashes, in order. */
  async keepFiles(paths: string[]): Promise<string[]> {
    if (paths.length === 0) return [];
    const input = paths.join('\n');
    return (await this.git.text(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input })).trim().split('\n');
  }

  /** Stores a state that is no version of the folder, such as a variation's. */
  async keepTree(tree: Tree): Promise<string> {
    const hash = await this.#write(tree);
    await this.protect(hash);
    return hash;
  }

  /** Without a ref, someone's `git gc` would delete it. */
  async protect(hash: string): Promise<void> {
    if (!entryAt(join(this.git.cwd, 'refs/kept', hash))) await this.#writeRef(`refs/kept/${hash}`, hash);
  }

  async copyTo(folder: string, tree: Tree): Promise<void> {
    await mkdir(folder, { recursive: true });
    await this.#withIndex(tree, (git) => git.run(['--work-tree', folder, 'checkout-index', '--all']));
  }

  async commit(tree: Tree, parent: string | undefined, { actor, name, action, subject }: Said): Promise<string> {
    const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, /[\p{L}\p{N}]/u.test(name) ? name : 'Madang'],
      [`GIT_${role}_EMAIL`, actor + DOMAIN],
    ]);
    const options = {
      env: { ...this.#env, ...Object.fromEntries(identity) },
      input: `${action}: ${subject.replace(/\p{Cc}+/gu, ' ')}\n`,
    };
    const args = ['commit-tree', await this.#write(tree), ...(parent ? ['-p', parent] : [])];
    const commit = (await this.git.text(args, options)).trim();
    // The branch is for whoever clones it.
    await this.#writeRef('refs/heads/main', commit);
    return commit;
  }

  async history(head: string, limit: number, file?: string): Promise<FolderVersion[]> {
    const args = [
      '--literal-pathspecs',
      'log',
      '-z',
      `--max-count=${limit}`,
      '--format=%H %ae %at %s',
      ...(file ? ['--follow'] : []),
      head,
      '--',
    ];
    return (await this.git.records(file ? [...args, file] : args)).map((record) => {
      const [, hash = '', person = '', seconds, action, subject = ''] =
        /^(\w+) (\S+)@\S+ (\d+) (\w+): ?(.*)/s.exec(record) ?? [];
      return { hash, person, time: Number(seconds) * 1000, action: action as FolderVersion['action'], subject };
    });
  }

  /** Where the files of an earlier version are at `head`, for those that were moved and are still there. */
  async movesSince(version: string, head: string): Promise<Map<string, string>> {
    const args = ['log', '-z', '--format=', '--name-status', '-M', '--diff-filter=ADR', '--reverse'];
    const records = (await this.git.records([...args, `${version}..${head}`, '--'])).values();
    /** By today's name. Empty for a file that came later. */
    const origins = new Map<string, string>();
    for (const status of records) {
      const file = records.next().value ?? '';
      if (status.trim().startsWith('R')) origins.set(records.next().value ?? '', origins.get(file) ?? file);
      origins.set(file, '');
    }
    return new Map(origins.entries().flatMap(([file, origin]) => (origin ? [[origin, file] as const] : [])));
  }

  /** When each file was last written in these commits. */
  async changeTimes(range: string): Promise<Map<string, number>> {
    const args = ['log', '-z', '--format=%x01%at', '--name-only', '--no-renames', '--root', '--reverse', range, '--'];
    const times = new Map<string, number>();
    let time = 0;
    for (const record of await this.git.records(args)) {
      if (record.startsWith('\u0001')) time = Number(record.slice(1)) * 1000;
      else times.set(record.replace(/^\n/, ''), time);
    }
    return times;
  }

  /** Both changes to a text, with marks or `winner`'s lines where they collide. Nothing for any other file. */
  async join(
    folder: Blob,
    base: Blob | undefined,
    variation: Blob,
    winner?: Side,
  ): Promise<{ blob: Blob; isClean: boolean } | undefined> {
    const sides = {
      ours: await this.contentOf(folder),
      base: base ? await this.contentOf(base) : Buffer.alloc(0),
      theirs: await this.contentOf(variation),
    };
    const merged = await mergeWithMarkers(this.git, sides, LABELS, winner && GIT_SIDES[winner]);
    return merged && { blob: await this.keep(merged.bytes), isClean: merged.isClean };
  }

  #write(tree: Tree): Promise<string> {
    return this.#withIndex(tree, async (git) => (await git.text(['write-tree'])).trim());
  }

  /** Written whole, it needs no lock that a crash could leave. */
  async #writeRef(ref: string, hash: string): Promise<void> {
    await mkdir(join(this.git.cwd, dirname(ref)), { recursive: true });
    await writeFile(join(this.git.cwd, ref), `${hash}\n`);
  }

  async #withIndex<Result>(tree: Tree, work: (git: Git) => Promise<Result>): Promise<Result> {
    await using scratch = await scratchFolder();
    const git = this.git.with({ env: { ...this.#env, GIT_INDEX_FILE: join(scratch.path, 'index') } });
    const input = [...tree].map(([file, { hash }]) => `100644 ${hash}\t${file}\0`).join('');
    await git.run(['update-index', '-z', '--index-info'], { input });
    return await work(git);
  }
}
