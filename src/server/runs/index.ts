export { runRoutes } from './routes.ts';
export { type RunOrder, Runs } from './runs.ts';
export type { Done, Job } from './job.ts';
export type { Driver } from './parts.ts';
export { verdictIn } from './verdicts.ts';
export type { Execution, Fleet, Seat } from './ports.ts';
export { Slots } from './slots.ts';
export { problems as runProblems } from './problems.ts';
export { NOT_ENDED } from './retry.ts';
