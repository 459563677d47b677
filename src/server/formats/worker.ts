import { serveWork } from '../platform/workshop.ts';
import { WORK } from './work.ts';

serveWork(WORK);
