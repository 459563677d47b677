import { choicesOf, listValues } from './attribute-values.ts';
import { listCases, showCase } from './case-list.ts';
import { conformanceOf } from './conformance/report.ts';
import { activityNamed } from './filters.ts';
import { loadsOf } from './loads.ts';
import { mine } from './mine.ts';
import { pathsIn } from './paths.ts';
import { replayOf } from './replay.ts';
import { listHandovers, listResources } from './resources.ts';
import type { Selection } from './selection.ts';
import { listVariants } from './variant-list.ts';

/** All that can be asked about the chosen cases of a log. `Mining.ask` runs them apart from the server. */
export const QUESTIONS = {
  mine,
  idsOf: ({ log, table }: Selection, names: string[]) =>
    names.map((name) => log.activities[activityNamed(table, name)] as string),
  choices: choicesOf,
  cases: listCases,
  case: showCase,
  variants: listVariants,
  values: listValues,
  resources: listResources,
  handovers: listHandovers,
  replay: replayOf,
  paths: pathsIn,
  loads: loadsOf,
  conformance: conformanceOf,
} satisfies Record<string, (selection: Selection, ...details: never[]) => unknown>;

export type Question = keyof typeof QUESTIONS;
export type Details<Name extends Question> =
  Parameters<(typeof QUESTIONS)[Name]> extends [Selection, ...infer Rest] ? Rest : never;
export type Answer<Name extends Question> = Awaited<ReturnType<(typeof QUESTIONS)[Name]>>;
