import { parseDocument, stringify } from 'yaml';
import { type SavedWhatIf, inParallel } from '../../../contract/automation/critical-path.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import { problems } from './problems.ts';

const asText = (text: string) => text.replaceAll('{{', '{ {');

/** People did the steps of an imported log, so each is theirs to mark as done. Agents did the others. */
export function workflowOfFlow(name: string, steps: string[], isByPeople: boolean): string {
  const tasks = steps.map((title, index) => ({
    id: `step${index + 1}`,
    title: title.slice(0, 200),
    ...(isByPeople ? { type: 'approval', verdicts: { DONE: 'next' } } : { type: 'agent' }),
    promptTemplate: isByPeople
      ? `${asText(title)}\n\n{{prompt}}`
      : `The goal: {{prompt}}\n\nDo only this step of it: ${asText(title)}`,
    ...(index > 0 && { dependsOn: [`step${index}`] }),
  }));
  return stringify({ name, tasks });
}

/** The same file, with its comments, under another name and with one step changed. */
export function changedWorkflow(text: string, steps: Step[], name: string, { id, change }: SavedWhatIf): string {
  const [document, index] = [parseDocument(text), steps.findIndex((step) => step.id === id)];
  const step = steps[index];
  if (
    !step ||
    (change === 'automate' && step.type !== 'approval') ||
    (change === 'parallel' && step.dependsOn.length === 0)
  )
    throw problems.cannotApply();
  const skipping = () =>
    steps.map((each) => ({
      ...each,
      dependsOn: [...new Set(each.dependsOn.flatMap((other) => (other === id ? step.dependsOn : other)))],
    }));
  const changed = change === 'parallel' ? inParallel(steps, id) : change === 'skip' ? skipping() : steps;
  for (const [place, { dependsOn }] of changed.entries())
    if (String(dependsOn) !== String(steps[place]?.dependsOn)) document.setIn(['tasks', place, 'dependsOn'], dependsOn);
  if (change === 'automate') document.setIn(['tasks', index, 'type'], 'agent');
  if (change === 'skip') document.deleteIn(['tasks', index]);
  document.set('name', name);
  return String(document);
}
