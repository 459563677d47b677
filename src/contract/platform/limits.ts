const MiB = 1024 * 1024;

/** Every size and count that Madang enforces. docs/operating/configuration.md lists them for users. */
export const LIMITS = {
  frameBytes: 5 * MiB,
  bodyBytes: 12 * MiB,
  /** One line from a program, such as one message of an agent or a connector. */
  lineBytes: 128 * MiB,
  promptChars: 1_000_000,
  uploadBytes: 25 * MiB,
  attachmentsPerPrompt: 20,
  waitingPrompts: 100,
  workingSessions: 64,
  warmAgents: 2,
  warmAgentSeconds: 60,
  titleChars: 200,
  pageMessages: 5000,
  pageBytes: 8 * MiB,
  /** Longer text travels as a preview, and the rest is fetched on demand. */
  previewMessageChars: 60_000,
  previewToolChars: 6000,
  trashDays: 30,
  /** An agent whose process cannot be checked is in doubt after this much silence. */
  unsureMinutes: 15,
  timelineHours: 12,
  timelineChanges: 10_000,
  workflowBytes: 256 * 1024,
  workflowSteps: 100,
  stepRounds: 10,
  /** Steps done in one run, each round counted. */
  runVisits: 500,
  /** A process also visits its events and gateways. Its agents' visits are bound by `runVisits`. */
  processVisits: 5000,
  /** In this many days, an instance earns as many visits again. */
  processRenewalDays: 20,
  /** Of one multi-instance step. */
  processRounds: 200,
  /** How long a step waits for its agent's background command before it tells the agent, and again before it asks. */
  backgroundSeconds: 30,
  /** How often a step may lose its worker. */
  stepMoves: 5,
  /** Agents at work on all workers together. It leaves room under `workingSessions`. */
  remoteAgents: 48,
  stepOutputChars: 50_000,
  /** Open at once, in one project. */
  workspaces: 200,
  /** The results of older runs are reached from their runs. */
  listedRunTasks: 50,
  workspacePorts: 10,
  /** What a task keeps of its first prompt, as its goal. */
  goalChars: 20_000,
  /** How long the folders of a run stay after its end. Its commits stay until it is deleted. */
  runFolderDays: 7,
  workspaceSettingChars: 20_000,
  /** How often one landing goes back to its agent. */
  landingRounds: 2,
  /** How long a set-up or a landing's check may be silent. */
  silentMinutes: 15,
  /** Open issues with one label that a poll reads. */
  polledIssues: 5000,
  issuePromptChars: 40_000,
  teamMembers: 16,
  teamTasks: 1000,
  /** Older ones are deleted. */
  teamMessages: 2000,
  teamTextChars: 4000,
  teamTemplateBytes: 50 * 1024,
  assistantMessages: 1000,
  /** The router chooses among the conversations of this many last turns. */
  routedTurns: 1000,
  modelCalls: 200,
  /** Requests to the model in one turn of the built-in agent. */
  builtinSteps: 200,
  /** What that agent is told of one tool's result. */
  toolResultChars: 30_000,
  commandMinutes: 30,
  skillBytes: 256 * 1024,
  connectors: 50,
  connectorTools: 1000,
  connectorSeconds: 240,
  /** A call of one of Madang's own tools, which may wait for a person. */
  ownToolHours: 24,
  documentBytes: 50 * MiB,
  unpackedDocumentBytes: 300 * MiB,
  documentParts: 10_000,
  /** One part of a document, apart from the cells of a sheet. */
  documentPartBytes: 30 * MiB,
  documentCells: 2_000_000,
  documentOps: 500,
  pdfPages: 2000,
  fileWorkSeconds: 180,
  documentVersions: 100,
  cardsPerTurn: 20,
  /** The files and folders that are looked at for what a turn has made. */
  cardSearchEntries: 20_000,
  liveToolMinutes: 30,
  ticketSeconds: 30,
  /** In one field of a form. */
  formFiles: 20,
  reasonChars: 4000,
  /** How often the reminder of one step is repeated. */
  reminders: 30,
  exportedInstances: 100_000,
  processBytes: 2 * MiB,
  processElements: 300,
  processFlows: 1000,
  logBytes: 1024 * MiB,
  logEvents: 10_000_000,
  /** Of a log in XES, for its events and for its traces. */
  logKeys: 1000,
  /** The commonest are analysed, and all are counted. */
  shownActivities: 200,
  shownEdges: 2000,
  offeredActivities: 2000,
  miningFilters: 50,
  replayedCases: 1000,
  /** How long a log stays in memory after the last question about it. */
  keptLogMinutes: 10,
  minedRuns: 500,
  minedConversations: 100,
  tableColumns: 1000,
  panels: 50,
  panelFields: 30,
  panelRows: 20_000,
  panelRowChars: 10_000,
  panelImportBytes: 10 * MiB,
  people: 500,
  invitationDays: 7,
  passwordChars: 10,
  /** Wrong tries in `loginMinutes`, for one email and from one address. */
  loginsPerEmail: 10,
  loginsPerAddress: 100,
  loginMinutes: 15,
  /** How often the sign-on provider is asked about each account. */
  accountCheckMinutes: 5,
  /** How long a login lasts if the provider gives no refresh token, and while it does not answer. */
  uncheckedLoginHours: 8,
  providerOutageHours: 72,
  folders: 200,
  folderFiles: 10_000,
  folderSkills: 500,
  folderFileBytes: 50 * MiB,
  folderBytes: 1024 * MiB,
  /** Open at once, for one folder. */
  variations: 50,
  shells: 50,
  scrollbackLines: 3000,
  textFileBytes: 10 * MiB,
  fileUploadBytes: 256 * MiB,
  treeNodes: 20_000,
  listedFiles: 500_000,
  watchedFolders: 500,
  searchMatches: 1000,
  searchHits: 1000,
  /** The rest of a longer query is ignored. */
  searchChars: 500,
  searchReadBytes: 256 * MiB,
  changedFiles: 10_000,
  diffBytes: 2 * MiB,
  checkpointFileBytes: 20 * MiB,
  checkpointDays: 30,
  schedules: 100,
  scheduleHistory: 200,
  otherServers: 20,
  pairingMinutes: 5,
  policyRules: 500,
  policyPatternChars: 500,
  policyFileBytes: 64 * 1024,
  policyDecisions: 10_000,
  /** A command that goes past one of these is not understood, so it asks. */
  policyCommandChars: 100_000,
  policyCommandSteps: 500,
  policyCommandDepth: 16,
  policyPaths: 2000,
  policyFolderEntries: 100_000,
} as const;

export const DAY_MS = 86_400_000;
