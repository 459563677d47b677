import { createReadStream } from 'node:fs';
import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import type { LogOptions } from '../../../contract/automation/mining.ts';
import { Times } from '../../content/tables/index.ts';
import { diskError } from '../../platform/disk.ts';
import { UserError, codeOf, messageOf } from '../../platform/errors.ts';
import { assemble } from './assemble.ts';
import { textColumn } from './attributes.ts';
import { type Header, findHeader } from './columns.ts';
import type { Log } from './log.ts';
import { problems } from './problems.ts';

const PIECE_BYTES = 256 * 1024;

type Row = [caseId: string, activity: string, end: number, start: number, transition: string | undefined];

function logOfRows(rows: Row[]): Log {
  const texts = (place: 0 | 1 | 4) =>
    textColumn(
      '',
      rows.map((row) => row[place]),
    );
  const times = (place: 2 | 3) => Float64Array.from(rows, (row) => row[place]);
  const columns = { cases: texts(0), activities: texts(1), ends: times(2), starts: times(3), lifecycle: texts(4) };
  return assemble({ ...columns, eventAttributes: [], caseAttributes: [] }).log;
}

export interface LogFile {
  name: string;
  path: string;
  options: LogOptions;
}

/** Its text in pieces, with every line ending in "\n". */
async function* textOf({ name, path }: LogFile): AsyncGenerator<string> {
  const file = createReadStream(path, { highWaterMark: PIECE_BYTES });
  const decoder = new TextDecoder();
  let endedInReturn = false;
  for await (const bytes of /\.gz$/i.test(name)
    ? pipeline(file, createGunzip({ chunkSize: PIECE_BYTES }), () => {})
    : file) {
    const text: string = decoder.decode(bytes, { stream: true });
    if (/[\0\ufffd]/.test(text)) throw problems.notUtf8({ name });
    yield (endedInReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    endedInReturn = text.endsWith('\r');
  }
}

async function startOf(file: LogFile): Promise<string> {
  for await (const text of textOf(file)) return text;
  return '';
}

const isXes = (start: string) => /^\s*</.test(start);

export async function headerOf(file: LogFile): Promise<Header | undefined> {
  const start = await startOf(file);
  return isXes(start) ? undefined : findHeader(start, file.options);
}

function requireColumns({ names, places }: Header, options: LogOptions): void {
  const missing = (['case', 'activity', 'time', ...(options.start ? ['start' as const] : [])] as const).filter(
    (role) => places[role] === undefined,
  );
  if (missing.length > 0)
    throw problems.chooseColumns({
      flags: missing.map((role) => `--${role}`).join(', '),
      names: names.filter(Boolean).join(', ').slice(0, 500),
    });
}

/** Takes back the mark that keeps a spreadsheet from running a text. */
const textIn = (cell = '') => cell.trim().replace(/^'(?=[=+\-@])/, '');

function readCsv(file: LogFile, header: Header, times: Times): Promise<Log> {
  const { places, clock = -1, names } = header;
  const {
    case: ofCase = -1,
    activity: ofActivity = -1,
    time: ofTime = -1,
    start: ofStart = -1,
    transition = -1,
  } = places;
  const rows: Row[] = [];
  let line = 0;

  function take(cells: string[]) {
    if (line++ <= header.row) return;
    const [caseId, activity, time, start] = [
      textIn(cells[ofCase]),
      textIn(cells[ofActivity]),
      cells[ofTime]?.trim(),
      cells[ofStart]?.trim(),
    ];
    const isRemark = !time && !start && (!caseId || !activity) && cells.filter((cell) => cell.trim()).length <= 1;
    if (isRemark || time === names[ofTime]) return;
    const when = time ? `${time} ${cells[clock] ?? ''}` : start;
    if (!caseId || !activity || !when)
      throw problems.emptyCell({
        line: String(line),
        column: names[!caseId ? ofCase : !activity ? ofActivity : ofTime] ?? '',
      });
    rows.push([caseId, activity, ...times.readBoth(when, start, line), cells[transition]?.trim()]);
  }

  const text = Readable.from(textOf(file));
  return new Promise<Log>((resolve, reject) =>
    Papa.parse<string[]>(text, {
      delimiter: header.delimiter,
      newline: '\n',
      chunk({ data, errors }) {
        const broken = errors.find(
          ({ type, row = 0 }) => type === 'Quotes' && line + row > header.row && row < data.length,
        );
        if (broken)
          throw problems.unreadable({
            name: file.name,
            reason: `line ${line + (broken.row ?? 0) + 1}: ${broken.message}`,
          });
        data.forEach(take);
      },
      complete: () => resolve(logOfRows(rows)),
      error: reject,
    }),
  ).finally(() => text.destroy());
}

async function readXes(file: LogFile, times: Times): Promise<Log> {
  const [rows, parser] = [[] as Row[], new SaxesParser()];
  const open: string[] = [];
  let [traces, events] = [
    0,
    [] as { line: number; activity?: string; time?: string; start?: string; transition?: string }[],
  ];
  const FIELDS: Record<string, 'activity' | 'time' | 'start' | 'transition'> = {
    [file.options.activity ?? 'concept:name']: 'activity',
    [file.options.time ?? 'time:timestamp']: 'time',
    [file.options.start ?? 'start_timestamp']: 'start',
    'lifecycle:transition': 'transition',
  };
  const ids = new Set<string>();
  let caseId = '';

  parser.on('opentag', ({ name, attributes }) => {
    const [parent, { key = '', value = '' }] = [open.at(-1), attributes as Record<string, string>];
    const [event, field] = [events.at(-1), FIELDS[key]];
    open.push(name.slice(name.indexOf(':') + 1));
    if (parent === 'trace' && open.at(-1) === 'event') events.push({ line: parser.line });
    else if (parent === 'trace' && key === 'concept:name') caseId = value;
    else if (parent === 'event' && event && typeof field === 'string') event[field] = value;
  });
  parser.on('closetag', () => {
    if (open.pop() !== 'trace') return;
    // Each trace is a case, also one without a name of its own.
    const id = caseId && !ids.has(caseId) ? Buffer.from(caseId).toString() : `${caseId}#${traces}`;
    for (const { line, activity, time, start, transition } of events) {
      if (!activity || !time)
        throw problems.emptyCell({ line: String(line), column: activity ? 'time:timestamp' : 'concept:name' });
      rows.push([id, activity, ...times.readBoth(time, start, line), transition]);
    }
    ids.add(id);
    [caseId, events, traces] = ['', [], traces + 1];
  });
  let isFirst = true;
  for await (const text of textOf(file)) {
    parser.write(isFirst ? text.trimStart() : text);
    isFirst = false;
  }
  parser.close();
  return logOfRows(rows);
}

export async function readLog(file: LogFile): Promise<Log> {
  const { name, options } = file;
  try {
    const [header, times] = [await headerOf(file), new Times(options.dates)];
    if (header?.names.some(Boolean) === false) throw problems.noEvents({ name });
    if (header) requireColumns(header, options);
    const log = await (header ? readCsv(file, header, times) : readXes(file, times));
    if (times.doubt && !times.order)
      throw problems.chooseDates({ line: String(times.doubt.line), value: times.doubt.value });
    // Until then they were read day first.
    if (times.doubt && times.order === 'mdy') return await readLog({ ...file, options: { ...options, dates: 'mdy' } });
    if (times.backwards) throw problems.backwards({ line: String(times.backwards) });
    if (log.ends.length === 0) throw problems.noEvents({ name });
    return log;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw codeOf(error)?.startsWith('E')
      ? diskError(error, name)
      : problems.unreadable({ name, reason: messageOf(error) });
  }
}
