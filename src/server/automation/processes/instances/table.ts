import { setImmediate } from 'node:timers/promises';
import { INSTANCE_WORDS } from '../../../../contract/automation/instance-words.ts';
import type {
  FieldColumn,
  InstancePage,
  InstanceRow,
  InstanceSelection,
} from '../../../../contract/automation/instances.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import { type Language, say } from '../../../../contract/platform/languages.ts';
import type { Access } from '../../../platform/access.ts';
import type { Announcer } from '../../../platform/announcer.ts';
import { coalesce } from '../../../platform/coalesce.ts';
import type { Actor } from '../../../platform/tables.ts';
import type { Runs } from '../../runs/index.ts';
import type { Processes } from '../processes.ts';
import { columnsOf, rowOf } from './rows.ts';
import { type Reader, type SortKey, comparing, matches, needsRows, sortKeyOf } from './selection.ts';

/** The server answers others between these batches. */
const ROWS_AT_ONCE = 250;
const ANNOUNCE_MS = 1000;

interface Parts {
  access: Access;
  announcer: Announcer;
  runs: Runs;
  processes: Processes;
}

/** The steps of each version that has been met among the rows, by their ids. */
type Versions = Map<number, Map<string, Step>>;

/**
 * A process's instances as a table. Its author and the admins see how every instance stands. What was entered is shown
 * only to those who may open that instance.
 */
export class InstanceTable {
  readonly #parts: Parts;
  /** By process and version, since a version never changes. */
  readonly #columns = new Map<string, FieldColumn[]>();

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.runs.store.changed.listen(
      coalesce(ANNOUNCE_MS, () => parts.announcer.outdated('GET /api/process/instances')),
    );
  }

  readerIn(language: Language): Reader {
    // Those who were removed keep their names here.
    const names = new Map(this.#parts.access.personStore.all().map(({ id, name }) => [id, name]));
    return { language, nameOf: (person = '') => names.get(person) || say(INSTANCE_WORDS.owner, language) };
  }

  /** The ids of all that match, in order. */
  async select(wanted: InstanceSelection, actor: Actor, reader: Reader): Promise<string[]> {
    const { id: processId, state, since, until, sort, order } = wanted;
    const status = state === 'overdue' ? 'running' : state === 'rejected' || state === 'stopped' ? 'complete' : state;
    const filter = { processId, since, until, status } as const;
    const ids = this.#parts.runs.lists.instanceIds(filter, this.#oversees(processId, actor) ? undefined : actor);
    if (!needsRows(wanted)) return order === 'descending' ? ids : ids.toReversed();

    const found: { id: string; key: SortKey }[] = [];
    for await (const row of this.#rowsOf(ids, actor, new Map()))
      if (matches(row, wanted, reader)) found.push({ id: row.id, key: sortKeyOf(row, sort, reader) });
    const compare = comparing(order, reader.language);
    return found.toSorted((a, b) => compare(a.key, b.key)).map(({ id }) => id);
  }

  /** These rows, with the columns of their versions and of the newest instance's. */
  async read(processId: string, ids: string[], actor: Actor): Promise<Omit<InstancePage, 'total'>> {
    const { runs, processes } = this.#parts;
    const versions: Versions = new Map();
    const [newest] = runs.store.list({ processId, limit: 1 });
    if (newest) this.#stepsOf(newest, versions);
    else processes.store.require(processId, 1);
    const rows = await Array.fromAsync(this.#rowsOf(ids, actor, versions, processId));

    const columns = new Map<string, FieldColumn>();
    for (const [version, steps] of [...versions].toSorted(([a], [b]) => b - a))
      for (const column of await this.#columnsOf(processId, version, steps))
        if (!columns.has(column.key)) columns.set(column.key, column);
    return { hasAll: this.#oversees(processId, actor), columns: [...columns.values()], rows };
  }

  #oversees(processId: string, actor: Actor): boolean {
    const { access, processes } = this.#parts;
    return access.has(actor, 'admin') || processes.store.authorOf(processId) === actor;
  }

  /** With the id of their process, running ones get a forecast. */
  async *#rowsOf(ids: string[], actor: Actor, versions: Versions, processId?: string): AsyncGenerator<InstanceRow> {
    const { access, runs, processes } = this.#parts;
    for (let from = 0; from < ids.length; from += ROWS_AT_ONCE) {
      if (from > 0) await setImmediate();
      const outlines = runs.lists.outlines(ids.slice(from, from + ROWS_AT_ONCE));
      yield* outlines.map((outline) => {
        const isVisible = access.rightIn(actor, outline.run.projectPath) !== undefined;
        const forecast =
          processId && outline.run.status === 'running' ? processes.forecasts.of(processId, outline.visits) : undefined;
        return {
          ...rowOf(outline, this.#stepsOf(outline.run, versions), isVisible),
          forecast,
        };
      });
    }
  }

  #stepsOf({ id, process }: { id: string; process?: { version: number } }, versions: Versions): Map<string, Step> {
    const version = process?.version ?? 0;
    const steps =
      versions.get(version) ?? new Map(this.#parts.runs.store.setupOf(id).steps.map((step) => [step.id, step]));
    versions.set(version, steps);
    return steps;
  }

  async #columnsOf(processId: string, version: number, steps: Map<string, Step>): Promise<FieldColumn[]> {
    const key = `${processId} ${version}`;
    const columns =
      this.#columns.get(key) ??
      columnsOf((await this.#parts.processes.read(processId, version)).check.form, steps.values());
    this.#columns.set(key, columns);
    return columns;
  }
}
