import { useQuery } from '@tanstack/react-query';
import type { Project, SessionSummary } from '../../../contract/conversations/projects.ts';
import { api, refresh } from '../../platform/api.ts';
import { projectsQuery, refreshLists } from '../history/index.ts';

/** With the folders of workspaces and of the assistant, whose pages open but which no list offers. See `projectsQuery`. */
export const useAllProjects = (including?: string) => useQuery(projectsQuery(including));

const ownOnly = (projects: Project[]) => projects.filter(({ partOf, ofAssistant }) => !partOf && !ofAssistant);
export const useProjects = () => useQuery({ ...projectsQuery(), select: ownOnly });

/** The folder that a conversation works in or, while its workspace is not there, its project. */
export const projectOf = (session: SessionSummary | undefined, projects: Project[] = []) =>
  projects.find(({ path }) => path === session?.projectPath) ?? projects.find(({ path }) => path === session?.partOf);

export async function setTrusted({ id }: Project, trusted: boolean): Promise<void> {
  await api('PATCH /api/ws/project', { id, trusted });
  await Promise.all([refreshLists(), refresh('GET /api/workspace/options', 'GET /api/workspace')]);
}
