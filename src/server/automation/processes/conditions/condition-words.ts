import { YEAR_FIRST } from '../../../../contract/automation/timers.ts';
import type { FormField } from '../../../../contract/platform/forms.ts';

const QUOTED = /"((?:[^"\\]|\\.)*)"|[“„]([^“”]*)[”“]|(?<![\p{L}\p{N}])['‘]([^'’]*)['’]|「([^」]*)」/u;
const GROUPED = String.raw`\d{1,3}(?:,\d{3})+(?!\d)`;
const AMOUNT = String.raw`(?:${GROUPED}|\d+)(?:\.\d+)?`;
const ZEROS: Record<string, number> = { 천: 3, 千: 3, 만: 4, 万: 4, 억: 8, 億: 8, 亿: 8 };
/** Each sign in the words that stand before a value, and in those that follow it. The longer words come first. */
const SIGNS = [
  [
    '>=',
    'at least|(?:no|not) less than|(?:greater|more) than or equal to|on or after',
    '不少于|不小于|大于等于',
    '이상|以上',
  ],
  [
    '<=',
    'at most|up to|(?:no|not) more than|less than or equal to|on or before',
    '不超过|不大于|小于等于',
    '이하|以下',
  ],
  ['>', '(?:more|greater|higher|later) than|over|above|exceeds|after', '大于|超过', '초과|を?超える|超'],
  ['<', '(?:less|fewer|lower|earlier) than|under|below|before', '小于|少于', '미만|未満'],
];
/** What may follow the name of a field without a space. */
const ATTACHED = String.raw`[이가은는]\s|[がは]|${SIGNS.map(([, , chinese]) => chinese).join('|')}`;

type Spelling = [RegExp, string | ((...found: string[]) => string)];

/** Comparisons and amounts in everyday words. A field is "_" and its place by now. */
const EVERYDAY: Spelling[] = [
  [/(?<=_\d+)(?:[이가은는](?=\s)|[がは])/g, ' '],
  [new RegExp(String.raw`[$€£¥₩]\s?(${AMOUNT})`, 'g'), '$1'],
  [
    new RegExp(String.raw`(?<![\w.,#])(${AMOUNT}) ?([천千]?)([만万억億亿]?) ?[원円元]?(?<! )(?![\d만万억億亿])`, 'gu'),
    (whole, digits = '', ...units) => {
      const zeros = (ZEROS[units[0] ?? ''] ?? 0) + (ZEROS[units[1] ?? ''] ?? 0);
      return whole === digits ? whole : String(Number(`${digits.replaceAll(',', '')}e${zeros}`));
    },
  ],
  ...SIGNS.flatMap(([sign, english, chinese, following]): Spelling[] => [
    [new RegExp(String.raw`(?<=_\d+)(?:\s+(?:is\s+)?(?:${english})\b|\s*(?:${chinese}))`, 'gi'), ` ${sign} `],
    [new RegExp(String.raw`(_\d+)\s+(-?${AMOUNT})\s*(?:${following})`, 'g'), `$1 ${sign} $2`],
  ]),
  [/(?<=_\d+)\s+is\s+(?=between\b)/gi, ' '],
  [/(?<=_\d+)\s+(?:equals|is equal to)\b/gi, ' = '],
  [/(_\d+)\.equals\(("#\d+")\)/g, '($1 = $2)'],
  [/("#\d+")\.equals\((_\d+)\)/g, '($2 = $1)'],
  [/(?<=\bis(?: not)? )empty\b/gi, 'null'],
  [/(?:\bnot |!\s*)empty (_\d+)/g, '($1 != null)'],
  [/\bempty (_\d+)/g, '($1 = null)'],
  [/\btoday\b(?!\s*\()/gi, 'today()'],
];

/** What other engines and people write, and what FEEL has for it. */
const SPELLINGS: Spelling[] = [
  ...EVERYDAY,
  [/\b(and|or|not|is|in|between|if|then|else|true|false|null)\b/gi, (word = '') => word.toLowerCase()],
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
    (number = '') => number.replaceAll(',', ''),
  ],
];

/** Without the marks by which other engines know an expression. */
export function unwrapped(expression: string): string {
  const given = expression.normalize().trim();
  return (/^[$#]\{([^{}]*)}$/.exec(given)?.[1] ?? given.replace(/^=|^return\b|;$/g, '')).trim();
}

/** The expression in FEEL's words. FEEL's names cannot hold all that a field's can, so each goes by its place in `fields`. */
export function inFeelWords(expression: string, fields: FormField[]): string {
  const names = fields.map(({ name }) => name);
  const code = unwrapped(expression).replace(/(?:\w+[:.])?get(?:DataObject|Variable)\(["']([^"']*)["']\)/g, '$1');
  const lowered = code.toLowerCase();
  const isUsed = (words: string) => lowered.includes(words.toLowerCase());
  const used = names.filter(isUsed);
  // Left bare, a choice such as "Not sure" or "A-1" would be read as logic or a sum.
  const phrases = fields
    .flatMap(({ choices = [] }) => choices)
    .filter((each) => /\p{L}/u.test(each) && /[^\p{L}\p{N}]/u.test(each) && isUsed(each));
  const anyName =
    [...used, ...phrases]
      .toSorted((a, b) => b.length - a.length)
      .map(RegExp.escape)
      .join('|') || '(?!)';
  const texts: string[] = [];
  const plain = code.replace(
    new RegExp(String.raw`${QUOTED.source}|(?<![\p{L}\p{N}_])(${anyName})(?=${ATTACHED}|[^\p{L}\p{N}_(]|$)`, 'giu'),
    (_, escaped?: string, curled?: string, single?: string, cornered?: string, name?: string) => {
      const alike = used.filter((each) => each.toLowerCase() === name?.toLowerCase());
      if (name && alike.length > 0) {
        const meant = alike.length === 1 ? alike[0] : alike.find((each) => each === name);
        return meant ? `_${names.indexOf(meant)}` : name;
      }
      return `"#${texts.push(escaped?.replace(/\\(["\\])/g, '$1') ?? curled ?? single ?? cornered ?? name ?? '') - 1}"`;
    },
  );
  return SPELLINGS.reduce((text, [pattern, word]) => text.replace(pattern, word as string), plain.normalize('NFKC'))
    .replace(/(_\d+)\s+not\s+in\s*([([][^()[\]]*[)\]])/g, 'not($1 in $2)')
    .replace(/"#(\d+)"/g, (_, place: string) => JSON.stringify(texts[Number(place)]));
}
