import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { type Panel, SUMMARIES, type Tile, formOf } from '../../../contract/content/panels.ts';
import type { FormField } from '../../../contract/platform/forms.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/panels.ts';
import { api, refresh } from '../../platform/api.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice, ChoiceField } from '../../ui/choice.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { FormEditor } from '../../ui/form-editor.tsx';
import { Field, Input } from '../../ui/input.tsx';

/** A change of letter case needs no question. */
const without = (fields: FormField[], others: FormField[]) =>
  fields
    .map(({ name }) => name)
    .filter((name) => !others.some((other) => other.name.toLowerCase() === name.toLowerCase()));

export function SpecDialog({ panel, onSaved }: { panel?: Panel; onSaved?(id: string): unknown }) {
  const [text, setText] = useState(panel?.fields.join('\n') ?? common.name);
  const [tiles, setTiles] = useState(panel?.tiles ?? []);
  const fields = text.split('\n').filter((line) => line.trim());
  const form = formOf({ fields });
  const [sources, setSources] = useState(new Map<string, string>());
  const before = panel ? formOf(panel) : [];
  const [gone, added] = [without(before, form), without(form, before)];
  // A new name on the line of one that has gone is most likely that field, renamed.
  const inPlaceOf = (name: string) => before[form.findIndex((field) => field.name === name)]?.name ?? '';
  const sourceOf = (name: string) => gone.find((old) => old === (sources.get(name) ?? inPlaceOf(name))) ?? '';
  const renames = Object.fromEntries(added.filter(sourceOf).map((name) => [sourceOf(name), name]));
  const follow = (old: string) =>
    form.find(({ name }) => name === old)?.name ??
    form.find(({ name }) => name === renames[old] || name.toLowerCase() === old.toLowerCase())?.name ??
    old;
  const kinds = SUMMARIES.flatMap((of) =>
    of === 'count'
      ? { value: JSON.stringify({ of }), label: t.count }
      : form.flatMap(({ name, type }) =>
          type === 'number' ? { value: JSON.stringify({ of, field: name }), label: t[of]({ name }) } : [],
        ),
  );
  const filters = form.flatMap(({ name, type, choices = [] }) =>
    (type === 'yes/no'
      ? [
          ['yes', common.yes],
          ['no', common.no],
        ]
      : choices.map((choice) => [choice, choice])
    ).map(([is, label]) => ({
      value: JSON.stringify({ field: name, is }),
      label: `${name}: ${label}`,
    })),
  );
  async function save({ name = '' }: Record<string, string>) {
    const { id } = await api('POST /api/panel', { id: panel?.id, name, fields, tiles, renames });
    await refresh('GET /api/panels');
    onSaved?.(id);
  }

  function editorOf(tile: Tile, index: number) {
    const change = (changes: Partial<Tile>) => setTiles(tiles.with(index, { ...tile, ...changes }));
    const where = tile.where ? JSON.stringify({ ...tile.where, field: follow(tile.where.field) }) : '';
    const own =
      tile.where && !filters.some(({ value }) => value === where)
        ? [{ value: where, label: `${tile.where.field}: ${tile.where.is}` }]
        : [];
    return (
      <div key={index} className="flex flex-wrap items-center gap-1.5 rounded-md border p-1.5">
        <div className="flex w-full gap-1">
          <Input
            aria-label={t.tile}
            placeholder={t.tile}
            required
            value={tile.label}
            onChange={({ target }) => change({ label: target.value })}
          />
          <IconButton icon={X} label={common.remove} onClick={() => setTiles(tiles.toSpliced(index, 1))} />
        </div>
        <Choice
          label={t.shows}
          value={JSON.stringify({ of: tile.of, field: tile.field && follow(tile.field) })}
          choices={kinds}
          onChange={(kind) => change({ field: undefined, ...JSON.parse(kind) })}
        />
        <Choice
          label={t.rows}
          value={where}
          choices={[{ value: '', label: t.allRows }, ...own, ...filters]}
          onChange={(value) => change({ where: value ? JSON.parse(value) : undefined })}
        />
      </div>
    );
  }
  return (
    <FormDialog title={panel?.name ?? t.newPanel} action={common.save} onSubmit={save}>
      <Field label={common.name} name="name" required maxLength={80} defaultValue={panel?.name} />
      <FormEditor value={text} onChange={setText} />
      {panel && <p className="-mt-1 text-xs text-muted">{t.keepsValues}</p>}
      {gone.length > 0 &&
        added.map((name) => (
          <ChoiceField
            key={name}
            label={t.valuesOf({ name })}
            value={renames[sourceOf(name)] === name ? sourceOf(name) : ''}
            choices={[
              { value: '', label: t.startsEmpty },
              ...gone.map((value) => ({ value, label: t.takenFrom({ name: value }) })),
            ]}
            onChange={(old) =>
              setSources(
                new Map([
                  ...added.map((each) => [each, sourceOf(each) === old ? '' : sourceOf(each)] as const),
                  [name, old],
                ]),
              )
            }
          />
        ))}
      {tiles.map(editorOf)}
      <Button size="small" className="self-start" onClick={() => setTiles([...tiles, { label: '', of: 'count' }])}>
        <Plus className="size-3.5" />
        {t.addTile}
      </Button>
    </FormDialog>
  );
}
