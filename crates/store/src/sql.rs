//! The few shapes of statement that the other files use.

use anybot_protocol::Problem;
use caseless::Caseless;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use crate::Result;

/// The tables, within one read or one transaction.
pub struct Tables<'a>(pub(crate) &'a Connection);

impl Tables<'_> {
    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.0.prepare_cached(sql).and_then(|mut it| it.execute(params)).map_err(Fault)?;
        Ok(())
    }

    pub(crate) fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.run(sql, params)?;
        Ok(self.0.last_insert_rowid())
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        let mut statement = self.0.prepare_cached(sql).map_err(Fault)?;
        Ok(statement.query_row(params, read).optional().map_err(Fault)?)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.0.prepare_cached(sql).map_err(Fault)?;
        Ok(statement.query_map(params, read).and_then(Iterator::collect).map_err(Fault)?)
    }
}

pub(crate) struct Fault(pub rusqlite::Error);

impl From<Fault> for Problem {
    fn from(Fault(error): Fault) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::DamagedData,
            _ => Self::Storage { detail: error.to_string() },
        }
    }
}

/// A column that holds a value as JSON.
pub(crate) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        text.map(Into::into).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

pub(crate) fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    row.get(column).map(|Json(value)| value)
}

/// Equal for names that differ only in case, width or composition.
pub(crate) fn name_key(name: &str) -> String {
    name.trim().nfkd().default_case_fold().nfkc().collect()
}
