-- MCP servers. A command line or an address may hold a key, so each whole set-up is kept with the keys.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    -- What may be shown of the set-up.
    outline TEXT NOT NULL,
    key_handle TEXT,
    token_handle TEXT,
    trusts_read_only INTEGER NOT NULL DEFAULT 0,
    tool_count INTEGER,
    -- As last listed, so that a server need not run until one of them is called.
    tools TEXT
) STRICT;

CREATE TABLE server_bots (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    PRIMARY KEY (bot_id, server_id)
) STRICT, WITHOUT ROWID;
