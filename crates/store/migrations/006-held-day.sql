-- The day that daily caps were counting when the time zone last changed.
CREATE TABLE held_day (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    start_ms INTEGER NOT NULL,
    end_ms INTEGER NOT NULL
) STRICT;
