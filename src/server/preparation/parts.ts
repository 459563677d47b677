import type { WorkspaceSettings } from '../../contract/workspaces.ts';
import type { Git } from '../git/index.ts';
import type { UserError } from '../platform/errors.ts';

export interface Preparation {
  /** Git at the root of the user's checkout, and at the root of the worktree. */
  checkout: Git;
  worktree: Git;
  /** The project's place in the repository; "." is all of it. */
  scope: string;
  settings: WorkspaceSettings;
  /** What an earlier call returned for this worktree, if any. */
  earlier?: Prepared;
  /** Runs a shell script in a folder, in view, with the workspace's environment. It rejects if the script fails or the policy denies it. */
  run(script: string, cwd: string): Promise<void>;
  /** Adds a line to the visible log. */
  say(line: UserError): void;
  /** Is called before a path is placed, so that a crash never leaves a copied secret unknown. */
  onPlacing(paths: string[]): void;
  signal: AbortSignal;
}

/** What has been done to a worktree. It is stored as JSON, and its paths are relative to the root. */
export interface Prepared {
  /** Each copied local file, with a hash of what was copied. */
  copies: Record<string, string>;
  /** Each finished step, with a hash of what it was done for. */
  steps?: Record<string, string>;
}
