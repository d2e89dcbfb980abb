//! A workbook, sheet by sheet.

mod amount;
mod cell;
mod formats;
mod sheet;
mod strings;

use self::cell::{Cells, looks};
use self::formats::Formats;
use self::strings::RichText;
use crate::package::{Links, Package};
use crate::paging::{self, Part};
use crate::xml::Element;
use crate::{Excerpt, Query, Result, Unreadable};

const MOST_SHEETS_NAMED: usize = 30;
const MAX_NAME_CHARACTERS: usize = 31;

pub fn read(mut package: Package<'_>, main: &str, query: &Query) -> Result<Excerpt> {
    let (book, links) = (package.tree(main)?, package.links(main)?);
    let sheets = book.child("sheets").filter(|sheets| !sheets.children.is_empty());
    let sheets = &sheets.ok_or(Unreadable::Damaged)?.children;
    let flag = |element, name| book.child(element).is_some_and(|it| it.flag(name));
    let styles = package.linked_tree(&links, "styles")?;
    let cells = Cells {
        strings: shared_strings(&mut package, &links)?,
        formats: Formats::new(&styles, flag("workbookPr", "date1904")),
        looks: looks(&styles),
        awaits_calculation: flag("calcPr", "fullCalcOnLoad"),
    };

    let contents = contents(sheets).filter(|_| query.page.is_none()).unwrap_or_default();
    let query = &Query { room: query.room.saturating_sub(paging::weight(&contents)), ..*query };
    let mut excerpt = paging::excerpt(sheets.len(), query, |number, from| {
        let sheet = &sheets[number - 1];
        let heading = Some(format!("Sheet {number} of {}: {}", sheets.len(), name(sheet)));
        if is_hidden(sheet) && query.page != Some(number) {
            let notes = vec![format!("To read this sheet anyway, give page {number}.")];
            return Ok(Part { heading, notes, ..Part::default() });
        }
        let part = sheet.get("id").and_then(|id| links.target(id)).ok_or(Unreadable::Damaged)?;
        Ok(Part { heading, ..sheet::read(package.stream(part)?, &cells, from, query)? })
    })?;
    if excerpt.next.is_some() {
        excerpt.text += &contents;
    }
    Ok(excerpt)
}

fn is_hidden(sheet: &Element) -> bool {
    matches!(sheet.get("state"), Some("hidden" | "veryHidden"))
}

fn name(sheet: &Element) -> String {
    let name = sheet.get("name").unwrap_or_default().chars().take(MAX_NAME_CHARACTERS);
    let mark = if is_hidden(sheet) { " (hidden)" } else { "" };
    name.filter(|character| !character.is_control()).chain(mark.chars()).collect()
}

/// Lets a reader go straight to a later sheet.
fn contents(sheets: &[Element]) -> Option<String> {
    let named = (1..=MOST_SHEETS_NAMED).zip(sheets);
    let named: Vec<_> = named.map(|(number, sheet)| format!("{number} {}", name(sheet))).collect();
    let more = if sheets.len() > named.len() { ", …" } else { "" };
    (sheets.len() > 1).then(|| format!("[Sheets, by page: {}{more}]\n", named.join(", ")))
}

fn shared_strings(package: &mut Package<'_>, links: &Links) -> Result<Vec<RichText>> {
    let mut strings = Vec::new();
    if let Some(part) = links.of_kind("sharedStrings").next() {
        let mut stream = package.stream(part)?;
        while let Some(element) = stream.next()? {
            if element.name == "si" {
                strings.push(RichText::new(&stream.fill(element)?));
            }
        }
    }
    Ok(strings)
}
