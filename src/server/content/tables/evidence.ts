import type { TableAnswers } from '../../../contract/content/tables.ts';
import { type Moment, type Order, momentOf } from './dates.ts';
import { type Amount, type DecimalMark, amountOf, plainDigits } from './numbers.ts';
import { truthOf } from './words.ts';

/** What the cells of a column show about its spelling. */
export class Evidence {
  /** Those that all of its dates allow. */
  orders: Order[] = ['ymd', 'dmy', 'mdy'];
  marks = new Set<DecimalMark>();
  /** A comma that is surely meant as in 1,200 = 1.2: before three decimals, or beside points that group. */
  hasSureComma = false;
  truths = new Set<boolean>();
  hasCircle = false;

  see(text: string): void {
    const truth = truthOf(text);
    if (typeof truth === 'boolean') this.truths.add(truth);
    if (truth === true && /[oＯｏ○◯〇●◎⭕]$/i.test(text)) this.hasCircle = true;
    if (text.length > 80 || !/\d\D|\D\d|[０-９]/.test(text)) return;
    const moment = momentOf(text);
    const allowed = this.orders.filter((order) => moment?.days[order] !== undefined);
    if (moment && !moment.isFixed && allowed.length > 0) this.orders = allowed;
    const amount = moment ? undefined : amountOf(text);
    if (!amount) return;
    const [point, comma] = [plainDigits(amount, 'point'), plainDigits(amount, 'comma')];
    if ((point === undefined) !== (comma === undefined)) this.marks.add(point ? 'point' : 'comma');
    if (!point && comma && /\.|,\d{3}/.test(amount.digits)) this.hasSureComma = true;
  }
}

/** All that can tell how a cell is meant. */
export interface Context {
  answers: TableAnswers;
  own: Evidence;
  /** Of every column, its own too. */
  all: Evidence[];
  delimiter?: string;
}

/** The orders in which a date may be meant. None, if it contradicts the rest. */
export function ordersFor({ days, isFixed }: Moment, { answers: { dates, years }, own, all }: Context): Order[] {
  if (isFixed) return ['ymd'];
  const hasShortYear = own.orders.includes('ymd');
  let orders = own.orders.filter((order) => days[order] !== undefined);
  if (years && hasShortYear) orders = orders.filter((order) => (order === 'ymd') === (years === 'first'));
  if (dates && !(years === 'first' && hasShortYear)) orders = orders.filter((order) => order === dates);
  const shown = new Set(all.flatMap((other) => (other.orders.length === 1 ? other.orders : [])));
  const shared = orders.filter((order) => shown.has(order));
  return shown.size === 1 && shared.length > 0 ? shared : orders;
}

/** The mark of a number that reads both ways, such as 1,200. */
export function markFor(amount: Amount, { answers, own, all, delimiter }: Context): DecimalMark | undefined {
  if (answers.decimal) return answers.decimal;
  const witnesses = own.marks.size > 0 ? [own] : all;
  const marks = new Set(witnesses.flatMap((each) => [...each.marks]));
  const [hasComma, unit] = [amount.digits.includes(','), amount.before + amount.after];
  if (marks.size > 1) return undefined;
  if (marks.has('point')) return 'point';
  // Beside 3,5 it is as likely that two people typed the column as that 1,200 means 1.2.
  if (marks.has('comma')) return !hasComma || witnesses.some((each) => each.hasSureComma) ? 'comma' : undefined;
  if (hasComma) return delimiter !== ';' || /[₩원¥円\\]/.test(unit) ? 'point' : undefined;
  return delimiter === ',' && !/€|EUR/.test(unit) ? 'point' : undefined;
}

/** An X is "no" beside an O, and a tick beside a "no". */
export function crossFor({ answers, own: { truths, hasCircle } }: Context): boolean | undefined {
  if (answers.cross) return answers.cross === 'yes';
  if (hasCircle) return false;
  return truths.size === 1 ? truths.has(false) : undefined;
}
