import { readFile } from 'node:fs/promises';
import type { View } from '../../../../contract/automation/mining-filter.ts';
import type { Uploads } from '../../../conversations/uploads/index.ts';
import type { Actor } from '../../../platform/tables.ts';
import { type Processes, modelOfFile } from '../../processes/index.ts';
import { problems } from './problems.ts';

/** Finds what a comparison names. Everyone may see a process, and an uploaded file is its owner's alone. */
export class Models {
  readonly #parts: { processes: Processes; uploads: Uploads };

  constructor(parts: { processes: Processes; uploads: Uploads }) {
    this.#parts = parts;
  }

  async read(model: string, actor: Actor) {
    const [{ processes, uploads }, id] = [this.#parts, model.slice(model.indexOf(':') + 1)];
    if (model.startsWith('process:')) {
      const { name, xml } = processes.store.require(id);
      return { name, xml, steps: (await processes.compile({ id, xml })).compiled.steps() };
    }
    if (uploads.authorOf(id) !== actor) throw problems.notOwnFile();
    const { name, path } = uploads.file(id);
    return { name, ...(await modelOfFile(await readFile(path))) };
  }

  /** The view with the steps of each model that its filters name. */
  async withSteps({ filter, endings }: View, actor: Actor): Promise<View> {
    const models: View['models'] = {};
    for (const each of filter ?? [])
      if (each.by === 'conformance') models[each.model] ??= (await this.read(each.model, actor)).steps;
    return { filter, endings, models };
  }
}
