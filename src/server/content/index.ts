import type { Conversations } from '../conversations/index.ts';
import type { Area } from '../platform/area.ts';
import type { Platform } from '../platform/index.ts';
import type { Workbench } from '../workbench/index.ts';
import { Apps, appRoutes } from './apps/index.ts';
import { Documents, documentRoutes } from './documents/index.ts';
import { Library } from './library/index.ts';
import { Panels, offerPanelTools, panelRoutes } from './panels/index.ts';
import { type AssistantPort, Folders, Variations, folderRoutes, offerFolderTools } from './shared-folders/index.ts';
import { type Skills, skillRoutes } from './skills/index.ts';

export type Content = ReturnType<typeof wireContent>;

/** What people and agents make together: documents, panels, shared folders and skills. */
export function wireContent(
  platform: Platform,
  conversations: Conversations,
  { trash }: Workbench,
  { skills, assistant }: { skills: Skills; assistant: AssistantPort },
) {
  const { config, children, db, announcer, access, audit } = platform;
  const { agents, catalog, records, projects, confinement, uploads, policy, sessions, observers, tools } =
    conversations;

  const apps = new Apps({ config, children });
  const documents = new Documents({
    config,
    access,
    db,
    announcer,
    apps,
    uploads,
    records,
    sessions,
    observers,
    policy,
    tools,
  });
  const panels = new Panels({ db, announcer, access });
  offerPanelTools(panels, { tools, access, projects });
  const folders = new Folders({ config, db, announcer, access });
  const variations = new Variations({
    config,
    db,
    audit,
    catalog,
    records,
    projects,
    sessions,
    observers,
    documents,
    folders,
    assistant,
  });
  offerFolderTools({ config, db, access, tools, sessions, uploads, folders, variations });
  const library = new Library({ access, catalog, uploads, documents, folders });

  const area: Area = {
    mount({ route, socket }) {
      skillRoutes(route, { announcer, agents, catalog, sessions, trash, skills });
      appRoutes(route, apps);
      documentRoutes(route, documents, confinement);
      panelRoutes(route, panels, documents.formats);
      folderRoutes(route, folders, variations, documents.formats);
      route('GET /api/library', ({ q, limit }, { actor }) => library.list(actor, q, limit));
      socket('/ws/document', (editor, caller) => documents.links.accept(editor, caller));
    },
    purgeOld: () => Promise.all([documents.store.purgeOld(), variations.purgeOld()]),
    drain: () => Promise.all([variations.drain().then(() => folders.drain()), documents.close()]),
  };

  return { area, documents, panels, folders, variations };
}
