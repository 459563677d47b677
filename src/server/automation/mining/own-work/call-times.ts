import { type AgentHistory, LineFile, PASSAGE_FORMATS, unlessUnreadable } from '../../../conversations/agents/index.ts';
import type { OwnCases } from '../log.ts';

const READ_BYTES = 8 * 1024 * 1024;

/** The calls of each of a conversation's last turns. */
export interface Conversation {
  format: AgentHistory['format'];
  path: string;
  turns: { id: string; title: string; calls: { id: string; activity: string }[] }[];
}

/** A message has no time, so it comes from the transcript's own lines. */
function timesIn({ format, path, turns }: Conversation): Map<string, number> {
  const [times, first] = [new Map<string, number>(), turns[0]?.calls[0]?.id ?? ''];
  using file = new LineFile(path);
  const passagesIn = PASSAGE_FORMATS[format].open(file, { path, transcript: path });
  const isWhole = PASSAGE_FORMATS[format].isDocument?.(path) && file.size <= READ_BYTES;
  for (const line of isWhole ? [{ start: 0, end: file.size, bytes: file.read(0, file.size) }] : file.backward()) {
    for (const { kind, time, place } of passagesIn(line))
      if (kind === 'tool_input' && time) times.set(place()?.callId ?? '', time);
    if (times.has(first) || file.size - line.start > READ_BYTES) break;
  }
  return times;
}

/** A turn is a case. Calls of one kind in a row are one step, which lasts until the next begins. */
export function casesOfCalls(name: string, conversations: Conversation[]): OwnCases {
  const cases = conversations.flatMap((conversation) => {
    const times = unlessUnreadable(() => timesIn(conversation));
    return conversation.turns
      .filter(({ calls }) => calls.every(({ id }) => times?.has(id)))
      .map(({ id, title, calls }) => {
        const firsts = calls.filter(({ activity }, index) => activity !== calls[index - 1]?.activity);
        const done = firsts.map(({ id: callId, activity }, index) => {
          const [from = 0, end = 0] = [callId, (firsts[index + 1] ?? calls.at(-1))?.id ?? ''].map((each) =>
            times?.get(each),
          );
          return { activity, start: from, end, spans: [{ kind: 'agent' as const, from, to: Math.max(end, from) }] };
        });
        return { id, title, done };
      });
  });
  const activities = new Set(cases.flatMap(({ done }) => done.map(({ activity }) => activity)));
  return {
    name,
    cases,
    steps: Object.fromEntries([...activities].map((each) => [each, { name: each, by: 'agent' as const }])),
  };
}
