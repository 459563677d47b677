import { onDemand } from '../../ui/on-demand.tsx';

export const Sources = onDemand(async () => (await import('./sources.tsx')).Sources);
export const AnalysisPage = onDemand(async () => (await import('./analysis-page.tsx')).AnalysisPage);
export { parseAnalysisView } from './address.ts';
export { MiningSlots } from './slots.ts';
