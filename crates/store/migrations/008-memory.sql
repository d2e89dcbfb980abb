CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    at_ms INTEGER NOT NULL,
    -- See Author in notes.rs.
    author TEXT NOT NULL,
    private INTEGER NOT NULL,
    sources TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_bot ON notes (bot_id);

-- The notes as a context was shown them before it wrote one itself. A row lapses when the
-- context's first step moves on, which is at a summary or a new topic.
CREATE TABLE note_snapshots (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    lane INTEGER NOT NULL,
    first_step INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (bot_id, lane)
) STRICT;

-- The items after `after_item`, up to `last_item`, were written while the chat was marked private.
CREATE TABLE private_spans (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    after_item INTEGER NOT NULL,
    last_item INTEGER
) STRICT;
CREATE INDEX private_spans_by_bot ON private_spans (bot_id);

-- Nothing says which earlier topics were private, so all of them count.
INSERT INTO private_spans
SELECT id, 0, iif(
    (SELECT bounds ->> 'private' FROM contexts WHERE bot_id = bots.id AND lane = 0),
    NULL,
    (SELECT coalesce(max(id), 0) FROM items WHERE bot_id = bots.id)
) FROM bots;
