//! Follows a page's drawing instructions, to learn where each character lands.

use std::io;
use std::rc::Rc;

use flate2::bufread::ZlibDecoder;
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, Rect, Stream, String as Bytes};
use hayro_syntax::page::{Page, Resources};

use super::encodings::text_string;
use super::fields::Field;
use super::font::{Font, Fonts, list};
use super::layout::{Layout, Mark};
use super::matrix::Matrix;
use crate::{Result, Unreadable};

const MAX_FORM_DEPTH: usize = 32;
/// Forms that each draw the next twice multiply without any loop.
const MAX_FORMS: usize = 100_000;
/// An annotation's flags Hidden and NoView.
const UNSEEN: u32 = 0b10_0010;

#[derive(Default)]
pub struct Drawn {
    pub layout: Layout,
    /// The share of the page that pictures cover.
    pub pictured: f64,
    pub is_damaged: bool,
}

#[derive(Clone, Default)]
struct State {
    transform: Matrix,
    font: Option<Rc<Font>>,
    size: f64,
    character_gap: f64,
    word_gap: f64,
    /// Added to a horizontal scale of 1.
    stretch: f64,
    leading: f64,
    rise: f64,
    text: Matrix,
    line: Matrix,
}

struct Follower<'a> {
    fonts: &'a mut Fonts,
    bounds: Rect,
    drawn: Drawn,
    /// The numbers of the forms that are being drawn.
    open_forms: Vec<u32>,
    forms: usize,
    glyphs: usize,
    /// What the shapes now being drawn stand for. The first of them takes it all.
    actual_text: Option<String>,
}

pub fn follow(page: &Page<'_>, fonts: &mut Fonts) -> Result<Drawn> {
    let mut follower = Follower {
        fonts,
        bounds: page.intersected_crop_box(),
        drawn: Drawn::default(),
        open_forms: Vec::new(),
        forms: 0,
        glyphs: 0,
        actual_text: None,
    };
    let content = page.page_stream();
    follower.drawn.is_damaged = match page.raw().get("Contents") {
        Some(Object::Stream(stream)) => content.is_none() || is_torn(&stream),
        Some(Object::Array(streams)) => streams.filter_iter().any(|stream| is_torn(&stream)),
        _ => page.raw().contains_key("Contents"),
    };
    follower.run(content.unwrap_or_default(), page.resources(), State::default())?;
    let annotations = page.raw().get::<Array<'_>>("Annots").unwrap_or_default();
    for annotation in annotations.filter_iter::<Dict<'_>>() {
        if annotation.get::<u32>("F").unwrap_or(0) & UNSEEN == 0 {
            follower.annotation(&annotation, page.resources())?;
        }
    }
    Ok(follower.drawn)
}

/// The parser unpacks what it can of a damaged stream, and says nothing.
fn is_torn(stream: &Stream<'_>) -> bool {
    let packed = stream.raw_data();
    let first = list(stream.dict(), "Filter").next().or_else(|| stream.dict().get("Filter"));
    matches!(first, Some(Object::Name(filter)) if *filter == *b"FlateDecode")
        && !packed.is_empty()
        && io::copy(&mut ZlibDecoder::new(&packed[..]), &mut io::sink()).is_err()
}

fn appearance<'a>(annotation: &Dict<'a>) -> Option<(Stream<'a>, Matrix)> {
    let looks = annotation.get::<Dict<'_>>("AP")?;
    let of_state = || looks.get::<Dict<'_>>("N")?.get(annotation.get::<Name<'_>>("AS")?);
    let form: Stream<'_> = looks.get("N").or_else(of_state)?;
    let (place, own) = (annotation.get::<Rect>("Rect")?, form.dict().get::<Rect>("BBox")?);
    let matrix = form.dict().get("Matrix").map(Matrix).unwrap_or_default();
    let (near, far) = (matrix.point(own.x0, own.y0), matrix.point(own.x1, own.y1));
    Some((form, Matrix::shift(place.x0 - near.0.min(far.0), place.y0 - near.1.min(far.1))))
}

impl Follower<'_> {
    /// A tick is seldom drawn as text, and some programs leave an answer for the viewer to draw.
    fn annotation(&mut self, annotation: &Dict<'_>, resources: &Resources<'_>) -> Result<()> {
        self.drawn.layout.end_block();
        let (field, glyphs) = (Field(annotation), self.glyphs);
        let tick = field.tick();
        if let Some((form, transform)) = appearance(annotation).filter(|_| tick.is_none()) {
            self.form(&form, resources, State { transform, ..State::default() })?;
        }
        if let Some(text) = tick.or_else(|| field.answer()).filter(|_| self.glyphs == glyphs) {
            field.marks(&text).for_each(|mark| self.drawn.layout.add(&mark));
        }
        Ok(())
    }

    fn run(&mut self, content: &[u8], resources: &Resources<'_>, mut state: State) -> Result<()> {
        let (mut saved, mut spans) = (Vec::new(), Vec::new());
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            let operands: Vec<_> = instruction.operands().collect();
            match (&**instruction.operator, &operands[..]) {
                (b"q", _) => saved.push(state.clone()),
                (b"Q", _) => state = saved.pop().unwrap_or(state),
                (b"Tf", [Object::Name(name), Object::Number(size)]) => {
                    let font = resources.get_font(name);
                    self.drawn.is_damaged |= font.is_none();
                    state.font = Some(self.fonts.get(&font.unwrap_or_default()));
                    state.size = size.as_f64();
                }
                (b"Tj", [Object::String(text)]) => self.show(text, &mut state),
                (b"'" | b"\"", [gaps @ .., Object::String(text)]) => {
                    if let [word, character] = numbers(gaps)[..] {
                        (state.word_gap, state.character_gap) = (word, character);
                    }
                    state.set(b"T*", &[]);
                    self.show(text, &mut state);
                }
                (b"TJ", [Object::Array(pieces)]) => {
                    for piece in pieces.iter() {
                        match piece {
                            Object::String(text) => self.show(&text, &mut state),
                            Object::Number(back) => {
                                state.advance(-back.as_f64() / 1000.0 * state.size)
                            }
                            _ => {}
                        }
                    }
                }
                (b"BMC" | b"BDC", _) => {
                    let text = actual_text(operands.get(1).copied(), resources);
                    let replaces = text.is_some() && self.actual_text.is_none();
                    spans.push(replaces);
                    self.actual_text = self.actual_text.take().or(text);
                }
                (b"EMC", _) if spans.pop() == Some(true) => self.actual_text = None,
                (b"BI", _) => self.picture(&state),
                (b"Do", [Object::Name(name)]) => match resources.get_x_object(name) {
                    Some(form) if form.dict().contains_key("BBox") => {
                        self.form(&form, resources, state.clone())?;
                    }
                    Some(_) => self.picture(&state),
                    None => self.drawn.is_damaged = true,
                },
                (operator, operands) => state.set(operator, &numbers(operands)),
            }
        }
        if spans.contains(&true) {
            self.actual_text = None;
        }
        Ok(())
    }

    fn form(&mut self, form: &Stream<'_>, outer: &Resources<'_>, mut state: State) -> Result<()> {
        let number = form.obj_id().obj_number;
        if self.open_forms.contains(&number) {
            return Err(Unreadable::Looping);
        }
        self.forms += 1;
        if self.forms > MAX_FORMS || self.open_forms.len() == MAX_FORM_DEPTH {
            return Err(Unreadable::Explosive);
        }
        let Ok(content) = form.decoded_data() else {
            self.drawn.is_damaged = true;
            return Ok(());
        };
        self.drawn.is_damaged |= is_torn(form);
        let matrix = form.dict().get("Matrix").map(Matrix).unwrap_or_default();
        state.transform = matrix.within(state.transform);
        let own = form.dict().get("Resources").map(Resources::new);
        self.open_forms.push(number);
        match &own {
            Some(own) => self.run(&content, own, state)?,
            None => self.run(&content, outer, state)?,
        }
        self.open_forms.pop();
        Ok(())
    }

    fn picture(&mut self, state: &State) {
        self.drawn.pictured +=
            state.transform.area() / (self.bounds.width() * self.bounds.height());
    }

    fn show(&mut self, mut bytes: &[u8], state: &mut State) {
        let Some(font) = state.font.clone() else { return };
        while !bytes.is_empty() {
            let glyph = font.next_glyph(&mut bytes);
            self.glyphs += 1;
            let to_page = state.text.within(state.transform);
            let (width, height) = (state.size * (1.0 + state.stretch), state.size);
            let (forward, up) = match font.is_vertical {
                true => (to_page.vector(0.0, -height), to_page.vector(width, 0.0)),
                false => (to_page.vector(width, 0.0), to_page.vector(0.0, height)),
            };
            let (at, size) = (to_page.point(0.0, state.rise), up.0.hypot(up.1));
            let Rect { x0, y0, x1, y1 } = self.bounds;
            if (x0 - size..x1 + size).contains(&at.0) && (y0 - size..y1 + size).contains(&at.1) {
                let text = self.actual_text.as_mut().map_or(glyph.text, std::mem::take);
                // Wide letter spacing is no gap between words, unless it is as wide as one.
                let spacing = (state.character_gap / state.size).clamp(-0.3, 0.2);
                let advance = glyph.width + if spacing.is_nan() { 0.0 } else { spacing };
                self.drawn.layout.add(&Mark { text, at, forward, advance, size });
            }
            let gap = state.character_gap + if glyph.is_space { state.word_gap } else { 0.0 };
            let length = glyph.width * state.size;
            state.advance(gap + if font.is_vertical { -length } else { length });
        }
    }
}

impl State {
    fn set(&mut self, operator: &[u8], numbers: &[f64]) {
        match (operator, numbers) {
            (b"cm", &[a, b, c, d, e, f]) => {
                self.transform = Matrix([a, b, c, d, e, f]).within(self.transform);
            }
            (b"BT", _) => self.start_line(Matrix::default()),
            (b"Tm", &[a, b, c, d, e, f]) => self.start_line(Matrix([a, b, c, d, e, f])),
            (b"Td", &[x, y]) => self.start_line(Matrix::shift(x, y).within(self.line)),
            (b"TD", &[x, y]) => {
                self.leading = -y;
                self.set(b"Td", &[x, y]);
            }
            (b"T*", _) => self.set(b"Td", &[0.0, -self.leading]),
            (b"TL", &[leading]) => self.leading = leading,
            (b"Tc", &[gap]) => self.character_gap = gap,
            (b"Tw", &[gap]) => self.word_gap = gap,
            (b"Tz", &[percent]) => self.stretch = percent / 100.0 - 1.0,
            (b"Ts", &[rise]) => self.rise = rise,
            _ => {}
        }
    }

    fn start_line(&mut self, line: Matrix) {
        (self.line, self.text) = (line, line);
    }

    fn advance(&mut self, distance: f64) {
        let step = match self.font.as_ref().is_some_and(|font| font.is_vertical) {
            true => Matrix::shift(0.0, distance),
            false => Matrix::shift(distance * (1.0 + self.stretch), 0.0),
        };
        self.text = step.within(self.text);
    }
}

fn numbers(operands: &[&Object<'_>]) -> Vec<f64> {
    let number =
        |it: &&Object<'_>| if let Object::Number(it) = it { Some(it.as_f64()) } else { None };
    operands.iter().filter_map(number).collect()
}

fn actual_text(properties: Option<&Object<'_>>, resources: &Resources<'_>) -> Option<String> {
    let read = |it: &Dict<'_>| it.get::<Bytes<'_>>("ActualText").map(|text| text_string(&text));
    match properties? {
        Object::Dict(properties) => read(properties),
        Object::Name(name) => read(&resources.properties.get(name)?),
        _ => None,
    }
}
