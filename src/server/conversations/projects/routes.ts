import type { Access } from '../../platform/access.ts';
import type { Config } from '../../platform/config.ts';
import { OK, type Router } from '../../platform/router.ts';
import type { Catalog } from '../history/index.ts';
import { completeFolder } from './folders.ts';
import type { Moves } from './moves.ts';
import type { Projects } from './projects.ts';

interface Parts {
  config: Config;
  projects: Projects;
  moves: Moves;
  catalog: Catalog;
  access: Access;
}

export function projectRoutes(route: Router, { config, projects, moves, catalog, access }: Parts): void {
  route('GET /api/ws/projects', async ({ workspaces, including }, { actor, sees }) =>
    [...(await projects.list(including)), ...(workspaces ? await projects.worktrees() : [])]
      .filter(({ path }) => sees(path))
      .map((project) =>
        access.worksIn(actor, project.path)
          ? project
          : { ...project, isViewOnly: true, hasFixedFiles: access.rightIn(actor, project.path) === 'view' },
      ),
  );
  route('POST /api/ws/project', async (given, { actor }) => {
    const { path } = await projects.register(given.path, actor);
    await moves.recognise(path, actor);
    return { ...OK, project: await projects.requirePath(path) };
  });
  route('POST /api/ws/project/move', async ({ id, path }, { actor }) => {
    const to = await moves.move((await projects.require(id)).path, path, actor);
    return { ...OK, project: await projects.requirePath(to) };
  });
  route('PATCH /api/ws/project', async ({ id, trusted }, { actor }) => {
    projects.save((await projects.require(id)).path, { trusted, removed: false }, actor);
    return OK;
  });
  route('POST /api/ws/session/new', async ({ projectId, agent }, { actor }) => ({
    sessionId: catalog.createDraft(agent, (await projects.require(projectId)).path, actor).id,
  }));
  route('GET /api/ws/folders', ({ prefix }) => completeFolder(prefix, config.userHome));
}
