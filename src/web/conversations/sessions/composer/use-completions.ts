import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { apiQuery } from '../../../platform/api.ts';
import { can } from '../../../platform/role.ts';
import type { Suggestion } from '../../../ui/suggestions.tsx';
import { useAgentOptions } from '../../agents/index.ts';
import { useAllProjects } from '../../projects/index.ts';
import type { Target } from '../drafts.ts';
import type { Token } from './tokens.ts';

export function useCompletions({ projectPath, agent }: Target, token: Token | undefined): Suggestion[] {
  const builtIn = useAgentOptions(agent).data?.commands ?? [];
  const own = useQuery({
    ...apiQuery('GET /api/ws/commands', { projectPath, agent }),
    enabled: token?.kind === '/' && can('developer'),
  });
  const files = useQuery({
    ...apiQuery('GET /api/ws/file-names', { projectPath, q: token?.query }),
    enabled: token?.kind === '@',
    staleTime: 0,
    placeholderData: keepPreviousData,
  });
  const isTrusted = useAllProjects(projectPath).data?.find(({ path }) => path === projectPath)?.trusted;
  if (!token) return [];
  if (token.kind === '@') return (files.data ?? []).map((path) => ({ value: path, label: path }));

  const query = token.query.toLowerCase();
  const place = ({ name }: { name: string }) =>
    name.toLowerCase() === query ? -0.5 : name.toLowerCase().indexOf(query);
  return [...(own.data ?? []).filter(({ source }) => isTrusted || source !== 'project'), ...builtIn]
    .filter(
      (command, index, all) => place(command) > -1 && all.findIndex(({ name }) => name === command.name) === index,
    )
    .toSorted((a, b) => place(a) - place(b))
    .map(({ name, argumentHint, description }) => ({
      value: name,
      label: `/${name}`,
      hint: `${argumentHint} ${description}`.trim(),
    }));
}
