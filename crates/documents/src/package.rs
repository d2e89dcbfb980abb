//! The zip archive round a DOCX or XLSX file, and the links between its parts.

use std::io::{BufReader, Cursor, Read};

use zip::ZipArchive;

use crate::xml::{Element, Stream};
use crate::{Result, Unreadable};

const MAX_PART_BYTES: u64 = 2 << 30;
/// A part may pack as tightly as it likes up to this size.
const SMALL_PART_BYTES: u64 = 16 << 20;
/// Real sheets reach about 40, and deflate's best is about 1,000.
const MAX_RATIO: u64 = 200;

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub struct Links(Vec<Link>);

struct Link {
    id: String,
    kind: String,
    /// A part's name, or an address outside the file.
    target: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).or(Err(Unreadable::Damaged))
    }

    fn find(&self, part: &str) -> Option<usize> {
        let loosely = |byte: u8| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
        let is_it = |name: &[u8]| name.iter().copied().map(loosely).eq(part.bytes().map(loosely));
        self.0.index_for_name(part).or_else(|| self.0.file_names_raw().position(is_it))
    }

    pub fn stream(&mut self, part: &str) -> Result<Stream<'_>> {
        let index = self.find(part).ok_or(Unreadable::Damaged)?;
        let file = self.0.by_index(index).or(Err(Unreadable::Damaged))?;
        let size = file.size();
        let plausible = file.compressed_size().saturating_mul(MAX_RATIO);
        if size > plausible.clamp(SMALL_PART_BYTES, MAX_PART_BYTES) {
            return Err(Unreadable::Explosive);
        }
        // One byte more lets the archive reach the part's end, where it checks the sum.
        Ok(Stream::new(BufReader::new(file.take(size + 1))))
    }

    pub fn tree(&mut self, part: &str) -> Result<Element> {
        let mut stream = self.stream(part)?;
        let root = stream.next()?.ok_or(Unreadable::Damaged)?;
        stream.fill(root)
    }

    /// An empty element if there is no such part.
    pub fn linked_tree(&mut self, links: &Links, kind: &str) -> Result<Element> {
        let part = links.of_kind(kind).find(|part| self.find(part).is_some());
        part.map_or_else(|| Ok(Element::default()), |part| self.tree(part))
    }

    /// Those of the package itself, if `part` is empty.
    pub fn links(&mut self, part: &str) -> Result<Links> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let list = format!("{folder}_rels/{name}.rels");
        if self.find(&list).is_none() {
            return Ok(Links(Vec::new()));
        }
        let link = |link: &Element| {
            let target = link.get("Target")?;
            let is_outside = link.get("TargetMode") == Some("External");
            Some(Link {
                id: link.get("Id")?.into(),
                kind: link.get("Type")?.rsplit('/').next()?.into(),
                target: if is_outside { target.into() } else { resolve(folder, target) },
            })
        };
        Ok(Links(self.tree(&list)?.children.iter().filter_map(link).collect()))
    }
}

impl Links {
    pub fn of_kind<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |link| link.kind == kind).map(|link| link.target.as_str())
    }

    pub fn target(&self, id: &str) -> Option<&str> {
        self.0.iter().find(|link| link.id == id).map(|link| link.target.as_str())
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}
