import type { ComponentType, ReactNode } from 'react';
import type { RunDetail } from '../../../contract/automation/runs.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import { slots } from '../../ui/slots.ts';

export type StepToPassOn = Pick<InboxRequest, 'requestId' | 'assignee' | 'requester'>;

export const RunSlots = slots<{
  ProcessesTab: ComponentType;
  SchedulesTab: ComponentType<{ id?: string }>;
  WorkersTab: ComponentType;
  /** The pages of the runs that show no graph of steps. */
  ProcessInstance: ComponentType<{ run: RunDetail }>;
  HandOverPage: ComponentType<{ run: RunDetail }>;
  HandOverCard: ComponentType<{ request: InboxRequest; projectPath: string; origin?: ReactNode }>;
  openPassOn(step: StepToPassOn): void;
}>();
