import { readFile } from 'node:fs/promises';
import { imageResponse } from '../../../platform/downloads.ts';
import { OK, type Router } from '../../../platform/router.ts';
import type { Approvals } from './approvals.ts';

export function approvalRoutes(route: Router, approvals: Approvals): void {
  route('GET /api/approvals', (query, { actor }) => approvals.list.read(query, actor));
  route('POST /api/process/answer', (answer, { actor }) => {
    approvals.answer(answer, actor);
    return OK;
  });
  route('GET /api/process/file', async ({ runId, uploadId }, { actor }) => {
    const { name, path, mediaType } = approvals.files.require(uploadId, actor, runId);
    return imageResponse(await readFile(path), mediaType, name);
  });
}
