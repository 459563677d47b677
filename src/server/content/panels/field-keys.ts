import { type PanelSpec, formOf } from '../../../contract/content/panels.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import { problems } from './problems.ts';
import { folded } from './values.ts';

/** Every name that a field has had, with the key of its values in the stored rows. The keys are these same names. */
export type Keys = Record<string, string>;
type Fields = Pick<PanelSpec, 'fields'>;

const namesOf = (spec: Fields) => formOf(spec).map(({ name }) => name);

/** Lets a field take its values along to another name, without a change to any row. */
export class FieldKeys {
  readonly #fields: string[];
  readonly #keys: Map<string, string>;
  readonly #names: Map<string, string>;

  constructor(spec: Fields & { keys?: Keys }) {
    this.#fields = namesOf(spec);
    this.#keys = new Map([...this.#fields.map((name) => [name, name] as const), ...Object.entries(spec.keys ?? {})]);
    this.#names = new Map(this.#keys.entries().map(([name, key]) => [key, name]));
  }

  get names(): string[] {
    return [...this.#keys.keys()];
  }

  of(name: string): string {
    return this.#keys.get(name) ?? name;
  }

  /** The keys that these fields cannot need. */
  besides(names: string[]): string[] {
    const needed = new Set(names.map((name) => folded(this.of(name))));
    return [...this.#names.keys()].filter((key) => !needed.has(folded(key)));
  }

  toData(values: FormValues): string {
    return JSON.stringify(Object.fromEntries(Object.entries(values).map(([name, value]) => [this.of(name), value])));
  }

  fromData(data: string): FormValues {
    const stored: FormValues = JSON.parse(data);
    // Before names were recorded, a change of letter case left a field's values under the old spelling.
    const lost = (key: string) =>
      this.#fields.find((name) => folded(this.of(name)) === folded(key) && !Object.hasOwn(stored, this.of(name)));
    return Object.fromEntries(
      Object.entries(stored).map(([key, value]) => [this.#names.get(key) ?? lost(key) ?? key, value]),
    );
  }

  /** The two names of a rename swap their keys, so that no value is ever overwritten. */
  after(renames: Map<string, string>, spec: Fields): Keys {
    const keys = new Map([...namesOf(spec).map((name) => [name, name] as const), ...this.#keys]);
    for (const [from, to] of renames) keys.set(to, this.of(from)).set(from, this.of(to));
    return Object.fromEntries(keys);
  }
}

/** Those that were asked for, and each new field that differs from a former one only in letter case. */
export function renamesIn(old: Fields, spec: Fields, known: string[], asked: Record<string, string> = {}) {
  const [before, after] = [namesOf(old), namesOf(spec)];
  const added = new Set(after.filter((name) => !before.includes(name)));
  const gone = new Set([...before, ...known].filter((name) => !after.includes(name)));
  const renames = new Map(Object.entries(asked).map(([from, to]) => [from.normalize(), to.normalize()]));
  for (const [from, to] of renames) if (!gone.delete(from) || !added.delete(to)) throw problems.badRename({ from, to });
  for (const to of added) {
    const from = [...gone].find(
      (name) => folded(name) === folded(to) && (before.includes(name) || !known.includes(to)),
    );
    if (from !== undefined && gone.delete(from)) renames.set(from, to);
  }
  return renames;
}
