-- What the timer reads comes first, so that it never has to page through a long prompt.
CREATE TABLE routines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Where it stands in its schedule. See Position in routines.rs.
    next_ms INTEGER,
    cursor_ms INTEGER NOT NULL,
    anchor_ms INTEGER NOT NULL,
    cursor_local TEXT,
    bot_id INTEGER REFERENCES bots ON DELETE SET NULL,
    paused INTEGER NOT NULL,
    created_at_ms INTEGER NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    ceiling TEXT NOT NULL,
    private INTEGER NOT NULL,
    request TEXT,
    settings TEXT NOT NULL
) STRICT;

-- A run that waits has no start and no outcome. One row can stand for a span of missed runs.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    routine_id INTEGER NOT NULL REFERENCES routines ON DELETE CASCADE,
    cause TEXT NOT NULL,
    due_ms INTEGER NOT NULL,
    count INTEGER NOT NULL,
    last_due_ms INTEGER NOT NULL,
    started_ms INTEGER,
    ended_ms INTEGER,
    outcome TEXT,
    late INTEGER NOT NULL,
    quiet INTEGER NOT NULL,
    problem TEXT,
    usage TEXT NOT NULL,
    turn_id INTEGER,
    item_id INTEGER,
    -- The turn of a bot that asked for it.
    asker TEXT
) STRICT;
CREATE INDEX runs_by_routine ON runs (routine_id);
CREATE INDEX runs_by_time ON runs (routine_id, last_due_ms);
CREATE INDEX runs_open ON runs (routine_id) WHERE outcome IS NULL;

-- What triggers have brought for the run that waits.
CREATE TABLE payloads (
    id INTEGER PRIMARY KEY,
    routine_id INTEGER NOT NULL REFERENCES routines ON DELETE CASCADE,
    private INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX payloads_by_routine ON payloads (routine_id);

-- A routine's last report, which its next run is given.
CREATE TABLE reports (
    routine_id INTEGER PRIMARY KEY REFERENCES routines ON DELETE CASCADE,
    at_ms INTEGER NOT NULL,
    private INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
