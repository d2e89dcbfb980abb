//! Examines the database that an engine has left.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use crate::*;

/// The newest turn and item that were stored.
#[derive(Debug, Clone, Copy)]
pub struct Newest {
    pub turn: TurnId,
    pub item: ItemId,
}

/// Works on a copy, so that the next engine still has to recover the log itself.
pub fn examine(data: &Path) -> Newest {
    let copy = tempfile::tempdir().unwrap();
    for name in ["anybot.db", "anybot.db-wal"].into_iter().filter(|name| data.join(name).exists()) {
        fs::copy(data.join(name), copy.path().join(name)).unwrap();
    }
    let database = Connection::open(copy.path().join("anybot.db")).unwrap();
    database.pragma_update(None, "synchronous", "OFF").unwrap();
    let verdict: String =
        database.pragma_query_value(None, "integrity_check", |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    let number = |sql| database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(number("SELECT count(*) FROM pragma_foreign_key_check"), 0);
    Newest {
        turn: TurnId(number("SELECT coalesce(max(id), 0) FROM turns")),
        item: ItemId(number("SELECT coalesce(max(id), 0) FROM items")),
    }
}
