import { evaluate } from 'feelin';
import type { FormField, FormValues } from '../../../../contract/platform/forms.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';
import { UserError } from '../../../platform/errors.ts';
import { findings } from '../compiler/findings.ts';
import { TypedExpression, type ValueType, typeOfField } from './condition-types.ts';
import { inFeelWords } from './condition-words.ts';

const MOST_CHARS = 500;
const SAMPLES: Partial<Record<ValueType, FormValues[string]>> = { number: 1, 'yes/no': true, date: '2000-01-01' };

/** FEEL counts in decimals, where 0.1 + 0.2 is 0.3, and its library does not. */
const exact = (value: unknown) =>
  typeof value === 'number' ? Number(Number(value.toFixed(9)).toPrecision(15)) : value;

/** The fields that an expression may mean. */
export function fieldsIn(expression: string, fields: FormField[]): FormField[] {
  const text = comparable(expression);
  return fields.filter(({ name }) => text.includes(name.toLowerCase()));
}

/** Fields of one name are one field, with all their choices. */
function merged(fields: FormField[]): FormField[] {
  return [...Map.groupBy(fields, ({ name }) => name).values()].map((same) => ({
    ...(same[0] as FormField),
    choices: same.every(({ choices }) => choices) ? same.flatMap(({ choices = [] }) => choices) : undefined,
  }));
}

function read(expression: string, type: ValueType, all: FormField[]) {
  if (expression.length > MOST_CHARS) throw findings.notUnderstood();
  const fields = merged(fieldsIn(expression, all));
  const { feel, used } = new TypedExpression(inFeelWords(expression, fields), fields, type);
  const named = fields.filter((_, place) => used.has(place));
  for (const field of named)
    if (all.some((each) => each.name === field.name && typeOfField(each) !== typeOfField(field)))
      throw findings.twoKindsOfField({ name: field.name });
  const compute = (valueFor: (field: FormField) => unknown) =>
    evaluate(feel, { exact, ...Object.fromEntries(fields.map((field, place) => [`_${place}`, valueFor(field)])) });
  return { named, compute };
}

/** Why a condition, or an expression of another type, cannot be computed from these fields. */
export function whyNotComputed(
  expression: string,
  fields: FormField[],
  type: ValueType = 'yes/no',
): UserError | undefined {
  try {
    const { warnings } = read(expression, type, fields).compute((field) => SAMPLES[typeOfField(field)] ?? 'text');
    return warnings.length > 0 ? findings.notUnderstood() : undefined;
  } catch (error) {
    return error instanceof UserError ? error : findings.notUnderstood();
  }
}

function computed(expression: string, type: ValueType, fields: FormField[], values: FormValues) {
  if (whyNotComputed(expression, fields, type)) return {};
  const valueFor = (field: FormField) => {
    const value = values[field.name];
    if (typeof value !== 'string') return value ?? null;
    return value === '' ? null : typeOfField(field) === 'number' ? Number(value) : comparable(value);
  };
  const { named, compute } = read(expression, type, fields);
  return { value: compute(valueFor).value, hasEmptyField: named.some((field) => valueFor(field) === null) };
}

/** A field that was left empty makes a comparison fail. Undefined if it cannot be told, as after a division by zero. */
export function holds(condition: string, fields: FormField[], values: FormValues): boolean | undefined {
  const { value, hasEmptyField } = computed(condition, 'yes/no', fields, values);
  return typeof value === 'boolean' ? value : hasEmptyField ? false : undefined;
}
