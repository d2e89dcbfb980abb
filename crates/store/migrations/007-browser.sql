-- A row with no name is its maker's "Default". One with neither has been removed, and stays until
-- its folder and its key are gone too.
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    name_key TEXT UNIQUE,
    maker INTEGER REFERENCES bots ON DELETE SET NULL,
    has_logins INTEGER NOT NULL DEFAULT 0,
    -- Says where the key to its cookies is kept.
    key_handle TEXT
) STRICT;
CREATE UNIQUE INDEX default_profiles ON profiles (maker) WHERE name IS NULL;

INSERT INTO profiles (maker) SELECT id FROM bots ORDER BY id;

-- A bot with no row here uses its "Default".
CREATE TABLE current_profiles (
    bot_id INTEGER PRIMARY KEY REFERENCES bots ON DELETE CASCADE,
    profile_id INTEGER NOT NULL REFERENCES profiles
) STRICT;

CREATE TABLE search_service (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    service TEXT NOT NULL,
    key_handle TEXT
) STRICT;
