const OWN_FOLDER = /(?<=[/\\]assistant)[/\\](\d{4}-\d\d-\d\d-[\da-f]{8}|schedules|process-[\w-]+)$/;

/** The folders of the assistant's conversations are shown and counted as the one that holds them. */
export const shownFolder = (path: string) => path.replace(OWN_FOLDER, '');
