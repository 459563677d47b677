import type { Columns } from '../../../../contract/automation/log-reading.ts';
import type { TablePreview } from '../../../../contract/content/tables.ts';
import type { Language } from '../../../../contract/platform/languages.ts';
import { OpenQuestion } from '../../../content/tables/index.ts';
import { diskError } from '../../../platform/disk.ts';
import { UserError, codeOf, messageOf } from '../../../platform/errors.ts';
import type { Log } from '../log.ts';
import { problems } from '../problems.ts';
import { type LogFile, xmlOf } from './file.ts';
import { openTable, readTable } from './read-table.ts';
import { XesTable } from './read-xes.ts';
import { type FileColumns, logOfColumns } from './recorded.ts';
import { type Roles, rolesOf, withSuggestions } from './roles.ts';

/** A file of either format, once its columns are known. */
interface Opened {
  roles: Roles;
  /** What can be chosen for a role. */
  choices: string[];
  read(): FileColumns | Promise<FileColumns>;
  describe(): TablePreview;
}

async function opened(file: LogFile): Promise<Opened> {
  const xml = await xmlOf(file);
  if (xml) {
    const xes = await XesTable.open(file, xml);
    const { columns, notes, classifiers } = xes;
    const [roles, keys] = [xes.roles(), columns.filter(({ isUsed }) => isUsed).map(({ name }) => name)];
    const describe = () => ({ encoding: xml.encoding, sheets: [], columns, notes });
    return { roles, choices: [...keys, ...classifiers], read: () => xes.read(roles), describe };
  }
  const table = await openTable(file);
  const roles = rolesOf(table.columns, file.options);
  return {
    roles,
    choices: table.columns.filter(({ heading, examples }) => heading || examples.length > 0).map(({ name }) => name),
    read: () => readTable(table, roles, file.options),
    describe: () => table.describe(),
  };
}

async function logOf(file: LogFile, { roles, choices, read, describe }: Opened): Promise<Log> {
  const found = await read();
  const { columns, notes } = describe();
  const names = columns.filter(({ name, heading }) => heading || choices.includes(name)).map(({ name }) => name);
  const classifier = roles.activity && !names.includes(roles.activity) ? [roles.activity] : [];
  return logOfColumns(file, found, roles, [...classifier, ...names], notes);
}

function refusalOf(error: unknown, { name }: LogFile): UserError {
  if (error instanceof UserError) return error;
  const refusal = codeOf(error)?.startsWith('E') ? diskError(error, name) : undefined;
  return refusal instanceof UserError ? refusal : problems.unreadable({ name, reason: messageOf(error) });
}

export async function readLog(file: LogFile): Promise<Log> {
  try {
    return await logOf(file, await opened(file));
  } catch (error) {
    throw refusalOf(error, file);
  }
}

/** Reads the whole file, since a doubt may lie in its last row, and says how that went. */
export async function columnsOf(file: LogFile, language: Language): Promise<Columns> {
  let source: Opened | undefined;
  let stop: Pick<TablePreview, 'question' | 'fault'> = {};
  let log: Log | undefined;
  try {
    source = await opened(file);
    const suggested = withSuggestions(source.roles, source.describe().columns, file.options);
    const added = Object.entries(suggested).filter(([role, name]) => name !== source?.roles[role as keyof Roles]);
    if (added.length > 0)
      source = await opened({ ...file, options: { ...file.options, ...Object.fromEntries(added) } });
    log = await logOf(file, source);
  } catch (error) {
    const refusal = refusalOf(error, file);
    stop = refusal instanceof OpenQuestion ? { question: refusal.question } : { fault: refusal.inLanguage(language) };
  }
  // Only the values may have shown these two.
  const found = log?.reading?.columns.filter(({ use }) => use === 'lifecycle' || use === 'start') ?? [];
  const roles = Object.entries({ ...source?.roles, ...Object.fromEntries(found.map(({ use, name }) => [use, name])) });
  return {
    names: source?.choices ?? [],
    chosen: { ...file.options, ...Object.fromEntries(roles.filter(([, name]) => name)) },
    given: file.options,
    preview: { sheets: [], columns: [], notes: [], ...source?.describe(), ...stop },
    reading: log?.reading,
  };
}
