import { onDemand } from '../../ui/on-demand.tsx';

export { RunSlots, type StepToPassOn } from './slots.ts';
export { Due } from './due.tsx';
export { Elapsed } from './elapsed.tsx';
export {
  BudgetField,
  GoalField,
  OptionFields,
  ProjectField,
  WithProjects,
  WorkflowField,
  optionsIn,
} from './fields.tsx';
export { RunRequest } from './requests.tsx';
export { RunFiles } from './run-files.tsx';
export { RunHeader } from './run-header.tsx';
export { RunStatusIcon, type Status, StatusIcon } from './status.tsx';
export { StepRequest } from './step-request.tsx';
export { isActive, isOutOfBudget, useInstances, useRunRequests, useRuns } from './runs.ts';
export { parseRunsView } from './view.ts';

export const RunsPage = onDemand(async () => (await import('./runs-page.tsx')).RunsPage);
export const RunPage = onDemand(async () => (await import('./run-page.tsx')).RunPage);
export const RunRows = onDemand(async () => (await import('./run-rows.tsx')).RunRows);
export const RunRequests = onDemand(async () => (await import('./requests.tsx')).RunRequests);
