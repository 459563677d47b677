// All that needs the BPMN libraries, which load with this file.
export { readBpmn } from './bpmn.ts';
export { textOfFile } from './bpmn-text.ts';
export { compileWithCalls } from './calls.ts';
export { Compiled } from './compile.ts';
export { holds } from './conditions.ts';
export { drawOutline } from './draw-outline.ts';
export { completed } from './drawing.ts';
export { repaired } from './repair.ts';
export { dueAt } from './timer-times.ts';
export { changedBpmn } from './what-if.ts';
export { renamedRoles } from './renamed-roles.ts';
export { outlineText } from './outline-text.ts';
