import { expect, test } from 'vitest';
import { z } from 'zod';
import { API } from '../../../contract/api.ts';
import { ClientFrame } from '../../../contract/chat-socket.ts';
import { isAtLeast } from '../../../contract/platform/roles.ts';
import { checkedFields } from './fields.ts';
import { FRAME_RULES, RULES } from './rules.ts';

/** These name nothing that belongs to a person. */
const PLAIN = `agent model name author title text prompt message q content xml cron timeZone check password oldPassword
  answers values choice reason endpoint keys.p256dh keys.auth workspaces force regex matchCase replace removed discarded since until`.split(
  /\s+/,
);

/** What the guard leaves to the feature, by why that is safe. */
const LEFT_TO_THE_FEATURE = {
  'It is looked up only within a thing that the guard has checked': {
    '/api/ws/session': 'subagent before around messageId callId',
    '^(send_now|unqueue)$': 'promptId',
    '/api/run/retry': 'stepId',
    '/api/process/raise': 'event',
    '/api/schedules': 'workflow',
    '/api/ws/file': 'version base',
    '/api/document/': 'hash at base loaded decided editor keepsLast latest ops.op',
    '/api/panel': 'fields tiles.label tiles.field tiles.where.field tiles.where.is add update.id update.values',
    '/api/panel(/rows|/import|$)': 'renames update.was columns sheet keep',
    '/api/mining/': 'case activity time clock start startClock resource lifecycle sheet keep id',
    '/api/mining': 'filter endings key descending',
    '/api/mining/conformance': 'matches unrecorded',
    '/api/(folder|variation)/': 'at file to tree head sides.file',
    '/api/process/holder': 'role',
    '/api/process/file': 'uploadId',
  },
  "It is looked up only among the caller's own": { '/api/assistant/': 'id', '^[a-z_]+$': 'commandId' },
  'The reply holds only what the caller sees': {
    '/api/office/timeline': 'id',
    '/api/runs': 'origin instances active',
    '/api/ws/projects': 'including',
    '/api/process/instances': 'id startedBy waitsFor field min max sort',
    '/api/inbox$': 'runs',
  },
  'Everyone may see a process, and start it': {
    '/api/process(/export|/start)?$': 'id',
    '/api/schedules': 'process.id process.values',
  },
  'Everyone may see who the people are': { '/api/(share|process/holder|inbox/assign|handover)': 'person to' },
  'Only those who were shown a notice know its id': { '/api/push/seen': 'id' },
  'The feature refuses it to anyone but a developer': { '^chat$': 'workspace base' },
};

/** Every field that takes free text, since any of them could be an id. */
function textFields(schema, path = []) {
  const inner = [schema.items, schema.additionalProperties, ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])];
  const isFreeText = schema.type === 'string' && !schema.enum && !schema.const;
  const isNumberedId = /^(integer|number)$/.test(schema.type) && /(^i|I)ds?$/.test(path.at(-1));
  return [
    ...(isFreeText || isNumberedId ? [path.join('.')] : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => textFields(each, [...path, name])),
    ...inner.filter((each) => each instanceof Object).flatMap((each) => textFields(each, path)),
  ];
}

function unclassified(way, rule, input) {
  const left = Object.values(LEFT_TO_THE_FEATURE).flatMap((fieldsByWay) =>
    Object.entries(fieldsByWay).flatMap(([ways, fields]) => (new RegExp(ways).test(way) ? fields.split(' ') : [])),
  );
  const known = new Set([...Object.keys(checkedFields(rule)), ...PLAIN, ...left]);
  const fields = new Set(textFields(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' })));
  return [...fields.difference(known)].map((field) => `${way} ${field}`);
}

const INPUTS = [
  ...Object.entries(API).map(([route, { query, body }]) => [route, RULES[route], query ?? body]),
  ...ClientFrame.options.flatMap((frame) =>
    (frame.shape.type.options ?? [frame.shape.type.value]).map((type) => [type, FRAME_RULES[type], frame]),
  ),
];

test('every field that a viewer or a member can send is checked, or known to need no check', () => {
  // A developer has the host's own account, so nothing is hidden from them by an id.
  const open = INPUTS.filter(([, { role }, input]) => input && role !== 'nobody' && !isAtLeast(role, 'developer'));
  expect(open.length).toBeGreaterThan(100);
  expect(open.flatMap((each) => unclassified(...each))).toEqual([]);
});

test.for([
  [{ otherRun: z.string() }, 'otherRun'],
  [{ rowIds: z.array(z.int()) }, 'rowIds'],
  [{ target: z.object({ sessionId: z.string() }).optional() }, 'target.sessionId'],
])('an input that gains an id is caught: %#', ([added, field]) => {
  const route = 'POST /api/run/pause';
  expect(unclassified(route, RULES[route], API[route].body.extend(added))).toEqual([`${route} ${field}`]);
});
