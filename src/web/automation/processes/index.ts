import { onDemand } from '../../ui/on-demand.tsx';

export const ProcessesTab = onDemand(async () => (await import('./processes-tab.tsx')).ProcessesTab);
export const ProcessPage = onDemand(async () => (await import('./process-page.tsx')).ProcessPage);
export const Instance = onDemand(async () => (await import('./instance.tsx')).Instance);
export { parseProcessView } from './instances-view.ts';
export const Diagram = onDemand(async () => (await import('./diagram.tsx')).Diagram);
