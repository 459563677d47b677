export { type App, Apps, type Channel } from './apps.ts';
export type { AppProcess } from './process.ts';
export { appRoutes } from './routes.ts';
