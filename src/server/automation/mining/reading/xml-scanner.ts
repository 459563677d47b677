import { ByteWindow, Dictionary, viewOf } from '../../../content/tables/index.ts';
import { BrokenXml, type TagParts, XmlSyntax } from './xml-syntax.ts';

const [NEWLINE, DOUBLE_QUOTE, SINGLE_QUOTE, LESS, GREATER] = [10, 34, 39, 60, 62];
/** By byte, 1 if it stands for itself in any attribute. */
const PLAIN = Uint8Array.from({ length: 256 }, (_, byte) => Number(byte >= 32 && !Buffer.from(`"'&<`).includes(byte)));
const [KEPT_SHAPES, KEPT_FOLLOWERS, KEPT_ESCAPED] = [10_000, 32, 10_000];
const LONGEST_MARKUP = 16 * 1024 * 1024;
const DEEPEST = 1000;
const SKIPPED = [
  { opening: '<!--', closing: '-->', form: /^(?!.*-(-|$))/s },
  { opening: '<![CDATA[', closing: ']]>', form: /^/ },
  { opening: '<?', closing: '?>', form: /^[\p{L}_:][\p{L}\p{N}_:.-]*(\s|$)/u },
];
const DOCTYPE =
  /^<!DOCTYPE(?:[^"'[>]|"[^"]*"|'[^']*')*(?:\[(?:<!--(?:(?!-->).)*-->|<(?!!--)|[^"'\]<]|"[^"]*"|'[^']*')*\]\s*)?>/s;
/** The bytes end within the piece that is being read. */
const CUT = -1;

/** Some bytes to look for, four at a time. */
class Literal {
  readonly length: number;
  readonly #bytes: Buffer;
  readonly #words: Int32Array;

  constructor(text: string) {
    const bytes = Buffer.from(text);
    const count = bytes.length < 4 ? 0 : Math.ceil(bytes.length / 4);
    [this.length, this.#bytes] = [bytes.length, bytes];
    // The last word ends where the bytes end, and so may overlap the one before.
    this.#words = Int32Array.from({ length: count }, (_, word) =>
      bytes.readInt32LE(Math.min(word * 4, bytes.length - 4)),
    );
  }

  isAt(view: DataView, at: number): boolean {
    const words = this.#words;
    const last = words.length - 1;
    if (last < 0) {
      for (let place = 0; place < this.length; place++)
        if (view.getUint8(at + place) !== this.#bytes[place]) return false;
      return true;
    }
    if (view.getInt32(at + this.length - 4, true) !== words[last]) return false;
    for (let word = last - 1; word >= 0; word--) if (view.getInt32(at + word * 4, true) !== words[word]) return false;
    return true;
  }
}

/** A tag as it is spelt, with the space before it, and with a hole for its value. */
interface Shape<Meaning> {
  before: Literal;
  after: Literal;
  /** The byte that ends the value, or 0 if it has none. */
  quote: number;
  lines: number;
  kind: TagParts['kind'];
  name: string;
  meaning: Meaning;
  /** The shapes that have come next, the latest first. */
  followers: Shape<Meaning>[];
}

export interface Bytes {
  bytes: Buffer;
  view: DataView;
}

const withView = (bytes: Buffer): Bytes => ({ bytes, view: viewOf(bytes) });

export interface XmlListener<Meaning> {
  /** Asked once for each spelling of a tag. */
  meaningOf(name: string, attributes: Map<string, string>): Meaning;
  /** The bytes are those of its attribute "value". The root has a depth of 0. */
  open(meaning: Meaning, depth: number, line: number, source: Bytes, from: number, to: number): void;
  close(depth: number): void;
}

function linesIn(bytes: Buffer, from: number, to: number): number {
  let lines = 0;
  for (let at = from; at < to; at++) if (bytes[at] === NEWLINE) lines++;
  return lines;
}

/**
 * Reads XML in UTF-8 that keeps its data in attributes called "value", as XES does. Such a file repeats a few tags
 * millions of times, so each spelling is parsed once, and from then on only compared with the bytes.
 */
export class XmlScanner<Meaning> {
  line = 1;
  readonly #listener: XmlListener<Meaning>;
  readonly #syntax = new XmlSyntax();
  readonly #shapes = new Map<string, Shape<Meaning>>();
  readonly #openNames: string[] = [];
  #followers: Shape<Meaning>[] = [];
  #hasRoot = false;
  #escaped = new Dictionary();
  #unescaped: Bytes[] = [];
  readonly #window = new ByteWindow();
  #source = withView(Buffer.alloc(0));
  /** How much of it has been read. */
  #at = 0;

  constructor(listener: XmlListener<Meaning>) {
    this.#listener = listener;
  }

  write(piece: Uint8Array): void {
    this.#source = withView(this.#window.slide(this.#at, piece));
    const { bytes, view } = this.#source;
    let at = 0;
    for (let next = 0; next !== CUT; next = this.#readAnything(bytes, at)) at = this.#readKnownTags(bytes, view, next);
    this.#at = at;
    if (bytes.length - at > LONGEST_MARKUP) throw new BrokenXml('a tag or a comment does not end');
  }

  end(): void {
    const name = this.#openNames.at(-1);
    if (name) throw new BrokenXml(`the file ends before </${name}>`);
    if (!this.#hasRoot || /[^ \t\r\n]/.test(this.#source.bytes.toString('latin1', this.#at)))
      throw new BrokenXml('the file ends too soon');
  }

  #readKnownTags(bytes: Buffer, view: DataView, from: number): number {
    let at = from;
    for (let tried = 0; tried < this.#followers.length; tried++) {
      const followers = this.#followers;
      const shape = followers[tried] as Shape<Meaning>;
      const next = this.#readAs(shape, bytes, view, at);
      if (next === at) continue;
      followers[tried] = followers[0] as Shape<Meaning>;
      followers[0] = shape;
      at = next;
      tried = -1;
    }
    return at;
  }

  /** Returns where the tag ends, or `at` if it has another shape. */
  #readAs(shape: Shape<Meaning>, bytes: Buffer, view: DataView, at: number): number {
    const { before, after, quote } = shape;
    const from = at + before.length;
    const last = bytes.length - after.length;
    if (from > last || !before.isAt(view, at)) return at;
    let to = from;
    let isPlain = true;
    if (quote !== 0) {
      while (to < last && PLAIN[bytes[to] as number] === 1) to++;
      isPlain = bytes[to] === quote;
      while (to < last && bytes[to] !== quote && bytes[to] !== LESS) to++;
      if (!after.isAt(view, to)) return at;
    }
    this.line += shape.lines;
    if (isPlain) this.#take(shape, this.#source, from, to);
    else this.#takeEscaped(shape, bytes, from, to);
    return to + after.length;
  }

  #takeEscaped(shape: Shape<Meaning>, bytes: Buffer, from: number, to: number): void {
    if (this.#escaped.size > KEPT_ESCAPED) [this.#escaped, this.#unescaped] = [new Dictionary(), []];
    const code = this.#escaped.codeOf(this.#source.view, from, to);
    const value = (this.#unescaped[code] ??= withView(
      Buffer.from(this.#syntax.unescaped(bytes.toString('utf8', from, to))),
    ));
    this.#take(shape, value, 0, value.bytes.length);
    this.line += linesIn(bytes, from, to);
  }

  #take(shape: Shape<Meaning>, source: Bytes, from: number, to: number): void {
    const names = this.#openNames;
    this.#followers = shape.followers;
    if (shape.kind === 'close') {
      const name = names.pop();
      if (name !== shape.name)
        throw new BrokenXml(`</${shape.name}> does not close ${name ? `<${name}>` : 'anything'}`);
      return this.#listener.close(names.length);
    }
    if (names.length > DEEPEST) throw new BrokenXml('tags lie too deep within each other');
    if (names.length === 0) {
      if (this.#hasRoot) throw new BrokenXml(`<${shape.name}> comes after the end`);
      this.#hasRoot = true;
    }
    this.#listener.open(shape.meaning, names.length, this.line, source, from, to);
    if (shape.kind === 'open') names.push(shape.name);
    else this.#listener.close(names.length);
  }

  /** Reads the text, comment or tag that comes next, and returns where it ends. */
  #readAnything(bytes: Buffer, at: number): number {
    const start = bytes.indexOf(LESS, at);
    if (start < 0) return CUT;
    const text = bytes.toString('utf8', at, start);
    const isSpace = !/[^ \t\r\n]/.test(text);
    if (isSpace && !/[!?]/.test(bytes.toString('latin1', start + 1, start + 2)))
      return this.#readNewTag(bytes, at, start);
    const end = isSpace ? this.#endOfSkipped(bytes, start) : start;
    if (end === CUT) return CUT;
    this.line += linesIn(bytes, at, end);
    if (!isSpace && this.#openNames.length === 0) throw new BrokenXml('there is text outside the log');
    if (text.includes(']]>')) throw new BrokenXml(']]> ends nothing');
    // Text means nothing here, but must be well-formed.
    this.#syntax.unescaped(text);
    return end;
  }

  #endOfSkipped(bytes: Buffer, start: number): number {
    const head = bytes.toString('latin1', start, start + 9);
    const { opening = '', closing = '', form } = SKIPPED.find((each) => head.startsWith(each.opening)) ?? {};
    if (form) {
      const end = bytes.indexOf(closing, start + opening.length);
      if (end < 0) return CUT;
      if (!form.test(bytes.toString('utf8', start + opening.length, end)))
        throw new BrokenXml(`${opening} … ${closing} is not well-formed`);
      return end + closing.length;
    }
    if (head.length < 9) return CUT;
    if (head !== '<!DOCTYPE' || this.#hasRoot) throw new BrokenXml(`${head} is no well-formed tag`);
    const [doctype] = DOCTYPE.exec(bytes.toString('utf8', start, start + 65_536)) ?? [];
    if (doctype) this.#syntax.declare(doctype);
    return doctype ? start + Buffer.byteLength(doctype) : CUT;
  }

  #readNewTag(bytes: Buffer, at: number, start: number): number {
    let end = start + 1;
    for (let quote = 0; bytes[end] !== LESS && (quote !== 0 || bytes[end] !== GREATER); end++) {
      const byte = bytes[end];
      if (byte === undefined) return CUT;
      if (byte === quote) quote = 0;
      else if (quote === 0 && (byte === DOUBLE_QUOTE || byte === SINGLE_QUOTE)) quote = byte;
    }
    end++;
    const [line, followers] = [this.line, this.#followers];
    this.line += linesIn(bytes, at, start);
    const shape = this.#shapeOf(bytes.toString('utf8', at, end));
    if (followers.unshift(shape) > KEPT_FOLLOWERS) followers.pop();
    this.line = line + shape.lines;
    this.#takeEscaped(shape, bytes, at + shape.before.length, end - shape.after.length);
    return end;
  }

  #shapeOf(tag: string): Shape<Meaning> {
    const { kind, name, attributes, value: [from, to] = [tag.length, tag.length] } = this.#syntax.partsOf(tag);
    const spelling = tag.slice(0, from) + tag.slice(to);
    const shape = this.#shapes.get(spelling) ?? {
      before: new Literal(tag.slice(0, from)),
      after: new Literal(tag.slice(to)),
      quote: tag.codePointAt(to) ?? 0,
      lines: spelling.split('\n').length - 1,
      kind,
      name,
      meaning: this.#listener.meaningOf(name, attributes),
      followers: [],
    };
    if (this.#shapes.size < KEPT_SHAPES) this.#shapes.set(spelling, shape);
    return shape;
  }
}
