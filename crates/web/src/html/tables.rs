//! Markdown has one kind of table: a header row, and a plain grid under it.

use dom_query::{NodeRef, Selection};

use super::letters;

const WIDEST_SPAN: usize = 30;
/// A cell with more holds a page's column, and not a value.
const CELL_LETTERS: usize = 1_500;

/// Call it for inner tables first. One that only lays the page out becomes plain blocks.
pub(super) fn regularise(table: &NodeRef<'_>) {
    let groups = table.element_children();
    let rows: Vec<_> = groups.iter().flat_map(|group| children(group, &["tr"])).collect();
    let cells: Vec<_> = rows.iter().map(|row| children(row, &["td", "th"])).collect();
    let is_layout = table.attr("role").is_some_and(|role| &*role == "presentation")
        || cells.iter().all(|row| row.len() < 2)
        || cells.iter().flatten().any(|cell| letters(cell) > CELL_LETTERS)
        || Selection::from(*table).select_single("table, h1, pre").exists();
    if is_layout {
        let parts = groups.iter().chain(&rows).chain(cells.iter().flatten());
        return parts.chain([table]).for_each(|part| part.rename("div"));
    }
    let mut html: String =
        children(table, &["caption"]).iter().map(|it| it.html().to_string()).collect();
    for (index, row) in grid(&cells).into_iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        html += "<tr>";
        html.extend(row.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")));
    }
    table.replace_with_html(format!("<table>{html}</table>"));
}

/// A cell that spans rows is repeated in each, and one that spans columns is followed by blanks.
fn grid(rows: &[Vec<NodeRef<'_>>]) -> Vec<Vec<String>> {
    let mut grid = vec![Vec::<Option<String>>::new(); rows.len()];
    for (top, cells) in rows.iter().enumerate() {
        let mut left = 0;
        for cell in cells {
            left += grid[top].iter().skip(left).take_while(|place| place.is_some()).count();
            let right = left + span(cell, "colspan");
            for row in grid[top..].iter_mut().take(span(cell, "rowspan")) {
                row.resize(row.len().max(right), None);
                row[left..right].fill(Some(String::new()));
                row[left] = Some(cell.inner_html().into());
            }
        }
    }
    let filled = grid.into_iter().filter(|row| !row.is_empty());
    filled.map(|row| row.into_iter().map(Option::unwrap_or_default).collect()).collect()
}

fn span(cell: &NodeRef<'_>, name: &str) -> usize {
    cell.attr(name).and_then(|it| it.trim().parse().ok()).unwrap_or(1).clamp(1, WIDEST_SPAN)
}

fn children<'a>(node: &NodeRef<'a>, names: &[&str]) -> Vec<NodeRef<'a>> {
    let is_wanted = |child: &NodeRef<'_>| names.iter().any(|name| child.has_name(name));
    node.children_it(false).filter(is_wanted).collect()
}
