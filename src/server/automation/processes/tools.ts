import { z } from 'zod';
import { type FormField, type FormValues, readForm, valueText } from '../../../contract/platform/forms.ts';
import { FormInput } from '../../../contract/platform/route-spec.ts';
import type { LiveSession } from '../../conversations/sessions/index.ts';
import { type Tool, tool } from '../../conversations/tools/index.ts';
import { UserError } from '../../platform/errors.ts';
import { Outline } from './outlines/outline.ts';
import type { Processes } from './processes.ts';

const START = z.object({
  id: z.string(),
  values: FormInput.default({}).describe(
    'A field of files takes the paths of what the user attached, one on each line',
  ),
  language: Outline.shape.language,
});
const NONE = z.object({});
const UPLOAD_PATH = /^.*[/\\]uploads[/\\]([\da-f-]{36})[/\\].*$/gm;

function requireForms({ name, form, steps }: Outline): void {
  const faults = [{ name, form }, ...steps].flatMap((owner) =>
    readForm(owner.form.join('\n')).faults.map((line) => `The form of "${owner.name}" cannot have the line "${line}".`),
  );
  if (faults.length > 0)
    throw new UserError(400, `${faults.join('\n')}\nEach field needs a name of its own and one of the types.`);
}

/** A model knows an attachment only by its path. */
function withUploadIds(form: FormField[], values: FormValues): FormValues {
  const ofFiles = new Set(form.flatMap(({ name, type }) => (type === 'file' ? name.toLowerCase() : [])));
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      ofFiles.has(name.toLowerCase()) ? String(value).replace(UPLOAD_PATH, '$1') : value,
    ]),
  );
}

/** For the assistant's conversations. Saving and starting each wait for the person's yes. */
export function processTools(processes: Processes, session: LiveSession): Tool[] {
  const confirm = (name: string, plan: string, signal: AbortSignal) =>
    session.permissions.confirm({ name, input: {}, view: { kind: 'plan', plan } }, signal);
  const tools = [
    tool({
      name: 'process_propose',
      description:
        'Make a business process from what the user described. They see the outline, and confirm it or say what to change.',
      input: Outline,
      async run(outline, signal) {
        const { drawOutline, outlineText } = await import('./definitions.ts');
        requireForms(outline);
        const xml = await drawOutline(outline);
        const { unsupported, decidedByHand } = await processes.check(xml);
        const faults = [
          ...unsupported.map(({ label, reason }) => `${label}: ${reason}`),
          ...decidedByHand.map(() => 'An onlyIf must compare fields of the forms.'),
        ];
        if (faults.length > 0) throw new UserError(400, faults.join('\n'));
        await confirm('process_propose', outlineText(outline), signal);
        return {
          id: await processes.save({ xml }, session.actor),
          note: 'Saved. The user finds it under Runs, Processes.',
        };
      },
    }),
    tool({
      name: 'process_list',
      description: "List the user's business processes, each with the fields that it starts with.",
      input: NONE,
      run: () =>
        Promise.all(
          processes.store
            .list()
            .map(async ({ id, name }) => ({ id, name, form: (await processes.read(id)).check.form })),
        ),
    }),
    tool({
      name: 'process_start',
      description: 'Start one of those processes, once the user has confirmed the values.',
      input: START,
      async run({ id, values: given, language }, signal) {
        const { form } = (await processes.read(id)).check;
        const checked = await processes.requireStart({ id, values: withUploadIds(form, given) });
        const values = processes.approvals.files.named(form, checked.values, session.actor);
        const lines = form.flatMap((field) =>
          field.name in values
            ? `- ${field.name}: ${valueText(values[field.name], language, field).replace(/\s+/g, ' ')}`
            : [],
        );
        await confirm('process_start', [`### ${checked.name}`, ...lines].join('\n'), signal);
        return {
          runId: (await processes.start({ id, values, language }, session.actor)).id,
          note: 'Started. The user follows it under Approvals.',
        };
      },
    }),
  ];
  return tools.map((each) => ({ ...each, unasked: true, isExtra: true }));
}
