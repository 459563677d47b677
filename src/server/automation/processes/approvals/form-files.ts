import { constants } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { FormRequest } from '../../../../contract/automation/processes.ts';
import { type FormField, type FormValues, filesIn, valueOfFiles } from '../../../../contract/platform/forms.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import type { Uploads } from '../../../conversations/uploads/index.ts';
import type { Database } from '../../../platform/database.ts';
import { codeOf } from '../../../platform/errors.ts';
import type { Actor } from '../../../platform/tables.ts';
import type { Job } from '../../runs/index.ts';
import { sql } from '../tables.ts';
import { problems } from './approval-problems.ts';

const fileFields = (form: FormField[]) => form.filter(({ type }) => type === 'file');

/**
 * The files in the forms of instances. Each stays the upload that it was, outside the instance's folder, so that
 * nobody can change a receipt after it was approved.
 */
export class FormFiles {
  readonly #db: Database;
  readonly #uploads: Uploads;

  constructor({ db, uploads }: { db: Database; uploads: Uploads }) {
    this.#db = db;
    this.#uploads = uploads;
    uploads.keepWhile((id) =>
      Boolean(db.get(sql.selectFrom('instanceFiles').select('runId').where('uploadId', '=', id))),
    );
  }

  /** Throws unless it is the person's own upload, or the instance has it already. */
  require(id: string, actor: Actor, runId = ''): ReturnType<Uploads['file']> {
    if (this.#uploads.authorOf(id) !== actor && !this.#has(runId, id)) throw problems.unknownFile();
    return this.#uploads.file(id);
  }

  /** The values, with each file under the name that it was uploaded with. */
  named(form: FormField[], values: FormValues, actor: Actor, runId?: string): FormValues {
    const named = fileFields(form).flatMap(({ name }) => {
      const ids = [...new Set(filesIn(values[name]).map(({ id }) => id))];
      if (ids.length > LIMITS.formFiles) throw problems.tooManyFiles({ name, count: LIMITS.formFiles });
      const files = ids.map((id) => ({ id, name: this.require(id, actor, runId).name }));
      return files.length > 0 ? [[name, valueOfFiles(files)]] : [];
    });
    return { ...values, ...Object.fromEntries(named) };
  }

  /** From now on, whoever sees the instance sees them. The values must come from `named`. */
  attach(form: FormField[], values: FormValues, runId: string): void {
    for (const { id: uploadId } of fileFields(form).flatMap(({ name }) => filesIn(values[name])))
      this.#db.run(sql.replaceInto('instanceFiles').values({ runId, uploadId }));
  }

  /** The instance is gone, and its files go with it unless something else has them. */
  release(runId: string): void {
    const own = this.#db.all(sql.deleteFrom('instanceFiles').where('runId', '=', runId).returning('uploadId'));
    for (const { uploadId } of own) this.#uploads.removeIfUnused(uploadId);
  }

  /** The data with the paths of copies in place of the files, since an agent may read only its own folder. */
  async copiedFor({ run }: Job, data: FormRequest['data']): Promise<FormRequest['data']> {
    const copy = async (id: string) => {
      const { path } = this.#uploads.file(id);
      // The dot keeps it out of the instance's outputs. An exclusive copy follows no link that an agent has left.
      const target = join(run.projectPath, `.attached-${id.slice(0, 8)}-${basename(path)}`);
      await copyFile(path, target, constants.COPYFILE_EXCL).catch((error: unknown) => {
        if (codeOf(error) !== 'EEXIST') throw error;
      });
      return target;
    };
    return Promise.all(
      data.map(async ([name, value]): Promise<FormRequest['data'][number]> => {
        const ids = filesIn(value).flatMap(({ id }) => (this.#has(run.id, id) ? id : []));
        return [name, ids.length > 0 ? `attached as ${(await Promise.all(ids.map(copy))).join(', ')}` : value];
      }),
    );
  }

  #has(runId: string, uploadId: string): boolean {
    const query = sql.selectFrom('instanceFiles').select('runId');
    return this.#db.get(query.where((is) => is.and({ runId, uploadId }))) !== undefined;
  }
}
