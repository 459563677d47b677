import { choicesOf, listValues } from './analysis/attribute-values.ts';
import { listCases, showCase } from './analysis/case-list.ts';
import { activityNamed } from './analysis/filters.ts';
import { loadsOf } from './analysis/loads.ts';
import { mine } from './analysis/mine.ts';
import { pathsIn } from './analysis/paths.ts';
import { replayOf } from './analysis/replay.ts';
import { listHandovers, listResources } from './analysis/resources.ts';
import type { Selection } from './analysis/selection.ts';
import { listVariants } from './analysis/variant-list.ts';
import { conformanceOf } from './conformance/report.ts';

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
