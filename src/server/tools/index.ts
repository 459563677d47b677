export { serveTools } from './routes.ts';
export { type Offered, type RelayedTool, type Tool, Tools, tool } from './tools.ts';
