import { YEAR_FIRST } from '../../../contract/automation/timers.ts';

const QUOTED = /"((?:[^"\\]|\\.)*)"|[“„]([^“”]*)[”“]|(?<![\p{L}\p{N}])['‘]([^'’]*)['’]|「([^」]*)」/u;
const GROUPED = String.raw`\d{1,3}(?:,\d{3})+(?!\d)`;

/** What other engines and people write, and what FEEL has for it. */
const SPELLINGS: [RegExp, string | ((found: string) => string)][] = [
  [/\b(and|or|not|in|between|if|then|else|true|false|null)\b/gi, (word) => word.toLowerCase()],
  [/!==?|<>|≠|\bne\b|\bis not\b/g, '!='],
  [/≥|≧|=>|\bge\b/g, '>='],
  [/≤|≦|=<|\ble\b/g, '<='],
  [/===?|\beq\b|\bis\b(?! defined)/g, '='],
  [/\bgt\b/g, '>'],
  [/\blt\b/g, '<'],
  [/&&|그리고|かつ|并且/g, ' and '],
  [/\|\||또는|または|或者/g, ' or '],
  [/!\s*(?=\()/g, 'not'],
  [/!\s*([\p{L}_][\p{L}\p{N}_]*)/gu, 'not($1)'],
  [/\bnot\s+(_\d+)(?=\s*(?:\)|and\b|or\b|$))/g, 'not($1)'],
  [new RegExp(YEAR_FIRST, 'g'), '"$&"'],
  // Only beside a comparison, since in a list a comma parts two numbers.
  [
    new RegExp(String.raw`(?<=(?:[<>=]|\bbetween|\band)\s*-?)${GROUPED}|(?<![\d,])${GROUPED}(?=\s*[<>=])`, 'g'),
    (number) => number.replaceAll(',', ''),
  ],
];

/** Without the marks by which other engines know an expression. */
export function unwrapped(expression: string): string {
  const given = expression.normalize().trim();
  return (/^[$#]\{([^{}]*)}$/.exec(given)?.[1] ?? given.replace(/^=|^return\b|;$/g, '')).trim();
}

/** The expression in FEEL's words. FEEL's names cannot hold all that a field's can, so each goes by its place in `names`. */
export function inFeelWords(expression: string, names: string[]): string {
  const code = unwrapped(expression).replace(/(?:\w+[:.])?get(?:DataObject|Variable)\(["']([^"']*)["']\)/g, '$1');
  const lowered = code.toLowerCase();
  const used = names.filter((name) => lowered.includes(name.toLowerCase())).toSorted((a, b) => b.length - a.length);
  const anyName = used.map(RegExp.escape).join('|') || '(?!)';
  const texts: string[] = [];
  const plain = code.replace(
    new RegExp(String.raw`${QUOTED.source}|(?<![\p{L}\p{N}_])(${anyName})(?![\p{L}\p{N}_(])`, 'giu'),
    (_, escaped?: string, curled?: string, single?: string, cornered?: string, name?: string) => {
      if (name) {
        const alike = used.filter((each) => each.toLowerCase() === name.toLowerCase());
        const meant = alike.length === 1 ? alike[0] : alike.find((each) => each === name);
        return meant ? `_${names.indexOf(meant)}` : name;
      }
      return `"#${texts.push(escaped?.replace(/\\(["\\])/g, '$1') ?? curled ?? single ?? cornered ?? '') - 1}"`;
    },
  );
  return SPELLINGS.reduce((text, [pattern, word]) => text.replace(pattern, word as string), plain.normalize('NFKC'))
    .replace(/(_\d+)\s+not\s+in\s*([([][^()[\]]*[)\]])/g, 'not($1 in $2)')
    .replace(/"#(\d+)"/g, (_, place: string) => JSON.stringify(texts[Number(place)]));
}
