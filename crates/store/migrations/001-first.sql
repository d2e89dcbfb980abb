CREATE TABLE settings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    settings TEXT NOT NULL
) STRICT;

CREATE TABLE view_tokens (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE providers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name_key TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,
    -- Says where the key is kept. The key itself is never in this database.
    key_handle TEXT
) STRICT;

CREATE TABLE bots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name_key TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,
    -- A name inside the bots' folder, so that the whole can be moved.
    folder TEXT NOT NULL UNIQUE,
    is_primary INTEGER NOT NULL,
    -- The newest settled turn that the person has seen.
    read_turn INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE drafts (
    bot_id INTEGER PRIMARY KEY REFERENCES bots ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    origin TEXT NOT NULL,
    started_at_ms INTEGER NOT NULL,
    outcome TEXT,
    settled_at_ms INTEGER
) STRICT;
CREATE INDEX turns_by_bot ON turns (bot_id);
CREATE INDEX turns_unsettled ON turns (bot_id) WHERE outcome IS NULL;

-- The chat is in the order of id. The model's view is in the order of (step, id): a step is the
-- messages that a request delivered, then the reply to it. So a message that arrives during a
-- reply never stands between a call and its result.
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    turn_id INTEGER,
    at_ms INTEGER NOT NULL,
    -- NULL for what the model is never sent, and for a message that still waits.
    step INTEGER,
    -- A message that waits, or a reply or call that has not finished.
    is_open INTEGER NOT NULL,
    -- For the model alone: the local time of a message, or the id of a call.
    label TEXT,
    body TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX items_by_bot ON items (bot_id);
CREATE INDEX items_by_step ON items (bot_id, step) WHERE step IS NOT NULL;
CREATE INDEX items_open ON items (bot_id) WHERE is_open;

-- The words of finished messages, by item id. See search.rs for how they are split.
CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1);
CREATE TRIGGER items_leave_words AFTER DELETE ON items BEGIN
    DELETE FROM words WHERE rowid = old.id;
END;

CREATE TABLE pictures (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    position INTEGER NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (item_id, position)
) STRICT;

-- A step's reply in its provider's own form, which carries signed reasoning.
CREATE TABLE native_replies (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    step INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (bot_id, step)
) STRICT;

-- Which part of the chat the model is sent. No row means all of it.
CREATE TABLE contexts (
    bot_id INTEGER PRIMARY KEY REFERENCES bots ON DELETE CASCADE,
    bounds TEXT NOT NULL
) STRICT;

-- One row for each request to a provider.
CREATE TABLE spending (
    id INTEGER PRIMARY KEY,
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    turn_id INTEGER NOT NULL,
    at_ms INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    dollars REAL
) STRICT;
CREATE INDEX spending_by_time ON spending (bot_id, at_ms);
CREATE INDEX spending_by_turn ON spending (turn_id);
