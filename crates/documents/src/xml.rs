//! XML as a stream of elements, each of which can be entered, skipped or taken whole. Names lose
//! their prefixes, and no document type or entity of the file's own is ever expanded.

use std::io::BufRead;
use std::str::FromStr;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{Result, Unreadable};

const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    fn new(tag: &BytesStart<'_>) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.or(Err(Unreadable::Damaged))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let name = attribute.key.local_name().into_inner();
            attributes.push((name.into(), value.or(Err(Unreadable::Damaged))?.into()));
        }
        Ok(Self { name: tag.local_name().into_inner().into(), attributes, ..Self::default() })
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn number<T: FromStr>(&self, attribute: &str) -> Option<T> {
        self.get(attribute)?.trim().parse().ok()
    }

    pub fn flag(&self, attribute: &str) -> bool {
        matches!(self.get(attribute), Some("1" | "true" | "on"))
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    /// Word keeps a property in a child's `val`.
    pub fn value(&self, child: &str) -> Option<&str> {
        self.child(child)?.get("val")
    }

    /// A switch of Word's is on unless it says otherwise.
    pub fn is_on(&self, child: &str) -> bool {
        self.child(child).is_some_and(|it| it.get("val").is_none() || it.flag("val"))
    }
}

pub struct Stream<'a> {
    reader: Reader<Box<dyn BufRead + 'a>>,
    buffer: Vec<u8>,
    depth: usize,
}

impl<'a> Stream<'a> {
    pub fn new(source: impl BufRead + 'a) -> Self {
        let mut reader = Reader::from_reader(Box::new(source) as Box<dyn BufRead>);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), depth: 0 }
    }

    /// Enters the next element at any depth. It comes without its content.
    pub fn next(&mut self) -> Result<Option<Element>> {
        loop {
            match self.event()? {
                Event::Start(tag) => return Element::new(&tag).map(Some),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Adds the content of the element that was just entered.
    pub fn fill(&mut self, mut element: Element) -> Result<Element> {
        loop {
            match self.event()? {
                Event::Start(tag) => {
                    let child = Element::new(&tag)?;
                    element.children.push(self.fill(child)?);
                }
                Event::Text(text) => element.text += &text.xml10_content(),
                Event::CData(text) => element.text += &text.xml10_content(),
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(character)) => element.text.push(character),
                    _ => element.text += resolve_predefined_entity(&name).unwrap_or("\u{fffd}"),
                },
                Event::End(_) | Event::Eof => return Ok(element),
                _ => {}
            }
        }
    }

    /// Leaves the element that was just entered.
    pub fn skip(&mut self) -> Result<()> {
        let inside = self.depth;
        while self.depth >= inside.max(1) {
            self.event()?;
        }
        Ok(())
    }

    fn event(&mut self) -> Result<Event<'_>> {
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer).or(Err(Unreadable::Damaged))?;
        match event {
            Event::Start(_) if self.depth == MAX_DEPTH => return Err(Unreadable::Explosive),
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => return Err(Unreadable::Damaged),
            _ => {}
        }
        Ok(event)
    }
}
