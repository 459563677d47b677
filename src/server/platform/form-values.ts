import { type FormField, type FormValues, digitsOf, kindText, valueOf } from '../../contract/platform/forms.ts';
import { UserError } from './errors.ts';
import { problems } from './problems.ts';

function refusalOf(field: FormField, given: FormValues[string]): UserError {
  const { name, type } = field;
  const value = String(given).slice(0, 80);
  if (type === 'number' && digitsOf(given)) return problems.tooManyDigits({ name, value });
  const { status, problem } = problems.badValue({ name, value, kind: '' });
  return new UserError(
    status,
    (language) =>
      problems
        .badValue({ name, value, kind: type === 'date' ? 'YYYY-MM-DD' : kindText(field, language) })
        .inLanguage(language),
    problem,
  );
}

/**
 * Only the form's own fields, each of its type. A name may come in another letter case, as a model may write it,
 * unless two fields differ only in that.
 */
export function requireValues(form: FormField[], given: FormValues): FormValues {
  const byName = new Map(Object.entries(given).map(([name, value]) => [name.normalize(), value]));
  const byFoldedName = new Map([...byName].map(([name, value]) => [name.toLowerCase(), value]));
  const namesakes = Map.groupBy(form, ({ name }) => name.toLowerCase());
  const entries = form.flatMap((field) => {
    const { name, isOptional } = field;
    const folded = name.toLowerCase();
    const raw = byName.get(name) ?? (namesakes.get(folded)?.length === 1 ? byFoldedName.get(folded) : '') ?? '';
    if (String(raw).trim() === '' && isOptional) return [];
    if (String(raw).trim() === '') throw problems.needsValue({ name });
    const value = valueOf(field, raw);
    if (value === undefined) throw refusalOf(field, raw);
    return [[name, value]];
  });
  return Object.fromEntries(entries);
}

export function requireChoice(choices: string[], choice: string | undefined): void {
  if (choices.length > 0 && !choices.includes(choice ?? ''))
    throw problems.badValue({ name: 'choice', value: choice ?? '', kind: choices.join(' | ') });
}
