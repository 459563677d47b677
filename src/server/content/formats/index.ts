export type { Edited } from './edit.ts';
export { Formats } from './formats.ts';
export { problems as formatProblems } from './problems.ts';
export { requestedBy } from './requests.ts';
export { Lines, combine, lossesIn, uncompared } from './review.ts';
export type { Score } from './score.ts';
export { tableSource } from './table-source.ts';
export type { Pictures, Source } from './work.ts';
