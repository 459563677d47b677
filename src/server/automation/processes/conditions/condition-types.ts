import { parseExpression } from 'feelin';
import { readDay, readDuration } from '../../../../contract/automation/timers.ts';
import { type FormField, valueOf } from '../../../../contract/platform/forms.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';
import { findings } from '../compiler/findings.ts';

export type ValueType = 'number' | 'text' | 'yes/no' | 'date' | 'duration' | 'nothing';
type Syntax = ReturnType<typeof parseExpression>['topNode'];

/** A part of an expression. */
interface Part {
  feel: string;
  /** A bare word has none, until it is compared with a field. */
  type?: ValueType;
  field?: FormField;
  /** Of a value that is written out. */
  literal?: string;
  shown: string;
}

const MOST_SIDE_CHARS = 2000;
/** The types that each takes, of which the last may repeat, and then the type that it gives. None of them can run for long. */
const FUNCTIONS = new Map<string, ValueType[]>([
  ['not', ['yes/no', 'yes/no']],
  ['today', ['date']],
  ['string length', ['text', 'number']],
  ['substring', ['text', 'number', 'text']],
  ...['contains', 'starts with', 'ends with'].map((name): [string, ValueType[]] => [name, ['text', 'yes/no']]),
  ...['odd', 'even'].map((name): [string, ValueType[]] => [name, ['number', 'yes/no']]),
  ...['abs', 'floor', 'ceiling', 'decimal', 'modulo', 'sqrt', 'min', 'max', 'sum', 'mean'].map(
    (name): [string, ValueType[]] => [name, ['number', 'number']],
  ),
]);
const ARITHMETIC: Record<string, ValueType> = {
  'date + duration': 'date',
  'date - duration': 'date',
  'date - date': 'duration',
  'text + text': 'text',
};

export function typeOfField({ type, choices }: FormField): ValueType {
  if (type === 'number' || type === 'date' || type === 'yes/no') return type;
  return choices?.every((choice) => /^(0|-?[1-9]\d*)$/.test(choice)) ? 'number' : 'text';
}

function childrenOf(node: Syntax): Syntax[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** A written value, as one of the type that it is compared with. */
function literalAs(type: ValueType, { literal = '', shown }: Part, other: string): string {
  if (type === 'text') return JSON.stringify(comparable(literal));
  if (type === 'date') {
    const day = readDay(literal);
    if (!day) throw findings.unclearDate({ text: literal });
    return `date("${day}")`;
  }
  if (type === 'duration' && /^P[\dYMWD]+$/.test(literal) && readDuration(literal)) return `duration("${literal}")`;
  const value =
    type === 'number' || type === 'yes/no' ? valueOf({ name: '', type, isOptional: false }, literal) : undefined;
  if (value === undefined) throw findings.unlikeValues({ first: other, second: shown });
  return String(value);
}

/**
 * Checks the type of every part of an expression, and writes it anew so that FEEL computes what was meant. Left alone,
 * FEEL makes nothing of a comparison between unlike values, and the flow would silently not be taken.
 */
export class TypedExpression {
  readonly #code: string;
  readonly #fields: FormField[];
  /** Those that it names, by their places. */
  readonly used = new Set<number>();
  readonly feel: string;

  constructor(code: string, fields: FormField[], type: ValueType) {
    [this.#code, this.#fields] = [code, fields];
    const tree = parseExpression(code, {}, undefined);
    tree.iterate({
      enter(node) {
        if (node.type.isError) throw findings.notUnderstood();
      },
    });
    const [only, second] = childrenOf(tree.topNode);
    if (!only || second) throw findings.notUnderstood();
    this.feel = this.#typed(this.#read(only), type);
  }

  #textOf(node: Syntax): string {
    return this.#code.slice(node.from, node.to);
  }

  #known(part: Part): ValueType {
    if (!part.type) throw findings.unknownField({ name: part.shown });
    return part.type;
  }

  #typed(part: Part, type: ValueType): string {
    if (this.#known(part) !== type) throw findings.notUnderstood();
    return part.feel;
  }

  #read(node: Syntax): Part {
    const [text, children] = [this.#textOf(node), childrenOf(node)];
    const shown = text.replace(/\b_(\d+)/g, (whole, place: string) => this.#fields[Number(place)]?.name ?? whole);
    const [first, second, third, fourth, , sixth] = children as [Syntax, Syntax, Syntax, Syntax, Syntax, Syntax];
    switch (node.name) {
      case 'NumericLiteral':
        // In much of the world "1.500" is fifteen hundred.
        if (/^-?[1-9]\d{0,2}\.\d\d0$/.test(text)) throw findings.notUnderstood();
        return { feel: text, type: 'number', literal: text, shown };
      case 'BooleanLiteral':
        return { feel: text, type: 'yes/no', literal: text, shown };
      case 'null':
        return { feel: text, type: 'nothing', shown };
      case 'StringLiteral': {
        const literal = JSON.parse(text) as string;
        return { feel: JSON.stringify(comparable(literal)), type: 'text', literal, shown };
      }
      case 'VariableName': {
        const place = Number(/^_(\d+)$/.exec(text)?.[1]);
        const field = this.#fields[place];
        if (!field) return { feel: '', literal: shown, shown };
        this.used.add(place);
        const type = typeOfField(field);
        return { feel: type === 'date' ? `date(${text})` : text, type, field, shown };
      }
      case 'ParenthesizedExpression': {
        const inner = this.#read(second);
        return { ...inner, feel: `(${inner.feel})` };
      }
      case 'Conjunction':
      case 'Disjunction': {
        const [left, right] = [first, third].map((side) => this.#typed(this.#read(side), 'yes/no'));
        return { feel: `(${left}) ${second.name} (${right})`, type: 'yes/no', shown };
      }
      case 'IfExpression': {
        const [test, yes] = [this.#typed(this.#read(second), 'yes/no'), this.#read(fourth)];
        const type = this.#known(yes);
        return { feel: `(if ${test} then ${yes.feel} else ${this.#typed(this.#read(sixth), type)})`, type, shown };
      }
      case 'PathExpression':
        if (!/^(year|month|day|weekday)$/.test(this.#textOf(third))) throw findings.unknownField({ name: shown });
        return { feel: `(${this.#typed(this.#read(first), 'date')}).${this.#textOf(third)}`, type: 'number', shown };
      case 'Comparison':
        return { feel: this.#comparison(children), type: 'yes/no', shown };
      case 'ArithmeticExpression':
        return { ...this.#arithmetic(children), shown };
      case 'DateTimeLiteral':
      case 'FunctionInvocation':
        return { ...this.#call(first, third ? childrenOf(third).map((each) => this.#read(each)) : []), shown };
      default:
        throw findings.notUnderstood();
    }
  }

  #call(callee: Syntax, values: Part[]): Omit<Part, 'shown'> {
    const [name, [first]] = [this.#textOf(callee).toLowerCase(), values];
    if (first && values.length === 1) {
      if (name === 'date' || name === 'duration')
        return { feel: first.literal ? literalAs(name, first, name) : this.#typed(first, name), type: name };
      if (name === 'lower case' || name === 'upper case') return { feel: this.#typed(first, 'text'), type: 'text' };
    }
    const types = FUNCTIONS.get(name);
    if (!types) throw findings.notUnderstood();
    const typed = values.map((value, place) => this.#typed(value, types[Math.min(place, types.length - 2)] ?? 'text'));
    return { feel: `exact(${name}(${typed.join(', ')}))`, type: types.at(-1) };
  }

  #arithmetic([first, second, third]: Syntax[]): Omit<Part, 'shown'> {
    if (!third) return { feel: `(-${this.#typed(this.#read(second as Syntax), 'number')})`, type: 'number' };
    const [left, sign, right] = [this.#read(first as Syntax), this.#textOf(second as Syntax), this.#read(third)];
    // "1000-2000" is most likely meant as a range.
    if (sign === '-' && Number(left.literal) < Number(right.literal)) throw findings.notUnderstood();
    const types = [this.#known(left), this.#known(right)];
    const type = types.every((each) => each === 'number') ? 'number' : ARITHMETIC[types.join(` ${sign} `)];
    if (!type) throw findings.unlikeValues({ first: left.shown, second: right.shown });
    return { feel: `exact(${left.feel} ${sign} ${right.feel})`, type };
  }

  #comparison([first, operator, ...rest]: Syntax[]): string {
    const [before, sign] = [first as Syntax, this.#textOf(operator as Syntax)];
    // In "1 < Amount < 5" the second sign compares Amount, and not the result of the first.
    const isChained = before.name === 'Comparison';
    if (isChained && !/^(<=?){2}$|^(>=?){2}$/.test(this.#textOf(childrenOf(before)[1] as Syntax) + sign))
      throw findings.notUnderstood();
    const left = this.#read(isChained ? (before.lastChild as Syntax) : before);
    if (sign === 'in') return this.#among(left, rest);
    const [right, , upper] = rest as [Syntax, Syntax, Syntax];
    if (sign === 'between') {
      const [least, most] = [this.#read(right), this.#read(upper)];
      if (Number(least.literal) > Number(most.literal)) throw findings.notUnderstood();
      return `${this.#compare(left, '>=', least)} and ${this.#compare(left, '<=', most)}`;
    }
    const own = this.#compare(left, sign, this.#read(right));
    return isChained ? `${this.#read(before).feel} and ${own}` : own;
  }

  #among(left: Part, nodes: Syntax[]): string {
    const tests = nodes.filter(({ name }) => !/^[()[\]]$/.test(name));
    // "(1,500, 2,500)" may be two numbers or four.
    const list = this.#code.slice(tests[0]?.from, tests.at(-1)?.to);
    if (left.type === 'number' && /\d,\d{3}\b/.test(list) && /, |,0/.test(list)) throw findings.notUnderstood();
    const anyOf = tests.map((test) => {
      const children = childrenOf(test);
      const [first, second, , fourth, fifth] = children as [Syntax, Syntax, Syntax, Syntax, Syntax];
      if (first?.name === 'CompareOp') return this.#compare(left, this.#textOf(first), this.#read(second));
      if (/UnaryTests?$|^List$/.test(test.name)) return this.#among(left, children);
      if (test.name !== 'Interval') return this.#compare(left, '=', this.#read(test));
      const [from, to] = [first.name === '[' ? '>=' : '>', fifth.name === ']' ? '<=' : '<'];
      return `${this.#compare(left, from, this.#read(second))} and ${this.#compare(left, to, this.#read(fourth))}`;
    });
    return `(${anyOf.join(' or ') || 'false'})`;
  }

  #compare(left: Part, sign: string, right: Part): string {
    // Each test of a list repeats the left side, so lists within lists would grow without bound.
    if (left.feel.length + right.feel.length > MOST_SIDE_CHARS) throw findings.notUnderstood();
    const [lead, other] = left.literal !== undefined && right.literal === undefined ? [right, left] : [left, right];
    const [type, isEquality] = [this.#known(lead), sign.endsWith('=') && !/[<>]/.test(sign)];
    const unlike = () => findings.unlikeValues({ first: left.shown, second: right.shown });
    if (!isEquality && (type === 'text' || type === 'yes/no' || other.type === 'nothing')) throw unlike();
    const { choices, name = '' } = lead.field ?? {};
    // A bare word may be a choice, yes or no. Beside anything else it is a field that no form has.
    if (!choices && type !== 'yes/no') this.#known(other);
    const { literal } = other;
    if (literal === undefined && other.type !== type && other.type !== 'nothing') throw unlike();
    if (isEquality && literal === '') return `(${lead.feel}) ${sign} null`;
    if (isEquality && literal && choices?.every((choice) => comparable(choice) !== comparable(literal)))
      throw findings.neverThatValue({ name, value: literal });
    const value = literal === undefined ? other.feel : literalAs(type, other, lead.shown);
    return lead === left ? `(${lead.feel}) ${sign} (${value})` : `(${value}) ${sign} (${lead.feel})`;
  }
}
