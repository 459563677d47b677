import { z } from 'zod';
import { type PersonSettings, isApproval, isRequestersRole } from '../../../../contract/automation/person-steps.ts';
import { readForm } from '../../../../contract/platform/forms.ts';
import { LANGUAGES } from '../../../../contract/platform/languages.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { lengthText } from '../approvals/due-dates.ts';

const Form = z
  .array(z.string())
  .default([])
  .describe(
    'Fields such as "Amount: number", "Kind: travel | meals", "Receipt: file", "Note: long text?". Types: text, long text, number, date, yes/no, file. "?" makes one optional',
  );
const Label = z.string().trim().min(1);

const Step = z.object({
  name: Label.max(LIMITS.titleChars),
  role: z.string().optional().describe('Who does it. Without one an agent does'),
  reviewers: z
    .array(Label)
    .min(2)
    .max(10)
    .optional()
    .describe('In place of role: roles that each make the decision, side by side. All must accept'),
  instructions: z.string().optional(),
  form: Form,
  wait: z.string().optional().describe('Makes it a timer, such as PT30M or P2D'),
  after: z
    .array(z.string())
    .optional()
    .describe('Names of earlier steps; by default the one before. Steps after the same one run side by side'),
  onlyIf: z.string().optional().describe('Such as: Amount > 1000'),
  decision: z
    .object({
      accept: Label,
      reject: Label,
      backTo: z.string().optional().describe('An earlier step. Without one a rejection ends the process'),
    })
    .optional()
    .describe("Its two buttons, in the user's language. A rejection asks for a reason by itself"),
  approval: z.boolean().optional().describe('Whether the starter is kept from doing it. By default a decision is one'),
  due: z.string().optional().describe('Such as P3D from when it begins, or the name of a date field'),
  remindBefore: z.string().optional().describe('Such as P1D. A reminder at the due time needs no setting'),
  remindEvery: z.string().optional().describe('Such as P1D, after the due time or, without one, from the beginning'),
});
export type OutlineStep = z.output<typeof Step>;

/** A process as a model gives it, and as a person confirms it. */
export const Outline = z.object({
  name: Label.max(80),
  language: z.enum(LANGUAGES).default('en').describe("The user's"),
  form: Form,
  steps: z.array(Step).min(1).max(50),
});
export type Outline = z.output<typeof Outline>;

export const fieldsOfLines = (lines: string[]) => readForm(lines.join('\n')).fields;
export const fieldsOfOutline = ({ form, steps }: Outline) =>
  [form, ...steps.map((step) => step.form)].flatMap(fieldsOfLines);

/** Whether it is an approval is written out, so that what was confirmed holds when the step is renamed. */
export function settingsOfStep(step: OutlineStep, outline: Outline): PersonSettings {
  const { name, role = '', decision } = step;
  // The editor shows these, so they are kept in everyday words.
  const [due, remindBefore, remindEvery] = [step.due, step.remindBefore, step.remindEvery].map((text) =>
    fieldsOfOutline(outline).some((field) => field.name === text) ? text : lengthText(text, outline.language),
  );
  const byItsWords = isApproval(name, { form: fieldsOfLines(step.form), choices: [], role });
  const approval = step.approval ?? (decision ? !isRequestersRole(role) : byItsWords);
  return { approval: String(approval), refusal: decision?.reject, due, remindBefore, remindEvery };
}
