CREATE TABLE computers (
    name_key TEXT PRIMARY KEY,
    settings TEXT NOT NULL
) STRICT;

CREATE TABLE grants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    -- Empty for a site or an address.
    computer TEXT NOT NULL,
    coverage TEXT NOT NULL,
    level TEXT NOT NULL,
    without_undo INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX grants_by_bot ON grants (bot_id, computer, coverage);

-- What the gate allowed and refused. It outlasts a removed bot.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bot_id INTEGER NOT NULL,
    at_ms INTEGER NOT NULL,
    computer TEXT NOT NULL,
    summary TEXT NOT NULL,
    ruling TEXT NOT NULL
) STRICT;

CREATE INDEX items_changes ON items (bot_id) WHERE body ->> 'kind' = 'changes';
