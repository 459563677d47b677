import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import type { FormField, FormValue } from '../platform/forms.ts';
import { LIMITS } from '../platform/limits.ts';
import { FormInput, Ok, type RouteTable, count } from '../platform/route-spec.ts';
import type { Catch, Flow } from './flow.ts';
import type { Refusal } from './person-steps.ts';
import { Run } from './runs.ts';

const Fields = z.array(z.custom<FormField>().meta({ type: 'object' }));

const Finding = z.object({
  id: z.string(),
  type: z.string(),
  name: z.string().optional(),
  /** Its name or, without one, where to find it. */
  label: z.string(),
  reason: z.string(),
});

/** What stands against running a BPMN file, and what to know of it. */
export const ProcessCheck = z.object({
  name: z.string(),
  /** Tasks and sub-processes, at any depth. */
  activities: z.number(),
  /** Elements that cannot be executed. With any, the process does not start. */
  unsupported: z.array(Finding),
  /** Elements that run, but perhaps not as their author expects, such as a timer that a person has to call due. */
  notes: z.array(Finding),
  /** Gateways whose conditions cannot be computed, so that the step before them, or else a person, decides. */
  decidedByHand: z.array(z.object({ id: z.string(), name: z.string().optional() })),
  /** Of its start. */
  form: Fields,
  roles: z.array(z.string()),
});
export type ProcessCheck = z.infer<typeof ProcessCheck>;

const Summary = z.object({ id: Id, name: z.string(), version: z.number(), createdAt: z.number() });
export type ProcessSummary = z.infer<typeof Summary>;

export const Process = Summary.extend({
  xml: z.string(),
  latest: z.number(),
  check: ProcessCheck,
  /** Who made it. Only they and the admins change it. */
  author: z.string(),
  /** The person who gets each role's steps. Those of any other role go to whoever started the instance, or to an admin if they are approvals. */
  holders: z.array(z.object({ role: z.string(), person: z.string() })),
});
export type Process = z.infer<typeof Process>;

/** The `input` of a process's request in the inbox. */
export interface FormRequest {
  form: FormField[];
  /** Pressing one sends the form. Without any, it is simply done. */
  choices: string[];
  role?: string;
  calledProcess?: Flow['calledProcess'];
  /** What the instance has gathered so far, and this step's own last answer. */
  data: [name: string, value: FormValue][];
  earlier: z.infer<typeof FormInput>;
  /** What its person may raise with `POST /api/process/raise`. */
  events?: { id: string; name: string; type: Catch['type'] | 'timer'; interrupts: boolean }[];
  /** These two are absent from a request that an earlier version asked. */
  refusals?: Refusal[];
  /** When the step began, and how long before its due time and how often after it its person is reminded. */
  reminders?: { begun: number; before?: number; every?: number };
}

const Xml = z.string().max(LIMITS.processBytes);
const OfProcess = z.object({ id: Id });

export const PROCESS_ROUTES = {
  'GET /api/processes': { summary: 'List the processes, each at its latest version', reply: z.array(Summary) },
  'GET /api/process': {
    summary: 'Read a version, by default the latest',
    query: OfProcess.extend({ version: count(1e6).optional() }),
    reply: Process,
  },
  'POST /api/process': {
    summary: 'Save BPMN as a new process or, with `id`, as its next version; 409 if `base` is no longer its latest',
    body: z.object({
      xml: Xml,
      id: Id.optional(),
      base: z.int().optional(),
      name: z.string().trim().max(80).optional(),
    }),
    reply: Process,
  },
  'POST /api/process/check': {
    summary: 'Check BPMN without saving it. `id` is the process that it would be a version of',
    body: z.object({ xml: Xml, id: Id.optional() }),
    reply: ProcessCheck,
  },
  'POST /api/process/import': {
    summary: 'Make a process of a BPMN file, which is the body',
    query: z.object({ name: z.string().max(255) }),
    reply: Process,
  },
  'GET /api/process/export': {
    summary: 'Download a version as BPMN',
    query: OfProcess.extend({ version: count(1e6).optional() }),
  },
  'DELETE /api/process': {
    summary: 'Remove a process from the list. Its instances keep their versions',
    query: OfProcess,
    reply: Ok,
  },
  'POST /api/process/holder': {
    summary: "Give a role's steps to a person, also those that wait already; without `person`, to nobody in particular",
    body: OfProcess.extend({ role: z.string().min(1).max(1000), person: Id.optional() }),
    reply: Ok,
  },
  'POST /api/process/start': {
    summary: 'Start an instance of the latest version, with the values of its start form',
    body: OfProcess.extend({ values: FormInput.default({}), runId: Id.optional() }),
    reply: Run,
  },
  'POST /api/process/event': {
    summary: 'Send an instance a message or signal by its name, or a signal to all instances; 409 if none waits for it',
    body: z.object({ runId: Id.optional(), name: z.string().min(1).max(1000), values: FormInput.default({}) }),
    reply: z.object({ reached: z.number() }),
  },
  'POST /api/process/raise': {
    summary: "Raise one of the `events` that a person's step offers, such as an error on its edge",
    body: z.object({ requestId: Id, event: z.string().max(1000) }),
    reply: Ok,
  },
  'POST /api/process/answer': {
    summary: "Send a person's step: its form's values, one of its choices if it has any, and a reason or comment",
    body: z.object({
      requestId: Id,
      values: FormInput.default({}),
      choice: z.string().optional(),
      reason: z.string().max(LIMITS.reasonChars).optional(),
    }),
    reply: Ok,
  },
} as const satisfies RouteTable;
