//! What an AT-SPI node is to a reader.

use std::collections::HashMap;

use super::atspi::{ACCESSIBLE, Bus, Node, State};
use crate::tree::{Element, Heading, Kind, Silent};

// The numbers of `AtspiRole`.
const INVALID: u32 = 0;
const COLUMN_HEADER: u32 = 10;
const COMBO_BOX: u32 = 11;
const PASSWORD_TEXT: u32 = 40;
const ROW_HEADER: u32 = 47;
const SPIN_BUTTON: u32 = 52;
const TABLE_CELL: u32 = 56;
const ENTRY: u32 = 79;
const LINK: u32 = 88;
const DOCUMENT_WEB: u32 = 95;
const STATIC: u32 = 116;

type Attributes = HashMap<String, String>;

pub async fn describe(bus: &Bus, node: &Node) -> Result<Element<Node>, Silent> {
    // Being asked for attributes is also what makes Chromium build a page's tree.
    let (role, attributes) = tokio::try_join!(
        bus.ask::<u32>(node, ACCESSIBLE, "GetRole", &()),
        bus.ask::<Attributes>(node, ACCESSIBLE, "GetAttributes", &()),
    )?;
    let attribute = |name| attributes.get(name).map_or("", String::as_str);
    let kind = match (role, attribute("display")) {
        (INVALID | PASSWORD_TEXT, _) | (_, "none") => return Ok(Element::UNREAD),
        (ENTRY | COMBO_BOX | SPIN_BUTTON, _) if attribute("tag") == "input" => {
            return Ok(Element::UNREAD);
        }
        (DOCUMENT_WEB, _) => Kind::Page(heading(bus, node).await?),
        (TABLE_CELL | COLUMN_HEADER | ROW_HEADER, _) => Kind::Cell,
        (_, "inline") | (STATIC | LINK, "") => Kind::Inline,
        (_, display) if display.starts_with("inline") => Kind::Apart,
        _ => Kind::Group,
    };
    let (text, children) = tokio::try_join!(
        bus.ask(node, "org.a11y.atspi.Text", "GetText", &(0, -1)),
        bus.children(node)
    )?;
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
