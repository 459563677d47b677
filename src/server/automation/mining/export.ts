import Papa from 'papaparse';
import type { Log } from './log.ts';

const escaped = (text: string) =>
  text.replace(/[&<>"\t\n]/g, (char) => `&#${char.charCodeAt(0)};`).replace(/\p{Cc}/gu, '');
const iso = (time = Number.NaN) => new Date(time).toJSON() ?? '';

function* casesOf(log: Log, cases: Int32Array) {
  for (const number of cases) {
    const done = Array.from(log.activityOf.subarray(log.firsts[number], log.firsts[number + 1]), (activity, place) => {
      const event = (log.firsts[number] as number) + place;
      const id = log.activities[activity] ?? '';
      return {
        activity: (Object.hasOwn(log.steps, id) && log.steps[id]?.name) || id,
        start: iso(log.starts[event]),
        end: iso(log.ends[event]),
      };
    });
    yield { id: log.caseNames[number] ?? '', done };
  }
}

export function* asCsv(log: Log, cases: Int32Array): Generator<string> {
  yield '\ufeffcase,activity,start_timestamp,timestamp\r\n';
  for (const { id, done } of casesOf(log, cases))
    yield `${Papa.unparse(
      done.map(({ activity, start, end }) => [id, activity, start, end]),
      { escapeFormulae: /^[=+\-@\t\r]/ },
    )}\r\n`;
}

export function* asXes(log: Log, cases: Int32Array): Generator<string> {
  const extension = (name: string) =>
    `<extension name="${name}" prefix="${name.toLowerCase()}" uri="http://www.xes-standard.org/${name.toLowerCase()}.xesext"/>`;
  const named = (name: string) => `<string key="concept:name" value="${escaped(name)}"/>`;
  const dated = (key: string, time: string) => time && `<date key="${key}" value="${time}"/>`;
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<log xes.version="1.0" xmlns="http://www.xes-standard.org/">${extension('Concept')}${extension('Time')}\n`;
  for (const { id, done } of casesOf(log, cases)) {
    const events = done.map(
      ({ activity, start, end }) =>
        `<event>${named(activity)}${dated('start_timestamp', start)}${dated('time:timestamp', end)}</event>\n`,
    );
    yield `<trace>${named(id)}\n${events.join('')}</trace>\n`;
  }
  yield '</log>\n';
}
