import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import type { RouteTable } from '../platform/route-spec.ts';

/** The milliseconds that remain of a running instance, in half of the cases and in four of five. */
export const Forecast = z.object({
  median: z.number(),
  p80: z.number(),
  /** It has stood where it is for longer than any finished one, so this is only what comes after. */
  isLate: z.boolean(),
});
export type Forecast = z.infer<typeof Forecast>;

/** So many finished instances must have stood where a running one does. */
export const LEAST_FOR_FORECAST = 5;

export const FORECAST_ROUTES = {
  'GET /api/process/forecast': {
    summary: 'Estimate the time that remains of a running instance. There is none until enough have finished',
    query: z.object({ runId: Id }),
    reply: z.object({ forecast: Forecast.optional() }),
  },
} as const satisfies RouteTable;
