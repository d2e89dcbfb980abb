//! Turns a font's codes into characters and their widths. Font programs are never run.

use std::collections::HashMap;
use std::rc::Rc;

use hayro_cmap::{BfString, CMap, CMapName, CidFamily, WritingMode, load_embedded};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream, String as Bytes};

use super::encodings;
use super::widths::Widths;

pub const UNKNOWN: &str = "\u{fffd}";

#[derive(Default)]
pub struct Fonts {
    /// By the bytes of each one's dictionary.
    fonts: HashMap<Vec<u8>, Rc<Font>>,
    predefined: HashMap<Vec<u8>, Option<Rc<CMap>>>,
}

pub struct Font {
    to_unicode: Option<Rc<CMap>>,
    codes: Codes,
    widths: Widths,
    pub is_vertical: bool,
}

enum Codes {
    /// One byte each, with the text of all 256.
    Simple(Vec<Option<String>>),
    /// The codes are UTF-16.
    Unicode(Rc<CMap>),
    /// The codes lead to a collection's characters, whose text is known for Adobe's four.
    Collection { to_cid: Rc<CMap>, cid_to_unicode: Option<Rc<CMap>> },
}

pub struct Glyph {
    pub text: String,
    /// In ems.
    pub width: f64,
    /// Word spacing applies to it.
    pub is_space: bool,
}

impl Fonts {
    pub fn get(&mut self, font: &Dict<'_>) -> Rc<Font> {
        if let Some(known) = self.fonts.get(font.data()) {
            return known.clone();
        }
        let loaded = Rc::new(self.load(font));
        self.fonts.insert(font.data().to_vec(), loaded.clone());
        loaded
    }

    fn load(&mut self, font: &Dict<'_>) -> Font {
        let to_unicode = font.get("ToUnicode").and_then(|stream| embedded(&stream));
        let inner = match font.get("DescendantFonts") {
            Some(Object::Array(fonts)) => fonts.iter::<Dict<'_>>().next(),
            other => other.and_then(Object::into_dict),
        };
        let Some(inner) = inner else {
            let codes = Codes::Simple(encodings::of_font(font));
            return Font { to_unicode, codes, widths: Widths::simple(font), is_vertical: false };
        };
        let name = font.get::<Name<'_>>("Encoding");
        let name = name.as_deref().unwrap_or_default();
        let to_cid = match font.get("Encoding") {
            Some(stream) => embedded(&stream),
            None => self.predefined(CMapName::from_bytes(name)),
        };
        let to_cid = to_cid.unwrap_or_else(|| Rc::new(CMap::identity_h()));
        let is_vertical = to_cid.metadata().writing_mode == Some(WritingMode::Vertical);
        let named_as = |part: &[u8]| name.windows(part.len()).any(|it| it == part);
        let codes = if named_as(b"-UCS2-") || named_as(b"-UTF16-") {
            Codes::Unicode(to_cid)
        } else {
            let collection = to_cid.metadata().character_collection.as_ref();
            let map = collection.and_then(|it| it.family.ucs2_cmap());
            let map = map.or_else(|| family(&inner)?.ucs2_cmap());
            Codes::Collection { cid_to_unicode: map.and_then(|map| self.predefined(map)), to_cid }
        };
        Font { to_unicode, codes, widths: Widths::composite(&inner), is_vertical }
    }

    fn predefined(&mut self, name: CMapName<'_>) -> Option<Rc<CMap>> {
        let load = || match name {
            // These two spare unpacking all the others.
            CMapName::IdentityH => Some(CMap::identity_h()),
            CMapName::IdentityV => Some(CMap::identity_v()),
            name => CMap::parse(load_embedded(name)?, load_embedded),
        };
        self.predefined.entry(name.to_bytes().into()).or_insert_with(|| load().map(Rc::new)).clone()
    }
}

fn embedded(stream: &Stream<'_>) -> Option<Rc<CMap>> {
    CMap::parse(&stream.decoded_data().ok()?, load_embedded).map(Rc::new)
}

fn family(font: &Dict<'_>) -> Option<CidFamily> {
    let system = font.get::<Dict<'_>>("CIDSystemInfo")?;
    let (registry, ordering): (Bytes<'_>, Bytes<'_>) =
        (system.get("Registry")?, system.get("Ordering")?);
    Some(CidFamily::from_registry_ordering(&registry, &ordering))
}

impl Font {
    /// Takes at least one byte, of which there must be one.
    pub fn next_glyph(&self, bytes: &mut &[u8]) -> Glyph {
        let all = *bytes;
        let code_of = |length: usize| {
            all.iter().take(length).fold(0, |code, byte| code << 8 | u32::from(*byte))
        };
        let cid_of = |map: &CMap, length: usize| map.lookup_cid_code(code_of(length), length as u8);
        let (length, cid, text) = match &self.codes {
            Codes::Simple(texts) => (1, Some(code_of(1)), texts[usize::from(all[0])].clone()),
            Codes::Unicode(to_cid) => {
                let length = if (0xd8..0xdc).contains(&all[0]) { 4 } else { 2 }.min(all.len());
                (length, cid_of(to_cid, length), Some(encodings::utf16(&all[..length])))
            }
            Codes::Collection { to_cid, cid_to_unicode } => {
                let mut lengths = 1..=all.len().min(4);
                let found = lengths.find_map(|length| Some((length, cid_of(to_cid, length)?)));
                let cid = found.map(|(_, cid)| cid);
                (found.map_or(1, |it| it.0), cid, cid.and_then(|cid| look_up(cid_to_unicode, cid)))
            }
        };
        *bytes = &all[length..];
        let text = look_up(&self.to_unicode, code_of(length)).or(text);
        Glyph {
            text: text.unwrap_or_else(|| UNKNOWN.into()),
            width: if self.is_vertical { 1.0 } else { self.widths.of(cid) },
            is_space: all[..length] == *b" ",
        }
    }
}

fn look_up(map: &Option<Rc<CMap>>, code: u32) -> Option<String> {
    match map.as_ref()?.lookup_bf_string(code)? {
        BfString::Char('\0') => None,
        BfString::Char(character) => Some(character.into()),
        BfString::String(text) => Some(text),
    }
}

/// A font's name without the tag that marks a subset.
pub fn base_name(font: &Dict<'_>) -> String {
    let name = font.get::<Name<'_>>("BaseFont");
    let name = String::from_utf8_lossy(name.as_deref().unwrap_or_default());
    name.rsplit('+').next().unwrap_or_default().to_owned()
}

pub fn list<'a>(dictionary: &Dict<'a>, key: &str) -> impl Iterator<Item = Object<'a>> + use<'a> {
    dictionary.get::<Array<'a>>(key).unwrap_or_default().iter()
}
