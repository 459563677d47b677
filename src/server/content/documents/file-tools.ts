import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { z } from 'zod';
import {
  CSV_ENCODINGS,
  OFFICE_FORMATS,
  extensionOf,
  isPdf,
  officeFormatOf,
} from '../../../contract/content/document-formats.ts';
import { Ops } from '../../../contract/content/document-ops.ts';
import { TableAnswers } from '../../../contract/content/tables.ts';
import type { Action } from '../../../contract/conversations/policy.ts';
import { Path } from '../../../contract/platform/route-spec.ts';
import { type Tool, tool } from '../../conversations/tools/index.ts';
import { diskError, entryAt } from '../../platform/disk.ts';
import { UserError } from '../../platform/errors.ts';
import { isWithin, realPath } from '../../platform/paths.ts';
import type { Edited, Pictures, Source } from '../formats/index.ts';
import { writeNew } from './copies.ts';
import type { Documents } from './documents.ts';
import { GUIDES } from './guide.ts';
import { reportOf } from './report.ts';
import { type Called, confined, permitPictures } from './tool-paths.ts';

const OFFICE = 'xlsx, docx, pptx, hwp or hwpx';

export const READ_QUERY = {
  at: z.string().optional().describe('A sheet or a range, or the paragraph, table or PDF page to begin at'),
  find: z.string().optional().describe('Only the lines that hold this text'),
  skip: z.int().min(0).optional(),
};
export const OPS = Ops.describe('See office_guide');

const INPUTS = {
  guide: z.object({ format: z.enum(OFFICE_FORMATS) }),
  read: z.object({ path: Path, ...READ_QUERY }),
  create: z.object({
    path: Path,
    template: Path.optional().describe('A file of the same format to begin with'),
    ops: OPS,
  }),
  apply: z.object({ path: Path, ops: OPS }),
  convert: z.object({
    from: Path,
    path: Path,
    sheet: z.string().optional().describe('One sheet of a workbook, for csv or pdf'),
    encoding: z.enum(CSV_ENCODINGS).optional().describe('Of a csv to write, or of one to read if that is unclear'),
    ...TableAnswers.pick({ dates: true, years: true, decimal: true }).shape,
  }),
};

/** The tools on stored files, which every session has. */
export function fileTools(documents: Documents, sessionId: string): Tool[] {
  const calling = <Input extends z.ZodObject>(
    name: string,
    description: string,
    input: Input,
    run: (call: FileCall, input: z.output<Input>) => unknown,
  ) =>
    tool({
      name,
      description,
      input,
      run: async (given, signal) =>
        run(new FileCall(documents, await documents.turns.current(sessionId), { name, input: given, signal }), given),
    });
  return [
    tool({
      name: 'office_guide',
      description:
        'The operations for making and changing a spreadsheet, a Word or HWP document, or slides. Read it first.',
      input: INPUTS.guide,
      run: ({ format }) => GUIDES[format].join('\n').split('\n'),
    }),
    calling(
      'office_read_document',
      `Read an ${OFFICE} file, with the addresses that operations take, or the text and tables of a pdf.`,
      INPUTS.read,
      (call, input) => call.read(input),
    ),
    calling(
      'office_create',
      `Make a new ${OFFICE} file, blank or from a template. The user gets it as a card that opens in an editor.`,
      INPUTS.create,
      (call, input) => call.create(input),
    ),
    calling(
      'office_apply_ops',
      `Change an ${OFFICE} file in place, keeping all else in it.`,
      INPUTS.apply,
      (call, input) => call.apply(input),
    ),
    calling(
      'office_convert',
      'Make a new file in another format: pdf from any document, csv, md, txt or svg; xlsx and csv, hwp and hwpx, or a document as docx, hwpx or md.',
      INPUTS.convert,
      (call, input) => call.convert(input),
    ),
  ];
}

type InputOf<Name extends keyof typeof INPUTS> = z.output<(typeof INPUTS)[Name]>;
type Watched = Awaited<ReturnType<Documents['turns']['current']>>;

/** One call. */
class FileCall {
  readonly #documents: Documents;
  readonly #watched: Watched;
  readonly #called: Called;
  readonly #root: string;

  constructor(documents: Documents, watched: Watched, called: Called) {
    this.#documents = documents;
    this.#watched = watched;
    this.#called = called;
    this.#root = realPath(watched.turn.entry.projectPath);
  }

  async read({ path: given, ...query }: InputOf<'read'>) {
    const path = await this.#permit({ read: given });
    return {
      ...this.#noteOfCopy(given),
      ...(await this.#documents.formats.run('read', await this.#latest(path), query)),
    };
  }

  async create({ path: given, template, ops }: InputOf<'create'>) {
    const format = officeFormatOf(given);
    if (!format || (!template && extensionOf(given) !== format))
      throw new UserError(400, `The name must end in ${OFFICE}.`);
    if (template && extensionOf(template) !== extensionOf(given))
      throw new UserError(400, 'The template must have the same format.');
    if (ops.length === 0) throw new UserError(400, 'ops: is empty');
    const pictures = await permitPictures(this.#documents, this.#watched.turn, this.#called, ops);
    const path = await this.#permit({ write: given, read: template, isNew: true });
    const source = template ? await this.#latest(this.#resolve(template, false)) : { name: basename(path) };
    const made = await this.#documents.formats.run('edit', source, ops, this.#watched.requested, pictures);
    if (!made) throw new UserError(409, 'These operations change nothing, so no file was made.');
    return this.#writeNew(path, made, template !== undefined);
  }

  async apply({ path: given, ops }: InputOf<'apply'>) {
    const { versions, links, formats, turns, store } = this.#documents;
    const newer = this.#editedCopyOf(this.#resolve(given, false));
    if (newer)
      throw new UserError(
        409,
        `The user has saved an edited copy, ${newer}. Change that, or make a new file with this one as the template.`,
      );
    const pictures = await permitPictures(this.#documents, this.#watched.turn, this.#called, ops);
    const path = await this.#permit({ write: given });
    const { id, actor } = await this.#documents.open(path, this.#watched.turn.actor);
    return links.holding(id, async () => {
      const row = store.require(id, actor);
      // What a person has open or unsaved is theirs to save.
      const toDisk = links.on(id).length === 0 && !versions.describe(row).isUnsaved;
      const edit = (source: Source) => formats.run('edit', source, ops, this.#watched.requested, pictures);
      const { version, warnings } = await versions.addEdit(row, edit, toDisk);
      turns.addCard(this.#watched, row, version);
      const note =
        !toDisk && 'The user is working on it, so the change is in their editor. It is on disk once they save.';
      return { ...reportOf(version, warnings), ...(note && { note }) };
    });
  }

  async convert(input: InputOf<'convert'>) {
    return { ...(await this.#convert(input)), ...this.#noteOfCopy(input.from) };
  }

  async #convert({ from, path: given, ...answers }: InputOf<'convert'>) {
    const { sheet, encoding } = answers;
    const path = await this.#permit({ write: given, read: from, isNew: true });
    const source = await this.#latest(this.#resolve(from, false));
    if (isPdf(path)) {
      const printed = await this.#documents.formats.run(
        'pdf',
        source,
        sheet,
        encoding,
        await this.#picturesIn(from, source),
      );
      // A PDF is not compared with its source, so its card tells only of what is missing.
      return this.#writeNew(path, printed, printed.review.length > 0);
    }
    return this.#writeNew(
      path,
      await this.#documents.formats.run('convert', source, basename(path), answers),
      !/\.[ct]sv$/i.test(from),
    );
  }

  /** Those that a Markdown text shows from the working folder. Nothing is fetched. */
  async #picturesIn(from: string, source: Source): Promise<Pictures> {
    if (!/\.(md|markdown)$/i.test(from)) return [];
    const folder = dirname(this.#resolve(from, false));
    const found = (await this.#documents.formats.run('markdownPictures', source))
      .map((address) => ({ address, path: resolve(folder, unescape(address)) }))
      .filter(({ path }) => existsSync(path) && isWithin(this.#root, realPath(path)));
    const ops = found.map(({ path }) => ({ op: 'picture', path }) as const);
    const permitted = await permitPictures(this.#documents, this.#watched.turn, this.#called, ops);
    return found.flatMap(({ address, path }) =>
      permitted.filter(({ given }) => given === path).map((each) => ({ ...each, given: address })),
    );
  }

  #resolve(given: string, isWritten: boolean): string {
    return confined(this.#documents, this.#watched.turn, given, isWritten);
  }

  /** Returns the real path of what is written, or else of what is read. */
  async #permit({ write, read, isNew }: { write?: string; read?: string; isNew?: boolean }): Promise<string> {
    const { name, input, signal } = this.#called;
    const place = () => {
      const path = this.#resolve(write ?? read ?? '', write !== undefined);
      if (isNew && entryAt(path))
        throw new UserError(409, `${write} exists. Change it with office_apply_ops, or choose another name.`);
      return path;
    };
    const [path, source] = [place(), read && this.#resolve(read, false)];
    const session = await this.#documents.parts.sessions.get(this.#watched.turn.entry.id, this.#watched.turn.actor);
    const require = (action: Action & { path: string }) =>
      session.permissions.require(
        { name, input, view: { kind: 'other', summary: relative(this.#root, action.path) } },
        [action],
        signal,
      );
    // Attaching a file is leave to read it.
    if (source && isWithin(this.#root, source)) await require({ kind: 'read', path: source });
    if (write) await require({ kind: 'write', path });
    // The wait may have been long.
    if (place() !== path) throw new UserError(409, `${write} has changed meanwhile.`);
    return path;
  }

  /** With what the user has typed and not saved. Keeping it now gives a later change something to be compared with. */
  async #latest(path: string): Promise<Source> {
    const { versions, links, store } = this.#documents;
    if (!officeFormatOf(path) && extensionOf(path) !== 'svg') return { name: basename(path), path };
    if (!entryAt(path)) throw diskError({ code: 'ENOENT' }, path);
    const { id, actor } = await versions.track(path, this.#watched.turn.actor);
    return links.holding(id, async () => versions.source(store.require(id, actor)));
  }

  #editedCopyOf(path: string): string | undefined {
    const { entry, actor } = this.#watched.turn;
    return this.#documents.copies.savedIn(entry.id, actor).find(({ origin }) => origin === path)?.path;
  }

  #noteOfCopy(given: string) {
    const newer = this.#editedCopyOf(this.#resolve(given, false));
    return newer && { note: `${given} is the original, without the user's changes. Their edited copy is ${newer}.` };
  }

  async #writeNew(path: string, { bytes, review, warnings }: Edited, hasOriginal: boolean) {
    const { versions, store, turns } = this.#documents;
    await writeNew(path, bytes);
    if (officeFormatOf(path) || isPdf(path)) {
      const row = await versions.track(path, this.#watched.turn.actor, { by: 'agent' });
      turns.addCard(
        this.#watched,
        row,
        store.put(row.id, { ...store.head(row.id), review: hasOriginal ? review : undefined }),
      );
    }
    return { path: relative(this.#root, path), ...reportOf({ review }, warnings) };
  }
}
