import { z } from 'zod';
import { PanelSpec, RowChanges } from '../../contract/panels.ts';
import type { Projects } from '../projects/index.ts';
import type { Sessions } from '../sessions/index.ts';
import { type Tools, tool } from '../tools/index.ts';
import type { Panels } from './panels.ts';

const PAGE_ROWS = 100;
const READ = z.object({
  id: z.string().optional(),
  search: z.string().optional().describe('Words that a row must hold'),
  offset: z.int().min(0).default(0),
});
const SAVE = PanelSpec.extend({
  id: z.string().optional().describe('To change one. A field under a new name starts empty'),
});

/** For every agent, under the policy. Only the assistant, whose work this is, reads without asking. */
export function offerPanelTools(
  panels: Panels,
  { tools, sessions, projects }: { tools: Tools; sessions: Sessions; projects: Projects },
): void {
  tools.offer((sessionId) => {
    const session = sessions.open.get(sessionId);
    if (!session) return [];
    return [
      tool({
        name: 'panel_read',
        description:
          "List the user's panels, which are small tables of data on Madang's Home. With an id, read one's rows, newest first.",
        input: READ,
        unasked: projects.isOfAssistant(session.entry.projectPath),
        run({ id, search, offset }) {
          const rows = id === undefined ? undefined : panels.rows(id, search);
          return rows ? { total: rows.length, rows: rows.slice(offset, offset + PAGE_ROWS) } : panels.list();
        },
      }),
      tool({
        name: 'panel_save',
        description: 'Make a panel, or change its fields and summary tiles. It gets a form and a list by itself.',
        input: SAVE,
        run: (spec) => panels.save(spec, session.actor),
      }),
      tool({
        name: 'panel_change_rows',
        description: "Add, update or remove a panel's rows, all or none. Dates are YYYY-MM-DD.",
        input: RowChanges,
        run: (changes) => ({ added: panels.change(changes, session.actor) }),
      }),
    ].map((each) => ({ ...each, isExtra: true }));
  });
}
