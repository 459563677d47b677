/** What is wrong with a piece of XML. The scanner knows the line. */
export class BrokenXml extends Error {}

const NAME = String.raw`[\p{L}_:][\p{L}\p{N}\p{M}_:.\u00b7-]*`;
const GAP = '[ \\t\\r\\n]';
const TAG_START = new RegExp(`^${GAP}*<(/?)(${NAME})`, 'u');
const ATTRIBUTE = new RegExp(`${GAP}+(${NAME})${GAP}*=${GAP}*(?:"([^"<]*)"|'([^'<]*)')`, 'uy');
const TAG_END = new RegExp(`^${GAP}*(/?)>$`);
const ENTITY = new RegExp(`<!ENTITY${GAP}+(${NAME})${GAP}+(?:"([^"<]*)"|'([^'<]*)')`, 'gu');
// oxlint-disable-next-line no-control-regex -- those that XML forbids
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/u;
/** So that entities made of entities cannot fill the memory. */
const ENTITY_LETTERS = 200;

export interface TagParts {
  kind: 'open' | 'empty' | 'close';
  name: string;
  attributes: Map<string, string>;
  /** Where the text of the attribute "value" lies, which `attributes` leaves out. */
  value?: [from: number, to: number];
}

/** The slow and thorough part of reading XML: whole tags and references, as strings. */
export class XmlSyntax {
  readonly #entities = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

  /** Only entities that are spelt out in the file count. Nothing is ever fetched. */
  declare(doctype: string): void {
    for (const [, name = '', double, single = ''] of doctype.replace(/<!--.*?-->/gs, '').matchAll(ENTITY)) {
      const text = this.unescaped(double ?? single);
      if (text.length > ENTITY_LETTERS) throw new BrokenXml(`&${name.slice(0, 40)}; is too long`);
      if (!this.#entities.has(name)) this.#entities.set(name, text);
    }
  }

  unescaped(raw: string): string {
    const text = raw.replace(/\r\n|[\t\r\n]/g, ' ').replace(/&([^&;\s]*);|&/g, (whole, name = '') => {
      const [, hex, decimal] = /^#(?:x([\da-fA-F]+)|(\d+))$/.exec(name) ?? [];
      const point = hex ? Number.parseInt(hex, 16) : Number(decimal);
      const meant = point <= 0x10ffff ? String.fromCodePoint(point) : this.#entities.get(name);
      if (meant === undefined || FORBIDDEN.test(meant))
        throw new BrokenXml(`"${whole.slice(0, 40)}" stands for no character`);
      return meant;
    });
    if (FORBIDDEN.test(text)) throw new BrokenXml('there is a control character');
    return text;
  }

  /** The text is one tag, and any space before it. */
  partsOf(text: string): TagParts {
    const broken = () => new BrokenXml(`${text.trim().slice(0, 80)} is no well-formed tag`);
    const [start, slash, name = ''] = TAG_START.exec(text) ?? [];
    if (!start) throw broken();
    const parts: TagParts = { kind: slash ? 'close' : 'open', name, attributes: new Map() };
    let end = (ATTRIBUTE.lastIndex = start.length);
    for (let found = ATTRIBUTE.exec(text); found; found = ATTRIBUTE.exec(text)) {
      const [, key = '', double, single = ''] = found;
      end = ATTRIBUTE.lastIndex;
      if (key === 'value' ? parts.value : parts.attributes.has(key)) throw broken();
      if (key === 'value') parts.value = [end - 1 - (double ?? single).length, end - 1];
      else parts.attributes.set(key, this.unescaped(double ?? single));
    }
    const [ending, isEmpty] = TAG_END.exec(text.slice(end)) ?? [];
    if (!ending || (slash && (isEmpty || end > start.length))) throw broken();
    return isEmpty ? { ...parts, kind: 'empty' } : parts;
  }
}
