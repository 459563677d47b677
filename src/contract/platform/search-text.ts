import { LIMITS } from './limits.ts';

export type Mark = [start: number, end: number];

const OTHER_WIDTHS = /[０-９Ａ-Ｚａ-ｚｦ-ﾟ]+/g;
const NOT_LATIN_1 = /[\u0100-\uffff]/;

/** One spelling for letters that look the same: composed, and of the usual width. */
export function usualForm(text: string): string {
  return NOT_LATIN_1.test(text) ? text.normalize().replace(OTHER_WIDTHS, (run) => run.normalize('NFKC')) : text;
}

/** Lower case that keeps each letter in its place, whatever stands beside it. */
export function foldCase(text: string): string {
  return text.replaceAll('İ', 'I').toLowerCase().replaceAll('ς', 'σ');
}

/** The same for texts that differ only in letter case, the width of letters or spacing. */
export const comparable = (text: string) => foldCase(usualForm(text)).replace(/\s+/g, ' ').trim();

/** What must all be found: each word, and each phrase in double quotes. No other character is special. */
export function termsOf(query: string): string[] {
  const text = foldCase(usualForm(query.trim().slice(0, LIMITS.searchChars).toWellFormed()));
  const parts = [...text.matchAll(/["“](\s*[^\s"“”][^"“”]*)["”](?!\S)|\S+/g)];
  return [...new Set(parts.map(([word, phrase]) => phrase?.trim().replace(/\s+/g, ' ') ?? word))];
}

/** The query that has these terms. */
export const queryOf = (terms: string[]) => terms.map((term) => (term.includes(' ') ? `"${term}"` : term)).join(' ');

/** Finds a term in folded text. A space in it stands for any white space. */
export function patternOf(term: string): RegExp {
  return new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s+'), 'g');
}

/** Where the terms stand in a text, in order, with those that touch or follow each other joined. */
export function marksIn(text: string, terms: string[]): Mark[] {
  const folded = foldCase(text);
  const found = terms.flatMap((term) =>
    Array.from(folded.matchAll(patternOf(term)), ({ index, 0: match }): Mark => [index, index + match.length]),
  );
  const marks: Mark[] = [];
  for (const mark of found.toSorted(([a], [b]) => a - b)) {
    const last = marks.at(-1);
    if (last && (mark[0] <= last[1] || text.slice(last[1], mark[0]) === ' ')) last[1] = Math.max(last[1], mark[1]);
    else marks.push(mark);
  }
  return marks;
}
