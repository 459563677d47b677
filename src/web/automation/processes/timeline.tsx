import { Link } from '@tanstack/react-router';
import type { RunDetail } from '../../../contract/automation/runs.ts';
import { UNCAUGHT } from '../../../contract/automation/task.ts';
import { formOf, labelOfVisit, nameOfStep } from '../../../contract/automation/visit-labels.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import type { FormValue } from '../../../contract/platform/forms.ts';
import { dateAndTime, duration } from '../../i18n/format.ts';
import { t as words } from '../../i18n/instance.ts';
import { t } from '../../i18n/processes.ts';
import { useHasTeam } from '../../platform/server.ts';
import { cn } from '../../ui/cn.ts';
import { FormFacts } from '../../ui/form-facts.tsx';
import { Rows } from '../../ui/page.tsx';
import { useNameOf } from '../../ui/people.ts';
import { StatusIcon } from '../runs/index.ts';
import { type StepVisit, stepVisitsOf, waitsAside } from './marks.ts';

/** What kind of event it is, if it is one. */
export const kindOf = ({ flow }: Step) =>
  flow?.node.kind === 'timer' ? words.timer : flow && 'type' in flow.node ? words[flow.node.type] : undefined;

export const titleOf = (step: Step) =>
  nameOfStep(step) || kindOf(step) || (step.flow?.node.kind === 'gateway' ? words.decision : words.step);

/** What only routes the work is left out, unless it needs or needed a person. */
function isShown(entry: StepVisit): boolean {
  const { step, visit } = entry;
  if (visit.status === 'failed' || visit.status === 'waiting') return true;
  if (visit.purpose || /^(event|gateway)$/.test(step.flow?.node.kind ?? ''))
    return !!visit.person && !!(visit.output || visit.values);
  return !waitsAside(entry) && (step.flow?.start !== 'one' || !!visit.awaits);
}

/** An event on a step's edge is listed when it came, and not when the wait for it began. */
const timeOf = ({ step: { flow }, visit }: StepVisit) =>
  ((flow?.attachedTo || flow?.start === 'one') && visit.endedAt) || visit.startedAt;

/** Each field's latest value. One that several steps or rounds have answered is shown for each of them. */
export function answersOf(run: RunDetail): [string, FormValue][] {
  const fields = new Map<string, Map<string, FormValue | undefined>>();
  for (const { step, visit } of stepVisitsOf(run)) {
    if (visit.status !== 'complete' || visit.purpose || !visit.values) continue;
    for (const { name } of formOf(step))
      fields.set(name, (fields.get(name) ?? new Map()).set(labelOfVisit(step, visit), visit.values[name]));
  }
  const { values = {} } = run.process ?? {};
  return [...new Set([...Object.keys(values), ...fields.keys()])].flatMap((name) => {
    const given = [...(fields.get(name) ?? [['', values[name]] as const])];
    return given.flatMap(([by, value]): [string, FormValue][] =>
      value === undefined ? [] : [[given.length > 1 ? `${by} · ${name}` : name, value]],
    );
  });
}

export function Timeline({ run }: { run: RunDetail }) {
  const shown = stepVisitsOf(run)
    .filter(isShown)
    .toSorted((a, b) => timeOf(a) - timeOf(b));
  return (
    <Rows>
      {shown.map((entry) => (
        <Entry key={entry.visit.key} runId={run.id} {...entry} />
      ))}
    </Rows>
  );
}

const isTimed = ({ step, visit }: StepVisit) => step.flow?.node.kind === 'timer' && (visit.awaits ?? 'time') === 'time';

/** What it is, who did it, when and for how long. */
function Notes(entry: StepVisit) {
  const { step, visit } = entry;
  const { status, startedAt, endedAt, output, agent, person } = visit;
  const { node, role } = step.flow ?? {};
  const [hasTeam, nameOfPerson, time] = [useHasTeam(), useNameOf(), timeOf(entry)];
  const who = agent
    ? [agent]
    : [hasTeam && person && nameOfPerson(person), node && 'role' in node ? node.role : person && role];
  const notes = [
    status === 'cancelled' && words.interrupted,
    visit.purpose ? words.decision : kindOf(step) !== titleOf(step) && kindOf(step),
    ...who,
    isTimed(entry) && !endedAt && output ? t.until({ time: dateAndTime(Date.parse(output)) }) : dateAndTime(time),
    endedAt && time === startedAt && node?.kind !== 'throw' && duration(endedAt - startedAt),
  ];
  return <span className="text-xs text-muted">{notes.filter(Boolean).join(' · ')}</span>;
}

function Entry({ step, visit, runId }: StepVisit & { runId: string }) {
  const { status, output, error, sessionId, round, values = {} } = visit;
  const count = round?.of
    ? [`${round.number}/${round.of}`, round.item]
    : [round && words.round({ number: round.number })];
  const facts = Object.entries(values);
  return (
    <li className="flex gap-3 px-3 py-2.5">
      <StatusIcon
        status={visit.approval === 'refused' ? 'rejected' : visit.verdict === UNCAUGHT ? 'stopped' : status}
        className="mt-0.5"
      />
      <div className="flex min-w-0 flex-1 flex-col gap-1 text-[13px]">
        <p className="flex flex-wrap items-baseline justify-between gap-x-3">
          <span className={cn('font-medium wrap-anywhere', status === 'cancelled' && 'text-muted')}>
            {visit.purpose === 'start' ? t.start : titleOf(step)}
            {round && <span className="font-normal text-muted"> {count.filter(Boolean).join(' · ')}</span>}
          </span>
          <Notes step={step} visit={visit} />
        </p>
        {!isTimed({ step, visit }) && output && (
          <p className="line-clamp-6 wrap-anywhere whitespace-pre-wrap">{output}</p>
        )}
        {facts.length > 0 && <FormFacts facts={facts} runId={runId} />}
        {error && status !== 'complete' && <p className="wrap-anywhere text-danger">{error}</p>}
        {sessionId && (
          <Link to="/session/$sessionId" params={{ sessionId }} className="w-fit text-xs text-accent hover:underline">
            {t.conversation}
          </Link>
        )}
      </div>
    </li>
  );
}
