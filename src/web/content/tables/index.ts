import { onDemand } from '../../ui/on-demand.tsx';

export const TablePreview = onDemand(async () => (await import('./table-preview.tsx')).TablePreview);
