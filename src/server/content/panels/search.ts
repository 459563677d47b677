import type { FormValue } from '../../../contract/platform/forms.ts';
import { folded } from './values.ts';

/** Korean and Japanese texts may hold these ideographs under a second code. */
const TWINS = String.fromCharCode(...Array.from({ length: 0x200 }, (_, at) => 0xf900 + at)).normalize();
/** What is stored as it is typed, apart from the letter case of A to Z, which SQLite passes over. */
const PLAIN = new RegExp(`[[a-z0-9.@\\-가-힣ぁ-ヿ一-鿿]--[${TWINS}]]+`, 'gv');

export interface Search {
  /** A row that matches holds one text of each list. The database tests that many times faster than `matches`. */
  clues: string[][];
  matches(values: (FormValue | undefined)[]): boolean;
}

/** Every word must be in some value, in any letter case. Nothing if there is no word. */
export function searchFor(text: string): Search | undefined {
  const words = folded(text).split(/\s+/).filter(Boolean);
  if (words.length === 0) return undefined;
  return {
    clues: words.flatMap((word) => word.match(PLAIN) ?? []).map((part) => [...new Set([part, part.normalize('NFD')])]),
    matches(values) {
      let missing = words;
      return values.some((value = '') => {
        const own = folded(String(value));
        missing = missing.filter((word) => !own.includes(word));
        return missing.length === 0;
      });
    },
  };
}
