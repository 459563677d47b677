// All that needs the BPMN libraries, which load with this file.
export { readBpmn } from './diagram/bpmn.ts';
export { textOfFile } from './diagram/bpmn-text.ts';
export { compileWithCalls } from './compiler/calls.ts';
export { Compiled } from './compiler/compile.ts';
export { holds } from './conditions/conditions.ts';
export { drawOutline } from './outlines/draw-outline.ts';
export { completed } from './diagram/drawing.ts';
export { repaired } from './diagram/repair.ts';
export { dueAt } from './running/timer-times.ts';
export { changedBpmn } from './diagram/what-if.ts';
export { renamedRoles } from './approvals/renamed-roles.ts';
export { outlineText } from './outlines/outline-text.ts';
