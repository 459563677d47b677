import type { TableAnswers, TableNote } from '../../../contract/content/tables.ts';
import { t } from '../../i18n/tables.ts';

interface Props {
  notes: TableNote[];
  answers: TableAnswers;
  onAnswers(answers: TableAnswers): void;
}

/** Lets a person keep rows that only look like totals or remarks. */
export function KeepRows({ notes, answers, onAnswers }: Props) {
  const kept = new Set(answers.keep?.split(','));
  const rows = notes
    .flatMap(({ what, examples }) => (/^(total|remark|heading|kept)$/.test(what) ? examples : []))
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map(({ line, text }) => ({ value: String(line), label: t.inRow({ line: String(line), text }) }));
  const all = { value: 'total', label: t.keepTotals };
  const hasMany = notes.some(({ what, count }) => what === 'total' && count > 3);
  const choices = kept.has(all.value) ? [all] : hasMany ? [all, ...rows] : rows;
  function toggle(value: string) {
    const next = kept.has(value) ? [...kept].filter((other) => other !== value) : [...kept, value];
    onAnswers({ ...answers, keep: next.join(',') || undefined });
  }
  if (choices.length === 0) return null;
  return (
    <details className="mt-1">
      <summary className="w-fit cursor-pointer py-1 text-accent">{t.keepRows}</summary>
      {choices.map(({ value, label }) => (
        <label key={value} className="flex items-center gap-2 py-1 pointer-coarse:py-2">
          <input
            type="checkbox"
            className="shrink-0 accent-accent"
            checked={kept.has(value)}
            onChange={() => toggle(value)}
          />
          <span className="min-w-0 wrap-anywhere">{label}</span>
        </label>
      ))}
    </details>
  );
}
