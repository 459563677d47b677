import { HandOverCard, HandOverPage, openPassOn } from '../automation/handovers/index.ts';
import { IssuesPane } from '../automation/issues/index.ts';
import { MiningSlots } from '../automation/mining/index.ts';
import { Diagram, Instance, ProcessesTab } from '../automation/processes/index.ts';
import { RunSlots } from '../automation/runs/index.ts';
import { SchedulesTab } from '../automation/schedules/index.ts';
import { WorkersTab } from '../automation/workers/index.ts';
import { FileDocument, OpenInApp, useDocumentCards } from '../content/documents/index.ts';
import { ChatSlots } from '../conversations/sessions/index.ts';
import { NeedsYou } from '../home/index.ts';
import { fill } from '../ui/slots.ts';
import { useTurnChanges } from '../workbench/checkpoints/index.ts';
import { FileSlots } from '../workbench/files/index.ts';
import { GitSlots } from '../workbench/git/index.ts';
import { LoneShell } from '../workbench/terminal/index.ts';
import { TaskSlots, startAsLastTime, useChatStart } from '../workbench/workspaces/index.ts';

/** Gives each feature the parts of higher features that it shows. */
export function fillSlots(): void {
  fill(ChatSlots, {
    useStart: useChatStart,
    startAsLastTime,
    useDocuments: useDocumentCards,
    useChanges: useTurnChanges,
    Shell: LoneShell,
  });
  fill(FileSlots, { Document: FileDocument, OpenInApp });
  fill(GitSlots, { Issues: IssuesPane });
  fill(MiningSlots, { Diagram });
  fill(TaskSlots, { NeedsYou });
  fill(RunSlots, {
    ProcessesTab,
    SchedulesTab,
    WorkersTab,
    ProcessInstance: Instance,
    HandOverPage,
    HandOverCard,
    openPassOn,
  });
}
