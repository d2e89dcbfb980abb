//! A sheet as one line for each row: `A3: Date | Amount | F3: Note`. A cell is named only where it
//! does not follow the last one, so a sheet costs what it holds and not what it spans.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cell::Cells;
use crate::paging::Part;
use crate::xml::{Element, Stream};
use crate::{Query, Result, Unreadable};

const MAX_COLUMNS: usize = 16_384;
const MAX_ROWS: usize = 1_048_576;

struct Sheet<'a> {
    cells: &'a Cells,
    /// By row, then column.
    rows: BTreeMap<usize, BTreeMap<usize, Cell>>,
    /// No more than the rows will take.
    weight: usize,
    hidden_rows: usize,
    hidden_columns: Vec<bool>,
    has_bare_formulas: bool,
}

struct Cell {
    text: String,
    /// The far corner, if it is merged.
    reaches: Option<(usize, usize)>,
}

/// Keeps only the rows that the query can reach.
pub fn read(mut stream: Stream<'_>, cells: &Cells, from: usize, query: &Query) -> Result<Part> {
    let mut sheet = Sheet {
        cells,
        rows: BTreeMap::new(),
        weight: 0,
        hidden_rows: 0,
        hidden_columns: vec![false; MAX_COLUMNS + 1],
        has_bare_formulas: false,
    };
    let (mut row, mut last_line, mut left_out_from) = (0, 0, None);
    while let Some(element) = stream.next()? {
        match element.name.as_str() {
            "col" if element.flag("hidden") => {
                let bound = |name| element.number(name).unwrap_or(0).min(MAX_COLUMNS);
                let hidden = sheet.hidden_columns.get_mut(bound("min")..=bound("max"));
                hidden.unwrap_or_default().fill(true);
            }
            "row" => {
                row = element.number("r").unwrap_or(row + 1);
                if row > MAX_ROWS {
                    return Err(Unreadable::Damaged);
                }
                last_line = row.max(last_line);
                sheet.hidden_rows += usize::from(element.flag("hidden"));
                let is_full = sheet.weight > query.room || sheet.rows.len() > query.most_lines;
                if row < from || element.flag("hidden") {
                    stream.skip()?;
                } else if is_full {
                    left_out_from.get_or_insert(row);
                    stream.skip()?;
                } else {
                    sheet.add_row(row, &stream.fill(element)?)?;
                }
            }
            "mergeCell" => sheet.merge(element.get("ref").unwrap_or_default()),
            _ => {}
        }
    }
    let lines = sheet.rows.iter().filter(|(_, cells)| !cells.is_empty());
    let lines = lines.map(|(row, cells)| (*row, line(*row, cells))).collect();
    Ok(Part { lines, last_line, left_out_from, notes: sheet.notes(), ..Part::default() })
}

impl Sheet<'_> {
    fn add_row(&mut self, row: usize, element: &Element) -> Result<()> {
        // The first row may be read from its middle, so it is not counted on to fill the room.
        let is_first = self.rows.is_empty();
        let mut column = 0;
        for cell in element.all("c") {
            column =
                cell.get("r").map_or(Some(column + 1), column_of).ok_or(Unreadable::Damaged)?;
            if *self.hidden_columns.get(column).ok_or(Unreadable::Damaged)? {
                continue;
            }
            let formula = self.cells.uncalculated(cell);
            self.has_bare_formulas |= formula.is_some();
            let text = formula.map_or_else(|| self.cells.shown(cell), Ok)?;
            let text = text.trim().replace('|', "\\|").replace('\r', "").replace('\n', "\\n");
            if !text.is_empty() {
                self.weight += if is_first { 0 } else { text.len() };
                self.rows.entry(row).or_default().insert(column, Cell { text, reaches: None });
            }
        }
        Ok(())
    }

    /// Only the first cell of a merged range shows.
    fn merge(&mut self, range: &str) {
        let corners = range.split_once(':').and_then(|(from, to)| place(from).zip(place(to)));
        let Some(((left, top), (right, bottom))) = corners else { return };
        if top > bottom {
            return;
        }
        for (row, cells) in self.rows.range_mut(top..=bottom) {
            let is_covered =
                |column| (left..=right).contains(&column) && (column, *row) != (left, top);
            cells.retain(|column, _| !is_covered(*column));
            if let Some(cell) = cells.get_mut(&left).filter(|_| *row == top) {
                cell.reaches = Some((right, bottom));
            }
        }
    }

    fn notes(&self) -> Vec<String> {
        let mut hidden: Vec<_> = runs(&self.hidden_columns).take(20).map(columns).collect();
        hidden.extend(match self.hidden_rows {
            0 => None,
            1 => Some("1 row".into()),
            rows => Some(format!("{rows} rows")),
        });
        let hidden =
            (!hidden.is_empty()).then(|| format!("Hidden, so left out: {}.", hidden.join(", ")));
        let formulas = "Formulas saved without a value are shown as written, from =.";
        hidden.into_iter().chain(self.has_bare_formulas.then(|| formulas.into())).collect()
    }
}

fn line(row: usize, cells: &BTreeMap<usize, Cell>) -> String {
    let mut expected = None;
    let shown = cells.iter().map(|(column, Cell { text, reaches })| {
        let follows = expected == Some(*column);
        expected = reaches.is_none().then_some(column + 1);
        match reaches {
            Some((right, bottom)) => {
                format!("{}{row}:{}{bottom}: {text}", letters(*column), letters(*right))
            }
            None if follows => text.clone(),
            None => format!("{}{row}: {text}", letters(*column)),
        }
    });
    shown.collect::<Vec<_>>().join(" | ")
}

fn runs(flags: &[bool]) -> impl Iterator<Item = RangeInclusive<usize>> {
    let mut end = 0;
    flags.chunk_by(PartialEq::eq).filter_map(move |run| {
        end += run.len();
        run[0].then(|| end - run.len()..=end - 1)
    })
}

fn columns(range: RangeInclusive<usize>) -> String {
    match range.into_inner() {
        (first, last) if first == last => format!("column {}", letters(first)),
        (first, last) => format!("columns {} to {}", letters(first), letters(last)),
    }
}

fn column_of(address: &str) -> Option<usize> {
    let mut letters = address.bytes().take_while(u8::is_ascii_alphabetic);
    letters.try_fold(0, |column, letter| {
        Some(column * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1)
            .filter(|column| *column <= MAX_COLUMNS)
    })
}

/// The column and the row.
fn place(address: &str) -> Option<(usize, usize)> {
    column_of(address).zip(address.trim_start_matches(char::is_alphabetic).parse().ok())
}

fn letters(column: usize) -> String {
    let Some(before) = column.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(before / 26), char::from(b'A' + (before % 26) as u8))
}
