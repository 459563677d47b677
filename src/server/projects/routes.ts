import type { Catalog } from '../history/index.ts';
import type { Access } from '../platform/access.ts';
import type { Config } from '../platform/config.ts';
import { OK, type Router } from '../platform/router.ts';
import { completeFolder } from './folders.ts';
import type { Projects } from './projects.ts';

export function projectRoutes(
  route: Router,
  { config, projects, catalog, access }: { config: Config; projects: Projects; catalog: Catalog; access: Access },
): void {
  route('GET /api/ws/projects', async (_, { actor, sees }) =>
    (await projects.list())
      .filter(({ path }) => sees(path))
      .map((project) =>
        access.worksIn(actor, project.path)
          ? project
          : { ...project, isViewOnly: true, hasFixedFiles: access.rightIn(actor, project.path) === 'view' },
      ),
  );
  route('POST /api/ws/project', async ({ path }, { actor }) => ({
    ...OK,
    project: await projects.register(path, actor),
  }));
  route('PATCH /api/ws/project', async ({ id, trusted }, { actor }) => {
    projects.save((await projects.require(id)).path, { trusted, removed: false }, actor);
    return OK;
  });
  route('POST /api/ws/session/new', async ({ projectId, agent }, { actor }) => ({
    sessionId: catalog.createDraft(agent, (await projects.require(projectId)).path, actor).id,
  }));
  route('GET /api/ws/folders', ({ prefix }) => completeFolder(prefix, config.userHome));
}
