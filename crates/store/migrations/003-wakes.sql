-- A lane is one context of a bot: 0 is its chat, and a routine's run or a helper has its own.
ALTER TABLE items ADD COLUMN lane INTEGER NOT NULL DEFAULT 0;
DROP INDEX items_by_step;
CREATE INDEX items_by_step ON items (bot_id, lane, step) WHERE step IS NOT NULL;

ALTER TABLE native_replies RENAME TO old_native_replies;
CREATE TABLE native_replies (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    lane INTEGER NOT NULL,
    step INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (bot_id, lane, step)
) STRICT;
INSERT INTO native_replies SELECT bot_id, 0, step, json FROM old_native_replies;
DROP TABLE old_native_replies;

ALTER TABLE contexts RENAME TO old_contexts;
CREATE TABLE contexts (
    bot_id INTEGER NOT NULL REFERENCES bots ON DELETE CASCADE,
    lane INTEGER NOT NULL,
    bounds TEXT NOT NULL,
    PRIMARY KEY (bot_id, lane)
) STRICT;
INSERT INTO contexts SELECT bot_id, 0, bounds FROM old_contexts;
DROP TABLE old_contexts;

-- It ended with nothing for the person to read.
ALTER TABLE turns ADD COLUMN is_quiet INTEGER NOT NULL DEFAULT 0;
-- It belongs to a helper or a quiet run, and so is never a bot's last line.
ALTER TABLE items ADD COLUMN is_aside INTEGER NOT NULL DEFAULT 0;
CREATE INDEX items_spoken ON items (bot_id)
WHERE NOT is_aside AND body ->> 'kind' IN ('user', 'assistant-text');

-- A request also counts towards the caps of each turn that woke the bot that made it.
CREATE TABLE shares (
    spending_id INTEGER NOT NULL REFERENCES spending ON DELETE CASCADE,
    bot_id INTEGER NOT NULL,
    turn_id INTEGER NOT NULL,
    at_ms INTEGER NOT NULL,
    PRIMARY KEY (spending_id, turn_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX shares_by_time ON shares (bot_id, at_ms);
CREATE INDEX shares_by_turn ON shares (turn_id);

-- A grant that holds only while the bot works for this other one. 0 for the bot's own.
ALTER TABLE grants ADD COLUMN for_bot INTEGER NOT NULL DEFAULT 0;
DROP INDEX grants_by_bot;
CREATE UNIQUE INDEX grants_by_bot ON grants (bot_id, for_bot, computer, coverage);
CREATE TRIGGER bots_leave_grants AFTER DELETE ON bots BEGIN
    DELETE FROM grants WHERE for_bot = old.id;
END;
