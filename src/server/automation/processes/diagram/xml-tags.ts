const PARTS =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:]]>|$)|<(\/?)(?:([^\s<>/:!?]+):)?([^\s<>/:!?]+)((?:\s(?:[^<>"']|"[^<"]*"|'[^<']*')*?)?)(\/?)>/g;
const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;

export interface Span {
  from: number;
  to: number;
}

export interface Tag extends Span {
  prefix?: string;
  name: string;
  kind: 'open' | 'close' | 'empty';
  attributes: Map<string, Span & { value: string; sign: Span }>;
  /** Attributes that are written once more, with the same value. */
  repeats: Span[];
}

export type Edit = Span & { text: string };

/** With their places, so that a few can be changed and every other byte of the file stays as it is. */
export function* tagsIn(xml: string): Generator<Tag> {
  for (const { 0: whole, 1: closes, 2: prefix, 3: name, 4: rest = '', 5: isEmpty, index } of xml.matchAll(PARTS)) {
    if (!name) continue;
    const start = index + whole.indexOf(rest);
    const attributes: Tag['attributes'] = new Map();
    const repeats: Span[] = [];
    for (const { 1: key = '', 2: double, 3: single, index: place, indices } of rest.matchAll(ATTRIBUTE)) {
      const [from = 0, to = 0] = indices?.[2] ?? indices?.[3] ?? [];
      const sign = { from: start + (indices?.[1]?.[1] ?? 0), to: start + from - 1 };
      const value = double ?? single ?? '';
      if (attributes.get(key)?.value === value) repeats.push({ from: start + place, to: start + to + 1 });
      else attributes.set(key, { value, sign, from: start + from, to: start + to });
    }
    const kind = closes ? 'close' : isEmpty ? 'empty' : 'open';
    yield { prefix, name, kind, attributes, repeats, from: index, to: index + whole.length };
  }
}

export function edited(xml: string, edits: Edit[]): string {
  let done = 0;
  const pieces = edits
    .toSorted((a, b) => a.from - b.from)
    .map(({ from, to, text }) => {
      const piece = xml.slice(done, from) + text;
      done = to;
      return piece;
    });
  return pieces.join('') + xml.slice(done);
}
