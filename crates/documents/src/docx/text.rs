//! Paragraphs and tables as lines.

use std::collections::BTreeMap;

use super::equation;
use super::lists::Lists;
use super::styles::Styles;
use crate::look::Look;
use crate::package::Links;
use crate::symbols::Font;
use crate::xml::Element;

const PICTURE: &str = "[picture]";
/// Word's own limit.
const MAX_COLUMNS: usize = 63;

pub struct Writer {
    styles: Styles,
    lists: Lists,
    /// Those of the part that is being read.
    pub links: Links,
    /// The ids of the footnotes, endnotes and comments that have been referred to, by kind.
    pub references: BTreeMap<String, Vec<String>>,
    pub has_changes: bool,
    /// The text of paragraphs whose ends were deleted, which runs on into the next.
    carried: String,
    last_look: Look,
}

pub fn is_only_pictures(line: &str) -> bool {
    line.split(PICTURE).all(|rest| rest.trim().is_empty())
}

impl Writer {
    pub fn new(styles: Styles, lists: Lists, links: Links) -> Self {
        let (references, carried, last_look) = Default::default();
        Self { styles, lists, links, references, has_changes: false, carried, last_look }
    }

    pub fn block(&mut self, element: &Element, lines: &mut Vec<String>) {
        match element.name.as_str() {
            "p" => lines.extend(self.paragraph(element)),
            "tr" => lines.extend(self.row(element)),
            "altChunk" => lines.push("[an embedded file, which is not read]".into()),
            _ if self.is_left_out(element) => {}
            _ => element.children.iter().for_each(|child| self.block(child, lines)),
        }
    }

    pub fn on_one_line(&mut self, element: &Element) -> String {
        let mut lines = Vec::new();
        self.block(element, &mut lines);
        lines.push(std::mem::take(&mut self.carried));
        let lines = lines.iter().flat_map(|line| line.lines()).map(str::trim);
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" / ")
    }

    fn is_left_out(&mut self, element: &Element) -> bool {
        let name = element.name.as_str();
        self.has_changes |= matches!(name, "ins" | "del" | "moveFrom" | "moveTo");
        // A fallback repeats its choice for older programs, and `rt` is a phonetic guide.
        matches!(name, "del" | "moveFrom" | "Fallback" | "rt") || name.ends_with("Pr")
    }

    fn paragraph(&mut self, paragraph: &Element) -> Option<String> {
        let mut text = std::mem::take(&mut self.carried);
        self.inline(paragraph, &mut text);
        let plain = Element::default();
        let properties = paragraph.child("pPr").unwrap_or(&plain);
        let mark = properties.child("rPr").unwrap_or(&plain);
        if mark.child("del").or(mark.child("moveFrom")).is_some() {
            (self.carried, self.has_changes) = (text, true);
            return None;
        }
        if mark.is_on("vanish") && text.is_empty() {
            return None;
        }
        let label = self.lists.label(properties, &self.styles).filter(|it| !it.trim().is_empty());
        if text.trim().is_empty() {
            return label;
        }
        let text = text.trim_end();
        let line = label.map_or_else(|| text.into(), |label| format!("{label} {text}"));
        Some(match self.styles.heading_level(properties) {
            Some(level) => format!("{} {}", "#".repeat(level), line.trim_start()),
            None => line,
        })
    }

    fn inline(&mut self, parent: &Element, text: &mut String) {
        for element in &parent.children {
            match element.name.as_str() {
                "t" => *text += &element.text,
                "tab" | "ptab" => text.push('\t'),
                "br" | "cr" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                "sym" => text.push(symbol(element)),
                "checkBox" => text.push(tick(element)),
                "ddList" => *text += choice(element).unwrap_or_default(),
                "blip" | "imagedata" | "chart" | "relIds" => *text += PICTURE,
                "txbxContent" => *text += &format!("[text box: {}]", self.on_one_line(element)),
                "footnoteReference" | "endnoteReference" | "commentReference" => {
                    let kind = element.name.trim_end_matches("Reference");
                    let ids = self.references.entry(kind.into()).or_default();
                    ids.push(element.get("id").unwrap_or_default().into());
                    *text += &format!("[{kind} {}]", ids.len());
                }
                "hyperlink" => {
                    self.inline(element, text);
                    let address = element.get("id").and_then(|id| self.links.target(id));
                    if let Some(address) = address.filter(|address| !text.ends_with(address)) {
                        *text += &format!(" ({address})");
                    }
                }
                "r" => self.run(element, text),
                _ if self.is_left_out(element) => {}
                _ => match equation::on_one_line(element, |part| self.part_of_equation(part)) {
                    Some(equation) => *text += &equation,
                    None => self.inline(element, text),
                },
            }
        }
    }

    fn part_of_equation(&mut self, part: &Element) -> String {
        equation::on_one_line(part, |cell| self.part_of_equation(cell)).unwrap_or_else(|| {
            let mut text = String::new();
            self.inline(part, &mut text);
            text
        })
    }

    fn run(&mut self, run: &Element, text: &mut String) {
        if self.styles.run_has(run, "vanish") {
            return;
        }
        let mut own = String::new();
        self.inline(run, &mut own);
        if own.is_empty() {
            return;
        }
        let mut look = self.styles.look(run);
        // The font is for typed text, not for what stands in for a picture or a note.
        if run.child("t").is_none() {
            look.font = Font::Letters;
        }
        look.append(&own, text, self.last_look);
        self.last_look = look;
    }

    fn row(&mut self, row: &Element) -> Option<String> {
        let properties = row.child("trPr");
        if properties.is_some_and(|it| it.child("del").is_some()) {
            self.has_changes = true;
            return None;
        }
        let mut line = format!("|{}", " |".repeat(columns(properties, "gridBefore").unwrap_or(0)));
        self.cells(row, &mut line);
        Some(line)
    }

    /// A merged cell keeps its columns, so that the others stay under their headings.
    fn cells(&mut self, parent: &Element, line: &mut String) {
        for element in &parent.children {
            if element.name != "tc" {
                self.cells(element, line);
                continue;
            }
            let properties = element.child("tcPr");
            let merge = properties.and_then(|it| it.child("vMerge"));
            let text = match merge.is_some_and(|merge| merge.get("val") != Some("restart")) {
                true => "(as above)".into(),
                false => self.on_one_line(element).replace('|', "\\|"),
            };
            let span = columns(properties, "gridSpan").unwrap_or(1).max(1);
            *line += &format!(" {text}{}", " |".repeat(span));
        }
    }
}

fn columns(properties: Option<&Element>, name: &str) -> Option<usize> {
    Some(properties?.child(name)?.number::<usize>("val")?.min(MAX_COLUMNS))
}

fn tick(check_box: &Element) -> char {
    let state = if check_box.child("checked").is_some() { "checked" } else { "default" };
    if check_box.is_on(state) { '☑' } else { '☐' }
}

fn choice(list: &Element) -> Option<&str> {
    let chosen = list.child("result").or(list.child("default"));
    list.all("listEntry").nth(chosen.and_then(|it| it.number("val")).unwrap_or(0))?.get("val")
}

fn symbol(element: &Element) -> char {
    let code = element.get("char").and_then(|code| u32::from_str_radix(code, 16).ok()).unwrap_or(0);
    let sign = match Font::named(element.get("font")) {
        Font::Letters => char::from_u32(code).filter(|_| (0x100..0xe000).contains(&code)),
        font => font.sign(code as u8),
    };
    sign.unwrap_or(char::REPLACEMENT_CHARACTER)
}
