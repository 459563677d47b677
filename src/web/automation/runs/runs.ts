import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Run } from '../../../contract/automation/runs.ts';
import { apiQuery } from '../../platform/api.ts';

/** Without the instances of processes, which are so many that they would crowd the others out. */
export const useRuns = (limit?: number) =>
  useQuery({ ...apiQuery('GET /api/runs', { instances: 'false', limit }), placeholderData: keepPreviousData });

export const useInstances = (wanted: { limit?: number; active?: 'true' }) =>
  useQuery({ ...apiQuery('GET /api/runs', { instances: 'true', ...wanted }), placeholderData: keepPreviousData });

/** The first of the runs' requests that wait for this person, and how many there are. */
export const useRunRequests = (limit?: number) =>
  useQuery({ ...apiQuery('GET /api/run/requests', { limit }), placeholderData: keepPreviousData });

/** It has paused itself, and only a person can give it more. */
export const isOutOfBudget = ({ status, budget, tokens }: Run) => status === 'paused' && budget > 0 && tokens >= budget;

export const isActive = ({ status }: Run) => status === 'running' || status === 'paused';
