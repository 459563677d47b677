export { environmentOf } from './environment.ts';
export type { Preparation, Prepared } from './parts.ts';
export { prepare } from './prepare.ts';
export { canBeRebuilt } from './rebuildable.ts';
export { findSettings } from './settings.ts';
