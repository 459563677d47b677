/** Applied in order; the count applied is SQLite's `user_version`. Never edit a released one. */
export const MIGRATIONS = [
  `
  CREATE TABLE browsers (
    secretHash TEXT PRIMARY KEY,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE projects (
    path TEXT PRIMARY KEY,
    trusted INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    projectPath TEXT NOT NULL,
    isDraft INTEGER NOT NULL DEFAULT 0,
    draftTitle TEXT,
    title TEXT,
    archived INTEGER NOT NULL DEFAULT 0,
    trashId TEXT,
    settings TEXT,
    usage TEXT,
    failure TEXT,
    running INTEGER NOT NULL DEFAULT 0,
    nextSeq INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE prompts (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    commandId TEXT,
    sessionId TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    state TEXT NOT NULL,
    text TEXT NOT NULL,
    attachments TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    UNIQUE (actor, commandId)
  ) STRICT;
  CREATE INDEX promptsBySession ON prompts (sessionId, state);

  CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    sessionId TEXT REFERENCES sessions ON DELETE CASCADE,
    request TEXT NOT NULL,
    outcome TEXT,
    answer TEXT,
    answeredBy TEXT,
    resolvedAt INTEGER,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX waitingRequests ON requests (createdAt) WHERE outcome IS NULL;

  CREATE TABLE uploads (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    mediaType TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE trash (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    projectPath TEXT NOT NULL,
    files TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE checkpoints (
    id TEXT PRIMARY KEY,
    sessionId TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    messageId TEXT NOT NULL,
    root TEXT NOT NULL,
    start TEXT,
    edits TEXT NOT NULL DEFAULT '[]',
    state TEXT NOT NULL DEFAULT 'open',
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX checkpointsBySession ON checkpoints (sessionId);

  ALTER TABLE trash ADD COLUMN cause TEXT;
  ALTER TABLE trash ADD COLUMN marks TEXT;

  ALTER TABLE browsers ADD COLUMN id TEXT NOT NULL DEFAULT '';
  ALTER TABLE browsers ADD COLUMN userAgent TEXT NOT NULL DEFAULT '';
  ALTER TABLE browsers ADD COLUMN lastSeenAt INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE browsers ADD COLUMN push TEXT;
  UPDATE browsers SET id = lower(hex(randomblob(16))), lastSeenAt = createdAt;

  CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT;

  CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    url TEXT NOT NULL UNIQUE,
    token TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE gitLogins (
    origin TEXT PRIMARY KEY,
    username TEXT NOT NULL,
    token TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE sessions ADD COLUMN nativeId TEXT;
  ALTER TABLE sessions ADD COLUMN continues TEXT;

  CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    command TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE policyPresets (
    scope TEXT PRIMARY KEY,
    preset TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE policyRules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope TEXT NOT NULL,
    verdict TEXT NOT NULL,
    kind TEXT NOT NULL,
    pattern TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    UNIQUE (scope, kind, pattern)
  ) STRICT;

  CREATE TABLE policyDecisions (
    id INTEGER PRIMARY KEY,
    projectPath TEXT NOT NULL,
    sessionId TEXT NOT NULL,
    agent TEXT NOT NULL,
    action TEXT NOT NULL,
    verdict TEXT NOT NULL,
    binding INTEGER NOT NULL,
    rule TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE officeChanges (
    id INTEGER PRIMARY KEY,
    agentId TEXT NOT NULL,
    agent TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX officeChangesByAgent ON officeChanges (agentId, id);
  `,
  `
  ALTER TABLE projects ADD COLUMN partOf TEXT;

  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    projectPath TEXT NOT NULL,
    origin TEXT,
    status TEXT NOT NULL,
    run TEXT NOT NULL,
    setup TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE runVisits (
    position INTEGER PRIMARY KEY,
    runId TEXT NOT NULL,
    key TEXT NOT NULL,
    visit TEXT NOT NULL,
    notes TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    UNIQUE (runId, key)
  ) STRICT;

  CREATE TABLE runSessions (
    sessionId TEXT PRIMARY KEY,
    runId TEXT NOT NULL,
    stepId TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE runEvents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    runId TEXT NOT NULL,
    event TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX runEventsByRun ON runEvents (runId, id);
  `,
  `
  CREATE TABLE schedules (
    id TEXT PRIMARY KEY,
    spec TEXT NOT NULL,
    nextAt INTEGER,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE scheduleFirings (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    scheduleId TEXT NOT NULL,
    slot INTEGER NOT NULL,
    manual INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    error TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    UNIQUE (scheduleId, slot, manual)
  ) STRICT;
  `,
  `
  CREATE TABLE teams (
    name TEXT PRIMARY KEY,
    projectPath TEXT NOT NULL,
    template TEXT NOT NULL,
    budget INTEGER NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE teamMembers (
    team TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    id TEXT NOT NULL,
    role TEXT NOT NULL,
    agent TEXT NOT NULL,
    readUpTo INTEGER NOT NULL DEFAULT 0,
    reviewedUpTo INTEGER NOT NULL DEFAULT 0,
    stopped INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (team, id)
  ) STRICT;

  CREATE TABLE teamTasks (
    id TEXT NOT NULL,
    team TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    dod TEXT NOT NULL,
    status TEXT NOT NULL,
    owner TEXT NOT NULL,
    claimant TEXT NOT NULL DEFAULT '',
    dependsOn TEXT NOT NULL,
    priority INTEGER NOT NULL,
    tags TEXT NOT NULL,
    result TEXT NOT NULL DEFAULT '',
    commitId TEXT,
    reminded INTEGER NOT NULL DEFAULT 0,
    finishOrder INTEGER,
    updatedAt INTEGER NOT NULL,
    claimedAt INTEGER,
    completedAt INTEGER,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (team, id)
  ) STRICT;

  CREATE TABLE teamMessages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    sender TEXT NOT NULL,
    recipient TEXT NOT NULL,
    body TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX teamMessagesByTeam ON teamMessages (team, id);

  CREATE TABLE teamTemplates (
    name TEXT PRIMARY KEY,
    yaml TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE trackerHosts (
    origin TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    apiUrl TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE harnesses (
    projectPath TEXT PRIMARY KEY,
    language TEXT NOT NULL,
    withoutFile TEXT,
    lastGood TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE issueClaims (
    runId TEXT PRIMARY KEY,
    projectPath TEXT NOT NULL,
    number INTEGER NOT NULL,
    stage TEXT NOT NULL,
    claim TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX oneClaimAnIssue ON issueClaims (projectPath, number) WHERE stage != 'closed';
  `,
  `
  CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    worker TEXT NOT NULL,
    lastSeenAt INTEGER NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE models (
    tier TEXT PRIMARY KEY,
    spec TEXT NOT NULL,
    key TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE modelCalls (
    id INTEGER PRIMARY KEY,
    call TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE connectors (
    name TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    agents TEXT NOT NULL,
    found TEXT NOT NULL,
    secretNames TEXT NOT NULL,
    secrets TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE assistantMessages (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    sessionId TEXT REFERENCES sessions ON DELETE CASCADE,
    message TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX assistantMessagesBySession ON assistantMessages (sessionId);

  CREATE TABLE assistantTurns (
    position INTEGER PRIMARY KEY,
    promptId TEXT NOT NULL UNIQUE,
    sessionId TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    text TEXT NOT NULL,
    reply TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX assistantTurnsBySession ON assistantTurns (sessionId);
  `,
  `
  CREATE TABLE documents (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    origin TEXT NOT NULL,
    diskHash TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    UNIQUE (actor, path)
  ) STRICT;

  CREATE TABLE documentVersions (
    documentId TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (documentId, number)
  ) STRICT;

  CREATE TABLE documentCards (
    position INTEGER PRIMARY KEY,
    sessionId TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    promptId TEXT NOT NULL,
    documentId TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    anchor TEXT NOT NULL,
    version INTEGER NOT NULL,
    review TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    UNIQUE (sessionId, promptId, documentId)
  ) STRICT;
  CREATE INDEX documentCardsByDocument ON documentCards (documentId);
  `,
  `
  ALTER TABLE requests ADD COLUMN openedAt INTEGER;

  CREATE TABLE processes (
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    xml TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (id, version)
  ) STRICT;

  CREATE TABLE eventLogs (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    options TEXT NOT NULL,
    mined TEXT,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE offeredFlows (
    steps TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE panels (
    id TEXT PRIMARY KEY,
    spec TEXT NOT NULL,
    figures TEXT,
    removed INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE panelRows (
    id INTEGER PRIMARY KEY,
    panelId TEXT NOT NULL,
    data TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX panelRowsByPanel ON panelRows (panelId, removed);
  `,
  `
  CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT UNIQUE,
    role TEXT NOT NULL,
    passwordHash TEXT,
    subject TEXT UNIQUE,
    invitationHash TEXT UNIQUE,
    invitedUntil INTEGER,
    removed INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  INSERT INTO people (id, name, role, actor, createdAt) VALUES ('owner', '', 'admin', 'owner', 0);

  CREATE TABLE shares (
    thing TEXT NOT NULL,
    person TEXT NOT NULL,
    "right" TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (thing, person)
  ) STRICT;
  INSERT INTO shares SELECT 'panel:' || id, actor, 'own', actor, createdAt FROM panels;

  CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    entry TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE roleHolders (
    processId TEXT NOT NULL,
    role TEXT NOT NULL,
    person TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (processId, role)
  ) STRICT;

  CREATE TABLE loginProviders (
    issuer TEXT PRIMARY KEY,
    clientId TEXT NOT NULL,
    secret TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE folders (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    head TEXT NOT NULL,
    summary TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE folderSkills (
    folderId TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (folderId, actor)
  ) STRICT;

  CREATE TABLE variations (
    id TEXT PRIMARY KEY,
    folderId TEXT NOT NULL,
    title TEXT NOT NULL,
    base TEXT NOT NULL,
    tree TEXT NOT NULL,
    path TEXT,
    sessionId TEXT,
    state TEXT NOT NULL,
    changedAt INTEGER NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE teamContributions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    runId TEXT NOT NULL,
    member TEXT NOT NULL,
    taskId TEXT NOT NULL,
    base TEXT NOT NULL,
    restCommit TEXT NOT NULL,
    startCommit TEXT NOT NULL,
    endCommit TEXT,
    tip TEXT NOT NULL DEFAULT '',
    beganInConflict INTEGER NOT NULL DEFAULT 0,
    isTakenOut INTEGER NOT NULL DEFAULT 0,
    isSuperseded INTEGER NOT NULL DEFAULT 0,
    isInherited INTEGER NOT NULL DEFAULT 0,
    isLanded INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX teamContributionsByTeam ON teamContributions (team);

  -- Where the work on these tasks began was not recorded, so it can be handed on but not taken out.
  INSERT INTO teamContributions (team, runId, member, taskId, base, restCommit, startCommit, endCommit, tip, isLanded)
  SELECT task.team, runs.id, claimant, task.id, run ->> 'base', commitId, commitId, commitId, commitId, run ->> 'mergedAt' IS NOT NULL
  FROM teamTasks AS task JOIN runs ON runs.id = (
    SELECT id FROM runs WHERE origin = 'team:' || task.team AND createdAt <= task.completedAt ORDER BY createdAt DESC LIMIT 1
  )
  WHERE commitId IS NOT NULL AND run ->> 'base' IS NOT NULL
  ORDER BY finishOrder;
  ALTER TABLE teamTasks DROP COLUMN commitId;

  CREATE TABLE teamBin (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    item TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE sessions ADD COLUMN folder TEXT;

  CREATE TABLE folderMarks (path TEXT PRIMARY KEY, mark TEXT NOT NULL) STRICT;

  CREATE TABLE worktrees (
    path TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    projectPath TEXT NOT NULL,
    kind TEXT NOT NULL,
    workspaceId TEXT,
    ref TEXT,
    port INTEGER,
    removed INTEGER NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX worktreesByWorkspace ON worktrees (workspaceId);
  CREATE INDEX presentWorktrees ON worktrees (removed, kind, createdAt);

  CREATE TABLE worktreeSetups (path TEXT PRIMARY KEY, setup TEXT NOT NULL) STRICT;

  CREATE TABLE workspaces (
    id TEXT PRIMARY KEY,
    projectPath TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    record TEXT NOT NULL,
    shelved INTEGER NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX workspacesByState ON workspaces (state, shelved, kind, createdAt);

  CREATE TABLE workspaceSettings (projectPath TEXT PRIMARY KEY, settings TEXT NOT NULL) STRICT;

  INSERT INTO workspaces
  SELECT r.id, coalesce(p.partOf, r.projectPath), 'run', iif(run ->> 'mergedAt' IS NULL, 'open', 'removed'),
    json_object('goal', coalesce(nullif(run ->> 'prompt', ''), run ->> 'name'), 'start', run ->> 'base',
      'language', setup ->> 'language'),
    r.status NOT IN ('running', 'paused') AND run ->> 'branch' IS NULL, r.actor, r.createdAt
  FROM runs r LEFT JOIN projects p ON p.path = r.projectPath WHERE run ->> 'base' IS NOT NULL;

  INSERT INTO worktrees
  SELECT p.path, coalesce(root, p.path), partOf, 'run', runId,
    'refs/madang/runs/' || runId || '/' ||
      iif(scope IS NULL, 'work', substr(root, length(rtrim(root, replace(replace(root, '/', ''), char(92), ''))) + 1)),
    NULL, removed, p.actor, p.createdAt
  FROM projects p LEFT JOIN (
    SELECT folder, runId, scope, max(position),
      iif(coalesce(scope, '.') = '.', folder, substr(folder, 1, length(folder) - length(scope) - 1)) AS root
    FROM (
      SELECT visit ->> 'folder' AS folder, runId, position, setup ->> '$.repository.scope' AS scope
      FROM runVisits JOIN runs ON runs.id = runId WHERE run ->> 'base' IS NOT NULL
    ) GROUP BY folder
  ) ON folder = p.path
  WHERE partOf IS NOT NULL;

  DELETE FROM projects WHERE partOf IS NOT NULL;
  ALTER TABLE projects DROP COLUMN partOf;
  `,
  `
  ALTER TABLE browsers ADD COLUMN needsKey INTEGER NOT NULL DEFAULT 0;
  -- Any other port of the host may already hold these cookies.
  UPDATE browsers SET needsKey = 1 WHERE userAgent LIKE 'Mozilla/%';
  `,
  `
  ALTER TABLE projects ADD COLUMN confined INTEGER NOT NULL DEFAULT 0;

  UPDATE projects SET confined = 1 WHERE path IN (
    SELECT r.projectPath FROM runs r
    JOIN processes p ON p.id = run ->> '$.process.id' AND p.version <= run ->> '$.process.version'
    JOIN people ON people.id = p.actor
    WHERE people.role IN ('member', 'viewer')
  );
  `,
  `
  CREATE TABLE providerAccounts (person TEXT PRIMARY KEY, "grant" TEXT, trustedUntil INTEGER) STRICT;
  INSERT INTO providerAccounts (person) SELECT id FROM people WHERE subject IS NOT NULL;
  `,
  `
  ALTER TABLE documentCards ADD COLUMN comparedWith INTEGER;

  -- These reviews only counted things, so none may say that the whole file was compared.
  UPDATE documentCards SET review = json_insert(review, '$[#]',
    json('{"kind":"formats","what":"uncompared","before":1,"after":1,"verdict":"unchecked"}'))
  WHERE review IS NOT NULL;
  UPDATE documentVersions SET version = json_insert(version, '$.review[#]',
    json('{"kind":"formats","what":"uncompared","before":1,"after":1,"verdict":"unchecked"}'))
  WHERE version -> 'review' IS NOT NULL;
  `,
  `
  ALTER TABLE runs ADD COLUMN parked INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD COLUMN processId TEXT AS (run ->> '$.process.id');
  CREATE INDEX runsByStatus ON runs (status, parked);
  CREATE INDEX runsByTime ON runs (createdAt);
  CREATE INDEX runsByProject ON runs (projectPath, createdAt);
  CREATE INDEX runsByOrigin ON runs (origin, createdAt);
  CREATE INDEX runsByProcess ON runs (processId, createdAt);

  ALTER TABLE requests ADD COLUMN runId TEXT AS (request ->> 'runId');
  ALTER TABLE requests ADD COLUMN assignee TEXT AS (request ->> 'assignee');
  CREATE INDEX requestsByRun ON requests (runId, outcome, createdAt);
  CREATE INDEX requestsByAssignee ON requests (assignee, outcome, createdAt);

  CREATE TABLE alarms (kind TEXT NOT NULL, key TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (kind, key)) STRICT;
  CREATE INDEX alarmsByTime ON alarms (at);

  CREATE TABLE wakeUps (
    position INTEGER PRIMARY KEY,
    runId TEXT NOT NULL,
    key TEXT NOT NULL,
    subject TEXT NOT NULL,
    topic TEXT NOT NULL,
    value TEXT,
    givenAt INTEGER,
    UNIQUE (runId, key, topic, subject)
  ) STRICT;
  CREATE INDEX awaitedWakeUps ON wakeUps (topic, position) WHERE givenAt IS NULL;
  `,
  `
  CREATE TABLE constraintNotices (
    processId TEXT NOT NULL,
    stepId TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    PRIMARY KEY (processId, stepId)
  ) STRICT;
  `,
  `
  UPDATE audit SET entry = json_set(entry, '$.detail', replace(entry ->> 'detail', people.id, people.name))
  FROM people WHERE entry ->> 'subject' = 'POST /api/process/holder' AND entry ->> 'detail' LIKE '%person: ' || people.id;

  CREATE TABLE fetchedFiles (
    id INTEGER PRIMARY KEY, folderId TEXT NOT NULL, file TEXT NOT NULL, hash TEXT NOT NULL, bytes INTEGER NOT NULL,
    path TEXT NOT NULL, sessionId TEXT NOT NULL, variationId TEXT, actor TEXT NOT NULL, createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX fetchedFilesByFile ON fetchedFiles (folderId, file);
  `,
  `
  CREATE TABLE processRequests (
    runId TEXT PRIMARY KEY,
    words TEXT NOT NULL,
    actor TEXT NOT NULL,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX processRequestsByPerson ON processRequests (actor, createdAt);
  INSERT INTO processRequests
  SELECT id,
    lower(concat_ws(' ', run ->> 'name', (SELECT group_concat(value, ' ') FROM json_each(run, '$.process.values')))),
    coalesce(run ->> 'startedBy', actor), createdAt
  FROM runs WHERE run -> 'process' IS NOT NULL;

  CREATE TABLE personSteps (
    requestId TEXT PRIMARY KEY,
    runId TEXT NOT NULL,
    processId TEXT NOT NULL,
    title TEXT NOT NULL,
    person TEXT NOT NULL,
    isApproval INTEGER,
    createdAt INTEGER NOT NULL,
    dueAt INTEGER,
    remindedAt INTEGER,
    answeredAt INTEGER,
    choice TEXT,
    reason TEXT,
    isRefusal INTEGER NOT NULL DEFAULT 0,
    words TEXT NOT NULL
  ) STRICT;
  CREATE INDEX personStepsByPerson ON personSteps (person, answeredAt);
  CREATE INDEX personStepsByRun ON personSteps (runId);
  CREATE INDEX waitingPersonSteps ON personSteps (processId) WHERE answeredAt IS NULL;
  CREATE INDEX unclassedPersonSteps ON personSteps (requestId) WHERE isApproval IS NULL;
  INSERT INTO personSteps (requestId, runId, processId, title, person, isApproval, createdAt, answeredAt, choice, words)
  SELECT q.id, r.id, r.run ->> '$.process.id', request ->> 'toolName', coalesce(answeredBy, request ->> 'assignee', q.actor),
    iif(outcome IS NULL, NULL, 0), q.createdAt, resolvedAt, nullif(answer ->> '$.answers.":"', ''),
    lower(concat_ws(' ', request ->> 'toolName', (SELECT group_concat(value, ' ') FROM json_each(answer, '$.answers'))))
  FROM requests q JOIN runs r ON r.id = request ->> 'runId'
  WHERE r.run -> 'process' IS NOT NULL AND request -> '$.input.form' IS NOT NULL;

  CREATE TABLE instanceFiles (runId TEXT NOT NULL, uploadId TEXT NOT NULL, PRIMARY KEY (runId, uploadId)) STRICT;

  CREATE TABLE roleRenames (
    processId TEXT NOT NULL,
    version INTEGER NOT NULL,
    oldRole TEXT NOT NULL,
    newRole TEXT NOT NULL,
    PRIMARY KEY (processId, version, oldRole)
  ) STRICT;
  `,
  `
  CREATE INDEX runsByActor ON runs (actor, createdAt);
  CREATE INDEX sharesByPerson ON shares (person, thing);
  `,
  `
  ALTER TABLE eventLogs ADD COLUMN endings TEXT;
  `,
];
