CREATE TABLE skills (
    name TEXT PRIMARY KEY,
    description TEXT NOT NULL,
    on_request INTEGER NOT NULL,
    -- Under `skills/` in the data folder. It is a digest of the files, which never change.
    folder TEXT NOT NULL,
    origin TEXT NOT NULL,
    private INTEGER NOT NULL
) STRICT;

CREATE TABLE bot_skills (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    skill TEXT NOT NULL REFERENCES skills ON DELETE CASCADE,
    PRIMARY KEY (bot_id, skill)
) STRICT, WITHOUT ROWID;
