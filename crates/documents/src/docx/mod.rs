//! A Word document as one run of lines. Where its pages break is not in the file.

mod equation;
mod lists;
mod numerals;
mod styles;
mod text;

use self::lists::Lists;
use self::styles::Styles;
use self::text::Writer;
use crate::package::{Links, Package};
use crate::paging::{self, Part};
use crate::{Excerpt, Query, Result};

const TRACKED: &str = "It has tracked changes, and is shown as if all were accepted.";

pub fn read(mut package: Package<'_>, main: &str, query: &Query) -> Result<Excerpt> {
    let links = package.links(main)?;
    let styles = Styles::new(package.linked_tree(&links, "styles")?);
    let lists = Lists::new(package.linked_tree(&links, "numbering")?);
    let mut writer = Writer::new(styles, lists, package.links(main)?);

    let mut body = Vec::new();
    let mut stream = package.stream(main)?;
    while let Some(element) = stream.next()? {
        if !matches!(element.name.as_str(), "document" | "body") {
            writer.block(&stream.fill(element)?, &mut body);
        }
    }
    drop(stream);

    let is_scanned = !body.is_empty() && body.iter().all(|line| text::is_only_pictures(line));
    let mut lines = Vec::new();
    if !is_scanned {
        let notes = notes(&mut package, &links, &mut writer)?;
        lines = margins(&mut package, &links, &mut writer, "Header")?;
        lines.extend(body.into_iter().chain(notes));
        lines.extend(margins(&mut package, &links, &mut writer, "Footer")?);
    }
    let notes = writer.has_changes.then(|| TRACKED.to_owned()).into_iter().collect();
    let lines = lines.iter().flat_map(|line| line.lines()).map(str::to_owned).collect();
    let mut whole = Part { notes, is_scanned, ..Part::of_lines(lines) };
    paging::excerpt(1, query, |_, _| Ok(std::mem::take(&mut whole)))
}

/// The headers or the footers that the sections use, each once.
fn margins(
    package: &mut Package<'_>,
    links: &Links,
    writer: &mut Writer,
    label: &str,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for part in links.of_kind(&label.to_lowercase()) {
        writer.links = package.links(part)?;
        let text = writer.on_one_line(&package.tree(part)?);
        let line = format!("[{label}] {text}");
        if !text::is_only_pictures(&text) && !lines.contains(&line) {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// The footnotes, endnotes and comments that the text refers to, in its order.
fn notes(package: &mut Package<'_>, links: &Links, writer: &mut Writer) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (kind, ids) in std::mem::take(&mut writer.references) {
        let Some(part) = links.of_kind(&format!("{kind}s")).next() else { continue };
        writer.links = package.links(part)?;
        let all = package.tree(part)?;
        for (number, id) in (1..).zip(ids) {
            let Some(note) = all.all(&kind).find(|it| it.get("id") == Some(&id)) else { continue };
            let author = note.get("author").map(|name| format!("{name}: ")).unwrap_or_default();
            lines.push(format!("[{kind} {number}] {author}{}", writer.on_one_line(note)));
        }
    }
    Ok(lines)
}
