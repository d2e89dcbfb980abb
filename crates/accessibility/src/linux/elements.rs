//! What an AT-SPI node is to a reader.

use std::collections::HashMap;

use super::atspi::{ACCESSIBLE, Bus, Node, State};
use crate::tree::{CHILD, Element, Heading, Kind, Silent};

// The numbers of `AtspiRole`.
const INVALID: u32 = 0;
const COLUMN_HEADER: u32 = 10;
const COMBO_BOX: u32 = 11;
const LABEL: u32 = 29;
const PASSWORD_TEXT: u32 = 40;
const ROW_HEADER: u32 = 47;
const SPIN_BUTTON: u32 = 52;
const TABLE_CELL: u32 = 56;
const ENTRY: u32 = 79;
const LINK: u32 = 88;
const DOCUMENT_WEB: u32 = 95;
const STATIC: u32 = 116;
const SUBSCRIPT: u32 = 119;
const SUPERSCRIPT: u32 = 120;
const MARK: u32 = 127;

type Attributes = HashMap<String, String>;

pub async fn describe(bus: &Bus, node: &Node) -> Result<Element<Node>, Silent> {
    // Being asked for attributes is also what makes Chromium build a page's tree.
    let (role, attributes) = tokio::try_join!(
        bus.ask::<u32>(node, ACCESSIBLE, "GetRole", &()),
        bus.ask::<Attributes>(node, ACCESSIBLE, "GetAttributes", &()),
    )?;
    let is_field = role == ENTRY && !bus.states(node).await?.has(State::MultiLine);
    let kind = match (role, attributes.get("display").map_or("", String::as_str)) {
        _ if is_field => return Ok(Element::UNREAD),
        (INVALID | PASSWORD_TEXT | COMBO_BOX | SPIN_BUTTON, _) | (_, "none") => {
            return Ok(Element::UNREAD);
        }
        (DOCUMENT_WEB, _) => Kind::Page(heading(bus, node).await?),
        (TABLE_CELL | COLUMN_HEADER | ROW_HEADER, _) => Kind::Cell,
        (_, "inline") | (STATIC | LINK | LABEL | MARK | SUBSCRIPT | SUPERSCRIPT, "") => {
            Kind::Inline
        }
        (_, display) if display.starts_with("inline") => Kind::Apart,
        _ => Kind::Group,
    };
    let text: String = bus.ask(node, "org.a11y.atspi.Text", "GetText", &(0, -1)).await?;
    let text_is_all = !text.is_empty() && !text.contains(CHILD);
    let children = if text_is_all { Vec::new() } else { bus.children(node).await? };
    Ok(Element { kind, text, children })
}

async fn heading(bus: &Bus, node: &Node) -> Result<Heading, Silent> {
    let (title, states, mut attributes) = tokio::try_join!(
        bus.name(node),
        bus.states(node),
        bus.ask::<Attributes>(node, "org.a11y.atspi.Document", "GetAttributes", &()),
    )?;
    // Chromium's name for it, and Firefox's.
    let address =
        ["URI", "DocURL"].into_iter().find_map(|name| attributes.remove(name)).unwrap_or_default();
    Ok(Heading {
        title,
        address,
        is_loading: states.has(State::Busy),
        is_showing: states.has(State::Showing),
    })
}
