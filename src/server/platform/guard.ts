import type { Route } from '../../contract/api.ts';
import type { ProjectFilter } from './access.ts';
import type { Actor } from './tables.ts';

/** Stands before every route and socket, and throws at whoever may not pass. */
export interface Guard {
  /** Whether it needs no login. It throws for a route that has no rule. */
  isOpen(route: Route): boolean;
  /** By role alone, before any input is read. */
  admit(way: Route | `/${string}`, actor: Actor): void;
  /** By the things that the input names. */
  check(route: Route, input: object | undefined, actor: Actor): Promise<void>;
  checkFrame(frame: { type: string }, actor: Actor): Promise<void>;
  /** Gives what to call once the route has done its work, by when the things that it names may have gone. */
  prepareNote(route: Route, input: object | undefined, actor: Actor): Promise<(() => void) | undefined>;
  mayAnswer(actor: Actor, request: { assignee?: Actor; runId?: string; sessionId: string }): Promise<boolean>;
  visibleTo(actor: Actor): ProjectFilter;
}
