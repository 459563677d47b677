import { evaluate } from 'feelin';
import type { FormField, FormValues } from '../../contract/forms.ts';

const MOST_CHARS = 500;
/** These could keep the server busy for any time. */
const LOOPS = /\b(for|some|every|function|matches|replace|split)\b/;
const SAMPLES: Partial<Record<FormField['type'], FormValues[string]>> = { number: 1, 'yes/no': true };

/** FEEL, as BPMN has it. The plain comparisons of `${…}`, as other engines write them, read the same. */
function asFeel(condition: string): string {
  const inner = /^[$#]\{(.*)}$/s.exec(condition.trim())?.[1];
  if (inner === undefined) return condition.trim().replace(/^=/, '');
  return inner
    .replaceAll("'", '"')
    .replaceAll('==', '=')
    .replaceAll('&&', ' and ')
    .replaceAll('||', ' or ')
    .replace(/!(\w+)/g, 'not($1)');
}

/** Whether it is a condition on these fields alone. */
export function canCompute(condition: string, fields: FormField[]): boolean {
  if (condition.length > MOST_CHARS || LOOPS.test(condition.replace(/"[^"]*"/g, ''))) return false;
  try {
    const { value, warnings } = evaluate(
      asFeel(condition),
      Object.fromEntries(fields.map(({ name, type }) => [name, SAMPLES[type] ?? 'text'])),
    );
    return typeof value === 'boolean' && warnings.length === 0;
  } catch {
    return false;
  }
}

/** A field that was left empty is null, and makes a comparison fail. */
export function holds(condition: string, fields: FormField[], values: FormValues): boolean {
  return (
    evaluate(asFeel(condition), { ...Object.fromEntries(fields.map(({ name }) => [name, null])), ...values }).value ===
    true
  );
}
