//! Writes tidied HTML as Markdown for a model, which copies names and addresses letter for letter.

use std::io;

use dom_query::NodeRef;
use htmd::element_handler::{HandlerResult, Handlers};
use htmd::options::{BulletListMarker, HrStyle, Options};
use htmd::{Element, HtmlToMarkdown};

use super::squeezed;

/// Stands in for the page's own backslashes, while those of the converter's escapes are removed.
const BACKSLASH: &str = "\u{fdd0}";

pub(super) fn of(nodes: &[NodeRef<'_>]) -> io::Result<String> {
    let options = Options {
        hr_style: HrStyle::Dashes,
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        pad_table_cells: false,
        bare_pre_as_code_block: true,
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder().options(options).add_handler(vec!["a", "img"], link);
    let html: String = nodes.iter().map(|node| format!("<div>{}</div>", node.html())).collect();
    let markdown = converter.build().convert(html.replace('\\', BACKSLASH).as_str())?;
    Ok(markdown.trim().lines().map(unescaped).collect::<Vec<_>>().join("\n"))
}

/// Only a bar in a table's cell would be misread without its backslash.
fn unescaped(line: &str) -> String {
    let bar = if line.starts_with('|') { format!("{BACKSLASH}|") } else { "|".into() };
    line.trim_end().replace("\\|", &bar).replace('\\', "").replace(BACKSLASH, "\\")
}

/// The converter's own would spread a link over several lines, and keep it inside code.
fn link(handlers: &dyn Handlers, element: &Element<'_>) -> Option<HandlerResult> {
    let Element { node, context, tag, .. } = *element;
    if tag == "img" {
        return Some(
            format!("![{}]({})", squeezed(&node.attr("alt")?), &*node.attr("src")?).into(),
        );
    }
    let label = handlers.walk_children_content(node, context);
    let Some(target) = node.attr("href").filter(|_| !context.literal) else {
        return Some(label.into());
    };
    let gap = |is_there| if is_there { " " } else { "" };
    let (before, after) = (gap(label.starts_with([' ', '\n'])), gap(label.ends_with([' ', '\n'])));
    Some(format!("{before}[{}]({}){after}", squeezed(&label), &*target).into())
}
