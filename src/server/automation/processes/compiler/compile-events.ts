import type { Catch, Flow, Throw } from '../../../../contract/automation/flow.ts';
import { lacksZone, readTimer } from '../../../../contract/automation/timers.ts';
import { type Node, bodyOf, eventDefinitionsOf, is, nameOf, typeOf } from '../diagram/bpmn.ts';
import { willRing } from '../running/timer-times.ts';
import { findings } from './findings.ts';
import { type Reading, excerpt } from './reading.ts';

const TYPES: Record<string, Catch['type'] | Throw['type'] | 'timer' | undefined> = {
  messageEventDefinition: 'message',
  signalEventDefinition: 'signal',
  errorEventDefinition: 'error',
  escalationEventDefinition: 'escalation',
  cancelEventDefinition: 'cancel',
  compensateEventDefinition: 'compensation',
  conditionalEventDefinition: 'condition',
  terminateEventDefinition: 'terminate',
  timerEventDefinition: 'timer',
};

/** The message, signal, error or escalation that an event or a task is about. */
export function subjectOf(node: Node): Node | undefined {
  const [{ messageRef, signalRef, errorRef, escalationRef } = node] = eventDefinitionsOf(node);
  return messageRef ?? signalRef ?? errorRef ?? escalationRef;
}

export function messageNameOf(node: Node): string | undefined {
  const subject = subjectOf(node);
  return subject ? (nameOf(subject) ?? subject.id) : nameOf(node);
}

const codeOf = (subject: Node | undefined) => (subject?.errorCode ?? subject?.escalationCode)?.trim() || undefined;
const errorNameOf = (node: Node) => subjectOf(node) && (codeOf(subjectOf(node)) ?? messageNameOf(node));

/** One without a code catches any error, unless the file throws one of its very name. */
function caughtNameOf({ graph }: Reading, node: Node): string | undefined {
  const name = errorNameOf(node);
  const isThrown = () => graph.nodes.some((each) => is(each, 'ThrowEvent') && errorNameOf(each) === name);
  return name && (codeOf(subjectOf(node)) || isThrown()) ? name : undefined;
}

function timerOf(reading: Reading, node: Node, { timeDuration, timeDate, timeCycle }: Node): Flow['node'] {
  const written = bodyOf(timeDuration) ?? bodyOf(timeDate) ?? bodyOf(timeCycle);
  const text = written ?? nameOf(node) ?? '';
  const timer = readTimer(text);
  if (!timer || !willRing(timer)) {
    reading.note(node, written ? findings.timerAsked({ text: excerpt(written) }) : findings.timerEmpty());
    return { kind: 'timer' };
  }
  if (!written) reading.note(node, findings.timerFromName());
  if (lacksZone(text, timer))
    reading.note(node, findings.timerZone({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone }));
  return { kind: 'timer', ...timer };
}

function catchOf(reading: Reading, node: Node): Flow['node'] {
  const [definition, second] = eventDefinitionsOf(node);
  const type = definition && TYPES[typeOf(definition)];
  if (second) reading.note(node, findings.severalTriggers());
  // Nothing says what it waits for, so a person says when that has happened.
  if (second || (!definition && (!is(node, 'StartEvent') || node.$parent?.triggeredByEvent)))
    return { kind: 'catch', type: 'message', name: nameOf(node) };
  if (!definition || !type || type === 'terminate') return { kind: 'event' };
  if (type === 'timer') return timerOf(reading, node, definition);
  if (type === 'condition') {
    const text = bodyOf(definition.condition);
    if (!text) reading.note(node, findings.conditionEmpty());
    return { kind: 'catch', type, name: text ?? nameOf(node), condition: text && reading.computed(node, text) };
  }
  if (type === 'message' || type === 'signal') return { kind: 'catch', type, name: messageNameOf(node) };
  return { kind: 'catch', type, name: caughtNameOf(reading, node) };
}

function throwOf(reading: Reading, node: Node): Flow['node'] {
  const [definition, second] = eventDefinitionsOf(node);
  const type = definition && TYPES[typeOf(definition)];
  if (second) reading.note(node, findings.severalResults());
  if (!type || type === 'timer' || type === 'condition') return { kind: 'event' };
  const name = type === 'message' || type === 'signal' ? messageNameOf(node) : errorNameOf(node);
  return { kind: 'throw', type, name, activity: definition.activityRef?.id };
}

export const eventOf = (reading: Reading, node: Node) => (is(node, 'CatchEvent') ? catchOf : throwOf)(reading, node);
