// All that needs the BPMN libraries, which load with this file.
export { laidOut, readBpmn, textOfFile } from './bpmn.ts';
export { compileWithCalls } from './calls.ts';
export { Compiled } from './compile.ts';
export { holds } from './conditions.ts';
export { drawOutline } from './draw-outline.ts';
export { dueAt } from './timer-times.ts';
export { changedBpmn } from './what-if.ts';
