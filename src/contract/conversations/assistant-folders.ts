const OWN_FOLDER =
  /(?<=[/\\]assistant)[/\\](\d{4}-\d\d-\d\d-[\da-f]{8}|schedules|(schedules|process|handover|variation)-[\w-]+)$/;

/** The folders of the assistant's conversations are shown and counted as the one that holds them. */
export const shownFolder = (path: string) => path.replace(OWN_FOLDER, '');

/** The kinds of run that have a folder to themselves. There may be many thousands, so no list of projects has them. */
export const RUN_FOLDER_KINDS = ['process', 'handover'] as const;

/** Whether a path, or a project's id, may be that of such a folder. */
export const mayBeRunFolder = (pathOrId: string) => /[/\\-]assistant[/\\-](process|handover)-/.test(pathOrId);

/** The variation of a shared folder in which this path lies. */
export const variationIdOf = (path: string) => /[/\\]assistant[/\\]variation-([\w-]+)([/\\]|$)/.exec(path)?.[1];
