import type { StepExecution } from './runs.ts';
import type { Step } from './workflows.ts';

/** One visit to a step. It names other visits by their keys, so that an engine's history stays small. */
export interface Task {
  key: string;
  step: Step;
  /** The visits from whose work it starts. */
  after: string[];
  /** The latest visit to each step before it. */
  known: Record<string, string>;
  /** The visit whose verdict sent the work back to this step. */
  feedback?: string;
  /** A verdict that would send the work back is then a failure. */
  isLastRound: boolean;
  /** It joins flows of which some can no longer arrive. */
  isStuck?: true;
  /** By field, the visits whose answers stand. There are several if they were given side by side. */
  answers?: Record<string, string[]>;
  /** Those of them that a gateway acted on in an earlier pass, and that this pass has gone by. */
  outdated?: string[];
  /** The visit at which this event last came. */
  cameAt?: string;
  round?: Round;
  purpose?: StepExecution['purpose'];
  awaits?: StepExecution['awaits'];
  /** The start events to choose from. */
  starts?: string[];
  /** The events around it that whoever does it may raise. */
  raises?: { key: string; stepId: string }[];
  /** An error event catches its failure, which is then the verdict `CAUGHT`. */
  isGuarded?: boolean;
  /** Its process ends here: nothing catches its error or cancel, or its event will not come. */
  isUncaught?: boolean;
  /** The visit of this key is not to be done but ended, with this status. */
  stop?: 'cancelled' | 'skipped' | 'complete';
}

/** One pass through a step that repeats. */
export interface Round {
  number: number;
  of?: number;
  /** How many rounds have ended, and how many are under way. */
  ended?: number;
  active?: number;
  /** The visit that counted the rounds. */
  countedBy?: string;
}

export const [CAUGHT, UNCAUGHT] = ['CAUGHT', 'UNCAUGHT'];

export interface Outcome {
  status: 'complete' | 'failed' | 'halted';
  verdict?: string;
  /** What a plan adds to the run. */
  steps?: Step[];
  /** The flows that a process takes from here, where it may take several. */
  flows?: string[];
  /** Its place among the endings of an instance, from 1. */
  order?: number;
}

/** What is stored of a visit. The order is 0 if it ended before Madang numbered endings. */
export type Recorded = Pick<StepExecution, 'key' | 'status' | 'verdict' | 'flows' | 'order'>;

/** All that is asked of an engine: do this once, and give the same outcome whenever it is asked again. */
export type Act = (task: Task) => Promise<Outcome>;
