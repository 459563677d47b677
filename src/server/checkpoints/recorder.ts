import { randomUUID } from 'node:crypto';
import { inBackground } from '../platform/log.ts';
import { type Observers, anchorOf, callStoppedBy, isOver } from '../sessions/index.ts';
import type { Checkpoints } from './checkpoints.ts';

/** Where a snapshot takes longer, each tool would wait for it, so only approvals interrupt recording. */
const QUICK_MS = 300;

interface Recording {
  id: string;
  /** The calls that are running and may write. */
  calls: Set<string>;
  started?: Promise<void>;
  isSlow: boolean;
}

/** Records a turn only while its tools run, so that what people change between them is not taken for its work. */
export function recordTurns(observers: Observers, checkpoints: Checkpoints): void {
  const recordings = new Map<string, Recording>();

  observers.onBeforeChange((turn, callId) => {
    const recording = recordings.get(turn.entry.id) ?? { id: randomUUID(), calls: new Set(), isSlow: false };
    recordings.set(turn.entry.id, recording);
    recording.calls.add(callId);
    return (recording.started ??= checkpoints
      .resume(recording.id, turn, anchorOf(turn))
      .then((ms) => void (recording.isSlow = ms > QUICK_MS)));
  });

  observers.events.listen(({ event, turn }) => {
    const { id: sessionId, projectPath } = turn.entry;
    const recording = recordings.get(sessionId);
    if (!recording) return;
    if (isOver(event, turn)) {
      recordings.delete(sessionId);
      return inBackground(checkpoints.finish(recording.id, projectPath, anchorOf(turn)));
    }
    const stopped = callStoppedBy(event);
    if (!stopped || !recording.calls.delete(stopped) || recording.calls.size > 0) return;
    if (event.type === 'tool_result' && recording.isSlow) return;
    recording.started = undefined;
    inBackground(checkpoints.pause(recording.id, projectPath));
  });
}
