//! Prints for people or, with `--json`, for scripts.

use std::cell::LazyCell;
use std::io::{self, Write};

use anybot_protocol::Language;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::visible::inert;
use crate::words::Words;

pub struct Output {
    pub json: bool,
    /// Read on first use, since most commands print none of the catalogue.
    pub words: LazyCell<Words, Box<dyn FnOnce() -> Words>>,
}

impl Output {
    pub fn new(json: bool, language: Option<Language>) -> Self {
        Self { json, words: LazyCell::new(Box::new(move || crate::words::words(language))) }
    }

    /// One result: as JSON, or as the text that `plain` makes.
    pub fn result(
        &self,
        value: &impl Serialize,
        plain: impl FnOnce(&Words) -> String,
    ) -> io::Result<()> {
        if self.json { json_line(value) } else { text(&(plain(&self.words) + "\n")) }
    }

    /// A line of JSON for each value, or aligned columns under the headings that `heading` names.
    pub fn table<T: Serialize>(
        &self,
        heading: &str,
        values: &[T],
        cells: impl Fn(&T) -> Vec<String>,
    ) -> io::Result<()> {
        if self.json {
            return values.iter().try_for_each(json_line);
        }
        if values.is_empty() {
            remark(&self.words.get(&format!("{heading}-none")));
            return Ok(());
        }
        let headings = self.words.get(heading).split('|').map(str::to_owned).collect();
        let rows: Vec<Vec<String>> =
            [headings].into_iter().chain(values.iter().map(cells)).collect();
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
        };
        let widths: Vec<_> = (0..).map_while(width).collect();
        for row in &rows {
            let padded = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
            text(&format!("{}\n", padded.collect::<String>().trim_end()))?;
        }
        Ok(())
    }
}

pub fn json_line(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

/// To standard output, at once.
pub fn text(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(inert(text).as_bytes())?;
    stdout.flush()
}

/// To standard error. If that is closed, the work goes on.
pub fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", inert(text));
}
