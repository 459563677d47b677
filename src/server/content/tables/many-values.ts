import type { ColumnReader } from './column.ts';
import { viewOf } from './dictionary.ts';
import { TimeCollector } from './time-collector.ts';

type ReadOne = (text: string) => number | undefined;

/** Numbers whose signs and digits stand in the same places are read alike, so only the first of them is read in full. */
function numberReader(readOne: ReadOne): ReadOne {
  const divisors = new Map<string, number>();
  return (text) => {
    if (/^(0|-?[1-9]\d{0,14})$/.test(text)) return Number(text);
    const shape = text.replace(/(?<=[\d.,])\d|[1-9]/g, '9');
    const digits = Number(text.replace(/\D/g, ''));
    const divisor = divisors.get(shape);
    // Programs write 17 digits to name one binary number exactly.
    if (divisor !== undefined && digits >= 1e15 && String(Number(text)) === text) return Number(text);
    if (divisor !== undefined && digits < 1e15) return digits / divisor + 0;
    const value = readOne(text);
    const found = value && Math.sign(value) * 10 ** Math.round(Math.log10(digits / Math.abs(value)));
    const isPlain = found && !/\d[^\d.,' ]+\d|\P{ASCII}\P{ASCII}/u.test(text) && Math.abs(found) >= 1;
    if (isPlain && (digits < 1e15 ? digits / found === value : Number(text) === value)) divisors.set(shape, found);
    return value;
  };
}

function timesReader(readOne: ReadOne): ReadOne {
  const [collector, bytes] = [new TimeCollector(), Buffer.alloc(1024)];
  const cell = { bytes, view: viewOf(bytes), starts: [0], ends: [0] };
  return (text) => {
    cell.ends[0] = bytes.write(text);
    const known = collector.timeIn(cell, 0);
    const time = Number.isNaN(known) ? readOne(text) : known;
    if (Number.isNaN(known) && time !== undefined) collector.remember(time);
    return time;
  };
}

/** What `readAll` gives, but fast enough for a million different texts. */
export function readMany(reader: ColumnReader, texts: string[]): Float64Array | undefined {
  const read = (reader.kind === 'number' ? numberReader : timesReader)((text) => reader.readAll([text])?.[0]);
  const values = new Float64Array(texts.length);
  for (let place = 0; place < texts.length; place++) {
    const value = read(texts[place] as string);
    if (value === undefined) return undefined;
    values[place] = value;
  }
  return values;
}
