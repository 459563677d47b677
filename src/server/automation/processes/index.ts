export { Processes, checkFile, modelOfFile } from './processes.ts';
export { processRoutes } from './routes.ts';
export { instanceRoutes } from './instances/routes.ts';
export { InstanceTable } from './instances/table.ts';
