import { parseArgs } from 'node:util';
import { readConfig } from '../server/platform/config.ts';
import { UserError, codeOf, isDiskFull, messageOf } from '../server/platform/errors.ts';
import { VERSION } from '../server/platform/package.ts';

const HELP = `Madang ${VERSION}: one place to run, watch and direct AI agents.

Usage:
  madang                 Start the server and open it in a browser
  madang backup FILE     Write all data to one file, also while the server runs
  madang doc fill A V B  Make the document B from the form A and the values in the JSON file V
  madang doc review A B  Name what differs between the documents A and B
  madang doc score DIR   Measure how well the Office and HWP files in a folder survive an edit
  madang doctor          Say what is found, what is missing and how to get it
  madang harness check   Name each problem of a WORKFLOW.md, or of the file that follows
  madang live [on|off]   Show, add or remove the hooks that put terminal sessions in the office
  madang mine LOG        Find the process in an event log in CSV, xlsx or XES
  madang process check   Name what cannot be executed of the BPMN file that follows
  madang restore FILE    Fill an empty MADANG_HOME from a backup
  madang router eval     Score the assistant's router, on its own messages or the file that follows
  madang run FILE        Run a workflow, given as a file or by name, to its end
  madang search WORDS    Search all agents' history (put -- before a word that starts with -)
  madang worker          Take agent steps for a server that runs on Temporal

Options:
  --port NUMBER    Port to listen on (PORT, or 4000; 0 picks a free one)
  --host ADDRESS   Address to listen on (127.0.0.1)
  --no-open        Do not open a browser
  --json           Print JSON
  --yes            Change Claude Code's settings without asking (live)
  --request TEXT   What was asked for, so that a wanted deletion is no loss (doc review)
  --key FILE       The vault.key that opens the backup's secrets (restore)
  --models         Also ask your models (router eval)
  -h, --help       Print this
  -v, --version    Print the version

Options of run:
  --project DIR    The repository to work on (this folder)
  --prompt TEXT    The goal
  --check COMMAND  What checks run, in place of the project's own tests
  --budget TOKENS  Pause after this many

Options of worker:
  --server URL     The Madang to work for
  --label NAME     Also take the steps with this label (may be repeated)
  --capacity N     Agents at once (2)
  --name NAME      On the Workers page (this machine's name)

Options of mine:
  --case, --activity, --time, --start, --resource, --lifecycle NAME
                   The columns, where they are not recognised. "" means none
  --clock, --start-clock NAME
                   The time of day, where it stands apart from the date
  --sheet NAME     The sheet of a workbook
  --encoding NAME  Such as cp949, where it is unclear
  --years PLACE    first or last, for dates such as 26-01-05
  --dates ORDER    dmy or mdy, for dates such as 01/02/2026
  --keep ROWS      Rows that only look like totals, such as 7,12
  --since, --until DAY
                   Only the cases that were under way then
  --has, --lacks ACTIVITY
                   Only the cases with it, or without it
  --where TEST     Only those whose attribute passes, as in Region=EU or "Amount>=100"
  --filter JSON    Any filter, or the list of them in the address of an analysis
  --ending ACTIVITY
                   What ends a case. The others are open
  --model FILE     Compare the cases with this BPMN file
  --match ACTIVITY=TASK
                   Pair names that differ. With no task, the activity is left out
  --unrecorded TASK
                   A task that the log does not record
  --export FILE    Also write the events as .csv or .xes

Options of search:
  --project DIR    Only in this project
  --agent NAME     Only claude, codex, gemini, builtin or an added agent
  --since DATE     From this day, such as 2026-03-01
  --until DATE     Up to and including this day
  --limit NUMBER   At most this many hits (20)`;

const OPTIONS = {
  port: { type: 'string' },
  host: { type: 'string' },
  'no-open': { type: 'boolean', default: false },
  json: { type: 'boolean', default: false },
  yes: { type: 'boolean', default: false },
  models: { type: 'boolean', default: false },
  key: { type: 'string' },
  request: { type: 'string' },
  project: { type: 'string' },
  prompt: { type: 'string' },
  check: { type: 'string' },
  budget: { type: 'string' },
  agent: { type: 'string' },
  since: { type: 'string' },
  until: { type: 'string' },
  limit: { type: 'string' },
  server: { type: 'string' },
  label: { type: 'string', multiple: true },
  capacity: { type: 'string' },
  name: { type: 'string' },
  case: { type: 'string' },
  activity: { type: 'string' },
  time: { type: 'string' },
  start: { type: 'string' },
  clock: { type: 'string' },
  'start-clock': { type: 'string' },
  resource: { type: 'string' },
  lifecycle: { type: 'string' },
  sheet: { type: 'string' },
  encoding: { type: 'string' },
  dates: { type: 'string' },
  years: { type: 'string' },
  keep: { type: 'string' },
  export: { type: 'string' },
  has: { type: 'string', multiple: true },
  lacks: { type: 'string', multiple: true },
  where: { type: 'string', multiple: true },
  filter: { type: 'string', multiple: true },
  model: { type: 'string' },
  match: { type: 'string', multiple: true },
  unrecorded: { type: 'string', multiple: true },
  ending: { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

/** From a bundle of its own, which has its own `UserError` too. */
const loadMine = () => import(new URL('mine-command.js', import.meta.url).href) as Promise<typeof import('./mine.ts')>;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { json } = values;
  if (values.help) return console.log(HELP);
  if (values.version) return console.log(json ? JSON.stringify({ version: VERSION }) : VERSION);

  const config = readConfig(process.env, values);
  const command = positionals.join(' ');
  if (command === '') return (await import('./serve.ts')).serve(config, { json, open: !values['no-open'] });
  if (command === 'doctor') return (await import('./doctor.ts')).doctor(config, { json });
  if (command === 'worker') return (await import('./worker.ts')).worker(config, values);
  if (positionals[0] === 'backup' || positionals[0] === 'restore')
    return (await import('./backup.ts'))[positionals[0]](config, positionals.slice(1), values);
  if (command.startsWith('doc fill')) return (await import('./doc-fill.ts')).fill(positionals.slice(2), values);
  if (command.startsWith('doc score')) return (await import('./doc-score.ts')).score(positionals.slice(2), values);
  if (positionals[0] === 'doc') return (await import('./doc.ts')).doc(positionals.slice(1), values);
  if (positionals[0] === 'harness') return (await import('./harness.ts')).harness(positionals.slice(1), values);
  if (positionals[0] === 'live') return (await import('./live.ts')).live(config, positionals.slice(1), values);
  if (positionals[0] === 'mine') return (await loadMine()).mine(positionals.slice(1), values);
  if (positionals[0] === 'process') return (await import('./process.ts')).processCommand(positionals.slice(1), values);
  if (positionals[0] === 'router') return (await import('./router.ts')).router(config, positionals.slice(1), values);
  if (positionals[0] === 'run') return (await import('./run.ts')).run(config, positionals.slice(1), values);
  if (positionals[0] === 'search') return (await import('./search.ts')).search(config, positionals.slice(1), values);
  throw new UserError(400, `There is no command "${command}". See madang --help.`);
}

main().catch((error: unknown) => {
  const expected = 'inLanguage' in Object(error) || isDiskFull(error) || codeOf(error)?.startsWith('ERR_PARSE_ARGS');
  if (process.argv.includes('--json')) console.log(JSON.stringify({ error: messageOf(error) }));
  else console.error(expected ? messageOf(error) : error);
  process.exit(1);
});
