//! What a paragraph or a run inherits from its style.

use std::collections::HashMap;

use crate::look::Look;
use crate::symbols::Font;
use crate::xml::Element;

/// Also ends a loop of styles that are based on each other.
const MAX_ANCESTORS: usize = 20;

pub struct Styles(HashMap<String, Element>);

impl Styles {
    pub fn new(styles: Element) -> Self {
        let named = |style: Element| Some((style.get("styleId")?.to_owned(), style));
        Self(styles.children.into_iter().filter_map(named).collect())
    }

    /// The style, then those that it is based on.
    pub fn lineage(&self, id: Option<&str>) -> impl Iterator<Item = &Element> {
        let first = id.and_then(|id| self.0.get(id));
        std::iter::successors(first, |style| self.0.get(style.value("basedOn")?))
            .take(MAX_ANCESTORS)
    }

    /// A paragraph's own properties, then those that it inherits.
    pub fn properties<'a>(&'a self, own: &'a Element) -> impl Iterator<Item = &'a Element> {
        let inherited = self.lineage(own.value("pStyle")).filter_map(|style| style.child("pPr"));
        [own].into_iter().chain(inherited)
    }

    /// From 1, for a heading.
    pub fn heading_level(&self, own: &Element) -> Option<usize> {
        let level = self.properties(own).find_map(|it| it.value("outlineLvl"))?;
        level.parse::<usize>().ok().filter(|level| *level < 9).map(|level| level + 1)
    }

    /// A run's own properties, then those of its style.
    fn of_run<'a>(&'a self, run: &'a Element) -> impl Iterator<Item = &'a Element> {
        let own = run.child("rPr");
        let style = own.and_then(|own| own.value("rStyle"));
        own.into_iter().chain(self.lineage(style).filter_map(|style| style.child("rPr")))
    }

    pub fn run_has(&self, run: &Element, switch: &str) -> bool {
        self.of_run(run).find(|it| it.child(switch).is_some()).is_some_and(|it| it.is_on(switch))
    }

    pub fn look(&self, run: &Element) -> Look {
        let alignment = self.of_run(run).find_map(|it| it.value("vertAlign"));
        Look {
            font: Font::named(self.of_run(run).find_map(|it| it.child("rFonts")?.get("ascii"))),
            is_raised: alignment == Some("superscript"),
            is_struck: self.run_has(run, "strike") || self.run_has(run, "dstrike"),
        }
    }
}
