import { onDemand } from '../../ui/on-demand.tsx';

export { useApprovalCount } from './count.ts';

export const ApprovalsPage = onDemand(async () => (await import('./approvals-page.tsx')).ApprovalsPage);
