import { BASE_PATH } from '../platform/address.ts';
import { stored } from '../platform/stored.ts';

export interface LineComment {
  file: string;
  line: number;
  isRemoved: boolean;
  code: string;
  text: string;
}

const NONE: LineComment[] = [];

/** Unsent comments. Their owner is a conversation's or a task's id, or the folder of a conversation not yet begun. */
export const commentsOf = (owner: string) => stored(`review:${BASE_PATH}${owner}`, NONE);

export function moveComments(from: string, to: string): void {
  const moved = commentsOf(from).get();
  if (moved.length === 0) return;
  commentsOf(to).set([...commentsOf(to).get(), ...moved]);
  commentsOf(from).set();
}
