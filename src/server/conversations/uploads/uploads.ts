import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Attachment } from '../../../contract/conversations/messages.ts';
import type { Access } from '../../platform/access.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { isPicture } from '../../platform/downloads.ts';
import { realPath } from '../../platform/paths.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { sql } from './tables.ts';

const NAME_ON_DISK_CHARS = 60;

/** Files attached to prompts and forms. A prompt's stay, because its conversation may refer to them by path. */
export class Uploads {
  readonly #db: Database;
  readonly #folder: string;
  readonly #users: ((id: string) => boolean)[] = [];

  constructor({ db, config, access }: { db: Database; config: Config; access: Access }) {
    this.#db = db;
    this.#folder = join(config.dataDir, 'uploads');
    access.onRemoval(({ person, heir }) =>
      db.run(sql.updateTable('uploads').set({ actor: heir }).where('actor', '=', person)),
    );
  }

  async add(givenName: string, bytes: Uint8Array, actor: Actor): Promise<Required<Attachment>> {
    // By content, not by name: a JPEG called .png would make the model's API refuse every later turn.
    const { fileTypeFromBuffer } = await import('file-type');
    const mediaType = (await fileTypeFromBuffer(bytes))?.mime ?? 'application/octet-stream';
    const upload = { id: randomUUID(), name: givenName.normalize().replace(/\p{Cc}/gu, ' '), mediaType };
    const path = this.#pathOf(upload);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes);
    this.#db.run(sql.insertInto('uploads').values({ ...upload, ...authoredBy(actor) }));
    return this.attachment(upload.id);
  }

  file(id: string): { name: string; path: string; mediaType: string } {
    const row = this.#db.get(sql.selectFrom('uploads').selectAll().where('id', '=', id));
    if (!row) throw problems.unknownUpload({ id });
    return { name: row.name, mediaType: row.mediaType, path: this.#pathOf(row) };
  }

  attachment(uploadId: string): Required<Attachment> {
    const { name, mediaType } = this.file(uploadId);
    return { kind: isPicture(mediaType) ? 'image' : 'file', name, uploadId };
  }

  /** Whether this real path is in the folder of one of this person's uploads, where edited copies lie too. */
  holds(path: string, actor: Actor): boolean {
    const id = basename(dirname(path));
    const query = sql.selectFrom('uploads').select('id').where('id', '=', id).where('actor', '=', actor);
    return dirname(path) === realPath(join(this.#folder, id)) && this.#db.get(query) !== undefined;
  }

  authorOf(id: string): Actor | undefined {
    return this.#db.get(sql.selectFrom('uploads').select('actor').where('id', '=', id))?.actor;
  }

  keepWhile(isUsed: (id: string) => boolean): void {
    this.#users.push(isUsed);
  }

  removeIfUnused(id: string): void {
    if (!this.authorOf(id) || this.#users.some((isUsed) => isUsed(id))) return;
    const folder = join(this.#folder, id);
    // A second file there is a copy that its owner has edited.
    if (existsSync(folder) && readdirSync(folder).length > 1) return;
    this.#db.run(sql.deleteFrom('uploads').where('id', '=', id));
    rmSync(folder, { recursive: true, force: true });
  }

  /** Keeps the end of the name, since tools go by the extension. */
  #pathOf({ id, name }: { id: string; name: string }): string {
    const safe = name.slice(-NAME_ON_DISK_CHARS).replace(/[^\p{L}\p{N}._-]|^\./gu, '_');
    return join(this.#folder, id, safe);
  }
}
