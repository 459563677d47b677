import { isAscii, isUtf8 } from 'node:buffer';
import { CSV_ENCODINGS } from '../../../contract/content/document-formats.ts';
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
  readonly #answer: string | undefined;

  constructor({ name, bytes }: { name: string; bytes: Bytes }, answer?: string) {
    this.#name = name;
    this.#bytes = bytes;
    this.#answer = answer;
  }

  /** In UTF-8. A piece is void once the next is asked for. */
  async *pieces(): AsyncGenerator<Buffer> {
    let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
    let offset = 0;
    for await (const bytes of this.#slices()) {
      const isReady = !bytes.includes(0) && (decoder ? this.encoding === 'utf-8' && isUtf8(bytes) : isAscii(bytes));
      if (!isReady) decoder ??= (await iconv()).getDecoder((this.encoding ??= await this.#detect(offset)));
      offset += bytes.length;
      yield decoder && !isReady ? this.#checked(decoder.write(Buffer.from(bytes)), bytes) : bytes;
    }
    yield this.#checked(decoder?.end() ?? '');
  }

  async whole(): Promise<string> {
    return (await Array.fromAsync(this.pieces(), String)).join('');
  }

  async *#slices(): AsyncGenerator<Buffer> {
    for await (const { buffer, byteOffset, length } of this.#bytes())
      for (let at = 0; at < length; at += PIECE_BYTES)
        yield Buffer.from(buffer, byteOffset + at, Math.min(PIECE_BYTES, length - at));
  }

  #checked(text: string, bytes?: Buffer): Buffer {
    if (text.includes('\0')) throw problems.notATable({ name: this.#name });
    if (text.includes('\ufffd') && !bytes?.includes(REPLACEMENT))
      throw problems.notInEncoding({ name: this.#name, encoding: this.encoding ?? '' });
    return Buffer.from(text);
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
    const sample = await this.#sample(start);
    const [{ detectAll }, { decode }] = [await import('jschardet'), await iconv()];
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
    const foreign = sample.filter((byte) => byte > 127).length;
    // Any bytes make Western letters, so that is also the detector's answer to what it does not know.
    const isUnlikely = best.value === 'windows-1252' && foreign > 5 && foreign > sample.length * 0.7;
    if (!isUnlikely && best.confidence > (second?.confidence ?? 0) * clearLead(foreign)) return best.value;
    const choices = [...new Set([...rated.map(({ value }) => value), ...CSV_ENCODINGS])]
      .map((value) => ({ value, gives: decode(sample, value).slice(0, 40).trim() }))
      .filter(({ gives }) => !gives.includes('\ufffd'));
    throw new OpenQuestion(this.#name, { about: 'encoding', choices });
  }
}
