import { onDemand } from '../../ui/on-demand.tsx';

export { FileSlots } from './slots.ts';
export { countUnsaved, unsavedIn } from './memory.ts';
export { useQuickOpen } from './quick-open.tsx';

export const FilesPanel = onDemand(async () => (await import('./files-panel.tsx')).FilesPanel);
export const uploadInto = async (root: string, folder: string, files: File[]) =>
  (await import('./file-actions.tsx')).uploadInto(root, folder, files);
