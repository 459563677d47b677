import type { SessionSummary } from '../../../contract/conversations/projects.ts';
import { attempt } from '../../platform/api.ts';
import { onDemand } from '../../ui/on-demand.tsx';
import type { StepToPassOn } from '../runs/index.ts';

export const HandOverCard = onDemand(async () => (await import('./card.tsx')).HandOverCard);
export const HandOverPage = onDemand(async () => (await import('./hand-over-page.tsx')).HandOverPage);

export const openHandOver = (session: SessionSummary) =>
  attempt(import('./dialogs.tsx').then(({ handOver }) => handOver(session)));
export const openPassOn = (step: StepToPassOn) => attempt(import('./dialogs.tsx').then(({ passOn }) => passOn(step)));
