-- What a watch or a folder last saw. It counts only while the routine's bot and trigger are `subject`.
CREATE TABLE trigger_states (
    routine INTEGER PRIMARY KEY REFERENCES routines ON DELETE CASCADE,
    subject TEXT NOT NULL,
    problem TEXT NOT NULL,
    baseline BLOB
) STRICT;

-- The secrets themselves are in the keychain.
CREATE TABLE webhook_secrets (
    routine INTEGER PRIMARY KEY REFERENCES routines ON DELETE CASCADE,
    key_handle TEXT NOT NULL
) STRICT;

-- Hashes of the ids and bodies of recent deliveries, numbered for each routine.
CREATE TABLE delivery_marks (
    routine INTEGER NOT NULL REFERENCES routines ON DELETE CASCADE,
    number INTEGER NOT NULL,
    mark BLOB NOT NULL,
    PRIMARY KEY (routine, number),
    UNIQUE (routine, mark)
) STRICT, WITHOUT ROWID;

CREATE TABLE webhook_port (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    port INTEGER NOT NULL
) STRICT;
