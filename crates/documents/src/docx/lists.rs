//! The numbers and bullets of lists, which the file does not hold: they have to be counted.

use std::collections::{HashMap, HashSet};

use super::numerals::spell;
use super::styles::Styles;
use crate::xml::Element;

const LEVELS: usize = 9;

pub struct Lists {
    numbering: Element,
    /// Lists that share a definition count on together.
    counts: HashMap<String, [Option<u32>; LEVELS]>,
    /// A list's own start applies the first time that each of its levels is used.
    begun: HashSet<(String, usize)>,
}

struct List<'a> {
    own: &'a Element,
    definition: &'a Element,
}

impl Lists {
    pub fn new(numbering: Element) -> Self {
        Self { numbering, counts: HashMap::new(), begun: HashSet::new() }
    }

    /// Counts a paragraph with these properties, and returns what stands before it.
    pub fn label(&mut self, properties: &Element, styles: &Styles) -> Option<String> {
        let setting =
            |name| styles.properties(properties).find_map(|it| it.child("numPr")?.value(name));
        let id = setting("numId")?;
        let list = List::find(&self.numbering, id)?;
        let style = properties.value("pStyle");
        let of_style = || {
            let is_tied = |level: &&Element| style.is_some() && level.value("pStyle") == style;
            list.definition.all("lvl").find(is_tied)?.get("ilvl")
        };
        let depth = setting("ilvl").or_else(of_style).map_or(Ok(0), str::parse).ok();
        let depth = depth.filter(|depth| *depth < LEVELS)?;
        let level = list.level(depth)?;

        let counts = self.counts.entry(list.definition.get("abstractNumId")?.into()).or_default();
        if self.begun.insert((id.into(), depth)) && list.own_start(depth).is_some() {
            counts[depth] = None;
        }
        counts[depth] = Some(counts[depth].map_or(list.start(depth), |it| it.saturating_add(1)));
        for (deeper, count) in counts.iter_mut().enumerate().skip(depth + 1) {
            let last_to_restart = list.level(deeper).and_then(|it| it.child("lvlRestart"));
            if last_to_restart
                .and_then(|it| it.number("val"))
                .is_none_or(|last: usize| depth < last)
            {
                *count = None;
            }
        }

        let indent = "  ".repeat(depth);
        if level.value("numFmt") == Some("bullet") {
            return Some(indent + "•");
        }
        let mut label = level.value("lvlText")?.to_owned();
        for (outer, count) in counts.iter_mut().enumerate().take(depth + 1) {
            let format = list.level(outer).filter(|_| !level.is_on("isLgl"));
            let format = format.and_then(|level| level.value("numFmt")).unwrap_or_default();
            let count = *count.get_or_insert_with(|| list.start(outer));
            label = label.replace(&format!("%{}", outer + 1), &spell(count, format));
        }
        Some(indent + &label)
    }
}

impl<'a> List<'a> {
    fn find(numbering: &'a Element, id: &str) -> Option<Self> {
        let own = numbering.all("num").find(|list| list.get("numId") == Some(id))?;
        let definitions = || numbering.all("abstractNum");
        let named =
            definitions().find(|it| it.get("abstractNumId") == own.value("abstractNumId"))?;
        let linked = (named.value("numStyleLink"))
            .and_then(|style| definitions().find(|it| it.value("styleLink") == Some(style)));
        Some(Self { own, definition: linked.unwrap_or(named) })
    }

    fn change(&self, depth: usize) -> Option<&'a Element> {
        self.own.all("lvlOverride").find(|change| change.number("ilvl") == Some(depth))
    }

    fn level(&self, depth: usize) -> Option<&'a Element> {
        let defined = || self.definition.all("lvl").find(|it| it.number("ilvl") == Some(depth));
        self.change(depth).and_then(|change| change.child("lvl")).or_else(defined)
    }

    fn own_start(&self, depth: usize) -> Option<u32> {
        self.change(depth)?.child("startOverride")?.number("val")
    }

    fn start(&self, depth: usize) -> u32 {
        let defined = || self.level(depth)?.child("start")?.number("val");
        self.own_start(depth).or_else(defined).unwrap_or(0)
    }
}
