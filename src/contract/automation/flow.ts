import type { FormField } from '../platform/forms.ts';
import type { PersonSettings } from './person-steps.ts';

/** A sequence flow. A link is one too, and so is the association from a compensation event to its handler. */
export interface Arrow {
  id: string;
  step: string;
  label: string;
  /** Only one that can be computed. */
  condition?: string;
  isDefault?: boolean;
  /** Under `choosesSome`: a person says whether it is taken. */
  isAsked?: boolean;
}

/** What a loop goes by. Without `computed`, a person is asked, and reads `text` if there is one. */
export interface Rule {
  text?: string;
  computed?: string;
}

export type Loop =
  | { kind: 'while'; condition: Rule; isTestedFirst?: boolean; most?: number }
  | {
      kind: 'each';
      isSequential?: boolean;
      /** Computed, it is a whole number or a field's name. A text field gives one round for each item that it lists. */
      count: Rule;
      /** Ends the rounds early. */
      until?: Rule;
    };

/** Without a duration or a time, a person says when it is due. */
export interface Timer {
  kind: 'timer';
  ms?: number;
  months?: number;
  /** The first time that it is due. */
  at?: number;
  /** How often a timer that does not interrupt is due, by default once. */
  times?: number | 'endless';
}

/** A catching event or a receive task. What nothing in the process throws, a person or a program reports. */
export interface Catch {
  kind: 'catch';
  type: 'message' | 'signal' | 'condition' | 'error' | 'escalation' | 'cancel' | 'compensation';
  /** Pairs it with throws. An error or escalation without one catches all. A condition's is its text. */
  name?: string;
  /** Only one that can be computed. */
  condition?: string;
}

/** A throwing or end event, or a send task whose message stays within the instance. */
export interface Throw {
  kind: 'throw';
  type: 'message' | 'signal' | 'error' | 'escalation' | 'cancel' | 'compensation' | 'terminate';
  name?: string;
  /** The one activity to compensate. */
  activity?: string;
}

export interface Work {
  kind: 'person' | 'agent';
  form: FormField[];
  role?: string;
  settings?: PersonSettings;
  choices: string[];
}

/**
 * Makes a step a part of a process, which follows its flows. `dependsOn` is then those flows without the ones that lead
 * back. The first step is a start of the main process.
 */
export interface Flow {
  node: { kind: 'event' | 'gateway' } | Work | Timer | Catch | Throw;
  to: Arrow[];
  /** The process or sub-process that it lies in. A scope that no step has `inside` is a pool. */
  scope?: string;
  /** Its scope begins at `one` of its start events, or at `all` the steps that nothing leads to. */
  start?: 'one' | 'all';
  /** The scope that it runs, as a sub-process, transaction or call activity. */
  inside?: string;
  /** An event sub-process, which the start events of its `inside` set off. */
  isTriggered?: boolean;
  /** Makes it a boundary event of that step. */
  attachedTo?: string;
  /** For a boundary event, and the start of an event sub-process. */
  interrupts?: boolean;
  /** The steps that its message flows lead to. They are sent as it, or each of its rounds, ends. */
  sends?: string[];
  loop?: Loop;

  /** It takes one flow. Without this or one of the next two, all are taken. */
  chooses?: boolean;
  /** It takes each flow that has no condition or whose condition holds, and the default one if no condition does. */
  choosesSome?: boolean;
  /** It takes the flow whose event comes first. Each leads to a timer or a catch. */
  races?: boolean;
  /** What its conditions may name. */
  fields?: FormField[];

  /** The flows that must all have arrived before it begins. */
  joins?: string[];
  /** It waits only for those of `joins` that can still arrive, or for this many of them. */
  joinsSome?: true | number;

  /** Who is asked about an element that is nobody's work, such as a gateway or a message from outside. */
  role?: string;
  /** The saved process that it was taken from, whose roles have people of their own. */
  calledProcess?: { id: string; version: number };
  /** Of a start event that is not the first step. It is asked for if the process begins there. */
  form?: FormField[];
}

/** How a condition names the answer of one step, as in `Legal review.Approved = yes`. */
export const answerName = (stepTitle: string, field: string) => `${stepTitle}.${field}`;

/** What the conditions of a loop may name beside the forms' fields, in the words of BPMN and of other engines. */
export const LOOP_FIELDS: FormField[] = [
  'loopCounter',
  ...['Instances', 'CompletedInstances', 'ActiveInstances'].flatMap((what) => [`numberOf${what}`, `nrOf${what}`]),
].map((name) => ({ name, type: 'number', isOptional: false }));
