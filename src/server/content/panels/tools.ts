import { z } from 'zod';
import { PanelChange, RowChanges } from '../../../contract/content/panels.ts';
import type { Right } from '../../../contract/platform/roles.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import { type Tools, tool } from '../../conversations/tools/index.ts';
import { type Access, requireRight } from '../../platform/access.ts';
import type { Panels } from './panels.ts';

const PAGE_ROWS = 100;
const READ = z.object({
  id: z.string().optional(),
  search: z.string().optional().describe('Words that a row must hold'),
  offset: z.int().min(0).default(0),
});

/** For every agent, under the policy. Only the assistant, whose work this is, reads without asking. */
export function offerPanelTools(
  panels: Panels,
  { tools, access, projects }: { tools: Tools; access: Access; projects: Projects },
): void {
  tools.offer((_, employer) => {
    if (!employer) return [];
    const { actor, projectPath } = employer;
    const require = (id: string | undefined, right: Right) =>
      id !== undefined && requireRight(access.rightTo(actor, `panel:${id}`), right);
    return [
      tool({
        name: 'panel_read',
        description:
          "List the user's panels, which are small tables of data on Madang's Home. With an id, read one's rows, newest first.",
        input: READ,
        unasked: projects.isOfAssistant(projectPath) && !access.isBorrowed(actor, projectPath),
        run({ id, search, offset }) {
          require(id, 'view');
          return id === undefined ? panels.list(actor) : panels.page(id, { q: search, offset, limit: PAGE_ROWS });
        },
      }),
      tool({
        name: 'panel_save',
        description: 'Make a panel, or change its fields and summary tiles. It gets a form and a list by itself.',
        input: PanelChange,
        run(spec) {
          require(spec.id, 'own');
          return panels.save(spec, actor);
        },
      }),
      tool({
        name: 'panel_change_rows',
        description: "Add, update or remove a panel's rows, all or none. Dates are YYYY-MM-DD.",
        input: RowChanges,
        run(changes) {
          require(changes.id, 'edit');
          return { added: panels.change(changes, actor) };
        },
      }),
    ].map((each) => ({ ...each, isExtra: true }));
  }, 'member');
}
