import { HAND_OVER } from '../../../contract/platform/roles.ts';
import type { Cutoff, Departure } from '../../platform/cutoff.ts';
import type { Parts } from './parts.ts';
import { problems } from './problems.ts';
import type { Setup } from './store.ts';

const isForPeople = ({ steps }: Setup) =>
  steps.every((step) => (step.flow ? step.flow.node.kind !== 'agent' : step.handOver));

/** Marks the runs that must stop as paused, and returns their ids. One that only people do goes on, since others wait for it. */
export function pauseCutOff({ store }: Parts, { covers, departure }: Cutoff): string[] {
  return store.placesOfRunning().flatMap(({ id, projectPath, actor }) => {
    const setup = covers(actor, projectPath) && store.setupOf(id);
    if (!setup || (departure && isForPeople(setup))) return [];
    const reason = departure ? problems.pausedForPerson({ name: departure.name }) : problems.pausedForProject();
    store.update(id, { status: 'paused', error: reason.inLanguage(setup.language) });
    return id;
  });
}

/** Gives the heir the runs that the person can no longer see to. */
export function passOnRuns({ access, projects, store }: Parts, { person, heir }: Departure): void {
  for (const id of store.actingFor(person)) {
    const { projectPath, process, origin, status } = store.require(id);
    if (access.worksIn(person, projectPath)) continue;
    const involvesOthers = (process !== undefined || origin === HAND_OVER) && /^(running|paused)$/.test(status);
    if (involvesOthers) projects.passOn(projectPath, heir);
    if (involvesOthers && access.people.has(person)) access.share(`project:${projectPath}`, person, 'view', heir);
    if (involvesOthers || access.worksIn(heir, projectPath)) store.passOn(id, heir);
  }
}
