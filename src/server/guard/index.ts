export { Doorkeeper } from './doorkeeper.ts';
