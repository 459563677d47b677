import { isAscii } from 'node:buffer';
import type { CsvEncoding } from '../../../contract/content/document-formats.ts';
import { problems } from './problems.ts';
import { OpenQuestion } from './question.ts';

const PIECE_BYTES = 64 * 1024;
/** The detector's names for what spreadsheets save, and ours. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp949: 'cp949',
  cp932: 'shift_jis',
  gb18030: 'gb18030',
  big5: 'big5',
  'windows-1252': 'windows-1252',
};
/** How many times higher than any other the detector must rate an encoding. A few letters can mislead it. */
const clearLead = (foreignBytes: number) => 1.2 + 24 / foreignBytes;
const REPLACEMENT = Buffer.from('\ufffd');

// Node's own decoder turns the rarer Korean syllables into other letters.
const iconv = async () => (await import('iconv-lite')).default;

type Bytes = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A text file in whichever encoding a spreadsheet saved it. */
export class EncodedText {
  /** Unknown as long as all that was read is ASCII. */
  encoding: string | undefined;
  readonly #name: string;
  readonly #bytes: Bytes;
  readonly #answer: CsvEncoding | undefined;

  constructor({ name, bytes }: { name: string; bytes: Bytes }, answer?: CsvEncoding) {
    this.#name = name;
    this.#bytes = bytes;
    this.#answer = answer;
  }

  async *pieces(): AsyncGenerator<string> {
    let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
    let offset = 0;
    for await (const bytes of this.#slices()) {
      if (!decoder && (!isAscii(bytes) || bytes.includes(0)))
        decoder = (await iconv()).getDecoder((this.encoding ??= await this.#detect(offset)));
      offset += bytes.length;
      yield decoder ? this.#checked(decoder.write(bytes), bytes) : bytes.toString('latin1');
    }
    yield this.#checked(decoder?.end() ?? '');
  }

  async whole(): Promise<string> {
    return (await Array.fromAsync(this.pieces())).join('');
  }

  async *#slices(): AsyncGenerator<Buffer> {
    for await (const { buffer, byteOffset, length } of this.#bytes())
      for (let at = 0; at < length; at += PIECE_BYTES)
        yield Buffer.from(buffer, byteOffset + at, Math.min(PIECE_BYTES, length - at));
  }

  #checked(text: string, bytes?: Buffer): string {
    if (text.includes('\0')) throw problems.notATable({ name: this.#name });
    if (text.includes('\ufffd') && !bytes?.includes(REPLACEMENT))
      throw problems.notInEncoding({ name: this.#name, encoding: this.encoding ?? '' });
    return text;
  }

  /** The cells from `start` on that are not ASCII, each once, since the others would only drown them. */
  async #sample(start: number): Promise<Buffer> {
    let [text, offset] = ['', 0];
    for await (const bytes of this.#slices()) {
      if (offset >= start) text += bytes.toString('latin1');
      if ((offset += bytes.length) >= start + 2 * PIECE_BYTES) break;
    }
    // UTF-16 cannot be cut into cells byte by byte.
    const cells = text.includes('\0') ? [text] : text.split(/[,;\t\r\n]/).filter((cell) => /\P{ASCII}/u.test(cell));
    const end = text.includes('\0') || text.length >= 2 * PIECE_BYTES ? '' : '\n';
    return Buffer.from([...new Set(cells)].join() + end, 'latin1');
  }

  async #detect(start: number): Promise<string> {
    const [sample, { detectAll }, { decode }] = [await this.#sample(start), await import('jschardet'), await iconv()];
    const rated = detectAll(sample, { detectEncodings: Object.keys(ENCODINGS), minimumThreshold: 0 }).flatMap(
      ({ encoding, confidence }) => {
        const value = ENCODINGS[encoding?.toLowerCase() ?? ''];
        return value ? { value, confidence } : [];
      },
    );
    const [best, second] = rated;
    if (best?.value.startsWith('utf')) return best.value;
    if (this.#answer) return this.#answer;
    if (!best) throw problems.notATable({ name: this.#name });
    const lead = clearLead(sample.filter((byte) => byte > 127).length);
    if (!second || best.confidence > second.confidence * lead) return best.value;
    const choices = rated.map(({ value }) => ({ value, gives: decode(sample, value).slice(0, 40).trim() }));
    throw new OpenQuestion(this.#name, { about: 'encoding', choices });
  }
}
