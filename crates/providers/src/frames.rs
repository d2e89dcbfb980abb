//! Cuts a response body into JSON events: server-sent events, or one object a line.
//!
//! Unlike a general SSE parser, this bounds what it holds and keeps the text between events,
//! which is where Gemini's errors and a proxy's web pages arrive.

use std::mem::take;

use bytes::{Buf, Bytes};
use serde_json::Value;

pub(crate) const MAX_EVENT_BYTES: usize = 8 << 20;
const MAX_UNFRAMED_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) enum Frame {
    Event(Value),
    /// Chat Completions' `[DONE]`.
    Done,
    /// Something that is not part of any provider's stream.
    Foreign(Vec<u8>),
    Oversized,
}

#[derive(Default)]
pub(crate) struct Frames {
    line: Vec<u8>,
    after_carriage_return: bool,
    data: Vec<u8>,
    unframed: Vec<u8>,
}

impl Frames {
    /// Takes bytes from `input` up to the end of the next frame, or all of them.
    pub fn next(&mut self, input: &mut Bytes) -> Option<Frame> {
        while !input.is_empty() {
            if take(&mut self.after_carriage_return) && input[0] == b'\n' {
                input.advance(1);
                continue;
            }
            let end = input.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let piece = input.split_to(end.unwrap_or(input.len()));
            if self.data.len() + self.line.len() + piece.len() > MAX_EVENT_BYTES {
                return Some(Frame::Oversized);
            }
            self.line.extend_from_slice(&piece);
            end?;
            self.after_carriage_return = input.get_u8() == b'\r';
            if let Some(frame) = self.end_line() {
                return Some(frame);
            }
        }
        None
    }

    /// What is left when the body ends. An event that the end cut in two is not a frame.
    pub fn finish(&mut self) -> Option<Frame> {
        let cut_object = self.unframed.is_empty() && self.line.starts_with(b"{");
        let cut_field = b"data:".starts_with(&self.line) || b"event:".starts_with(&self.line);
        if !cut_field && let Some(frame) = self.end_line() {
            return Some(frame);
        }
        let last = self.end_event().filter(|frame| !matches!(frame, Frame::Foreign(_)));
        last.or_else(|| (!cut_object && !self.unframed.is_empty()).then(|| parse(&self.unframed)))
    }

    fn end_line(&mut self) -> Option<Frame> {
        let line = take(&mut self.line);
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        if line.trim_ascii().is_empty() {
            return self.end_event();
        }
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data);
            self.data.push(b'\n');
            return None;
        }
        if [":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field.as_bytes())) {
            return None;
        }
        if line.starts_with(b"{")
            && self.unframed.is_empty()
            && let event @ Frame::Event(_) = parse(line)
        {
            return Some(event);
        }
        self.unframed.extend_from_slice(line);
        self.unframed.push(b'\n');
        (self.unframed.len() > MAX_UNFRAMED_BYTES).then(|| Frame::Foreign(take(&mut self.unframed)))
    }

    fn end_event(&mut self) -> Option<Frame> {
        match take(&mut self.data).trim_ascii() {
            b"" => None,
            b"[DONE]" => Some(Frame::Done),
            data => Some(parse(data)),
        }
    }
}

fn parse(json: &[u8]) -> Frame {
    serde_json::from_str(&String::from_utf8_lossy(json))
        .map_or_else(|_| Frame::Foreign(json.to_vec()), Frame::Event)
}
