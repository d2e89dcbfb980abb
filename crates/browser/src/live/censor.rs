//! Paints over the lines of a screenshot in which a page repeats what the person typed. It is done
//! here rather than in the page, which must not learn what that was.

use std::io::Cursor;
use std::time::Duration;

use image::{ImageFormat, Rgb};
use serde::Deserialize;
use serde_json::json;
use tokio::time::timeout;

use super::Live;
use super::typed::Typed;
use crate::Error;

const ANSWER_TIME: Duration = Duration::from_secs(20);
/// It also makes up for the border of a frame.
const MARGIN: f64 = 3.0;

/// Left, top, width and height.
type Area = [f64; 4];

/// Every text is an index into `strings`, or -1.
#[derive(Deserialize)]
struct Snapshot {
    documents: Vec<Document>,
    strings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    nodes: Nodes,
    layout: Layout,
    text_boxes: Lines,
    scroll_offset_x: f64,
    scroll_offset_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Nodes {
    input_value: Sparse,
    text_value: Sparse,
    content_document_index: Sparse,
}

/// A value for some of the nodes.
#[derive(Deserialize)]
struct Sparse {
    index: Vec<usize>,
    value: Vec<isize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layout {
    node_index: Vec<usize>,
    bounds: Vec<Area>,
    text: Vec<isize>,
}

/// Each is a stretch of a layout's text, in UTF-16 units.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Lines {
    layout_index: Vec<usize>,
    bounds: Vec<Area>,
    start: Vec<usize>,
    length: Vec<usize>,
}

impl Live {
    pub async fn censor(&self, png: Vec<u8>) -> Result<Vec<u8>, Error> {
        if self.typed.lock().is_empty() {
            return Ok(png);
        }
        let failed = || Error::Advice("No picture could be taken of this page. Read it.".into());
        let (session, how) = (self.tabs.current_session(), json!({ "computedStyles": [] }));
        let asking = self.cdp.call(session.as_deref(), "DOMSnapshot.captureSnapshot", how);
        let snapshot = timeout(ANSWER_TIME, asking).await.map_err(|_| failed())??;
        let typed = self.typed.clone();
        let painting = tokio::task::spawn_blocking(move || {
            let mut areas = Vec::new();
            Snapshot::deserialize(snapshot).ok()?.find(0, (0.0, 0.0), &typed.lock(), &mut areas);
            if areas.is_empty() { Some(png) } else { paint(&png, &areas) }
        });
        painting.await.ok().flatten().ok_or_else(failed)
    }
}

impl Snapshot {
    fn find(&self, document: usize, corner: (f64, f64), typed: &Typed, found: &mut Vec<Area>) {
        let Some(page) = self.documents.get(document) else { return };
        let Document { nodes, layout, text_boxes: lines, .. } = page;
        let (left, top) = (corner.0 - page.scroll_offset_x, corner.1 - page.scroll_offset_y);
        let place = |&[x, y, width, height]: &Area| [x + left, y + top, width, height];
        let area_of = |node| layout.bounds.get(layout.node_index.iter().position(|it| it == node)?);
        let text = |id: &isize| self.strings.get(*id as usize).map_or("", String::as_str);

        let hidden: Vec<Vec<_>> = (layout.text.iter().map(text))
            .map(|text| {
                let units = |byte: usize| text[..byte].encode_utf16().count();
                typed.find(text).into_iter().map(|it| units(it.start)..units(it.end)).collect()
            })
            .collect();
        let stretches = lines.start.iter().zip(&lines.length);
        for ((of, area), (start, length)) in
            lines.layout_index.iter().zip(&lines.bounds).zip(stretches)
        {
            let mut hidden = hidden.get(*of).into_iter().flatten();
            if hidden.any(|it| it.start < start + length && *start < it.end) {
                found.push(place(area));
            }
        }
        for (node, value) in nodes.input_value.pairs().chain(nodes.text_value.pairs()) {
            if !typed.find(text(value)).is_empty() {
                found.extend(area_of(node).map(place));
            }
        }
        for (node, &inner) in nodes.content_document_index.pairs() {
            if let Some([x, y, ..]) = area_of(node).map(place).filter(|_| inner as usize > document)
            {
                self.find(inner as usize, (x, y), typed, found);
            }
        }
    }
}

impl Sparse {
    fn pairs(&self) -> impl Iterator<Item = (&usize, &isize)> {
        self.index.iter().zip(&self.value)
    }
}

fn paint(png: &[u8], areas: &[Area]) -> Option<Vec<u8>> {
    let mut picture = image::load_from_memory_with_format(png, ImageFormat::Png).ok()?.into_rgb8();
    let span = |start: f64, length: f64, limit: u32| {
        (start - MARGIN) as u32..((start + length + MARGIN) as u32).min(limit)
    };
    for &[left, top, width, height] in areas {
        for y in span(top, height, picture.height()) {
            for x in span(left, width, picture.width()) {
                picture.put_pixel(x, y, Rgb([128; 3]));
            }
        }
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}
