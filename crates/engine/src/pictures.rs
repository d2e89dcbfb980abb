//! Pictures on their way to a model.

use std::collections::VecDeque;
use std::io::Cursor;

use anybot_protocol::ItemId;
use anybot_store::Picture;
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage};
use parking_lot::Mutex;

use crate::context::MOST_PICTURES;

const LONGEST_EDGE: u32 = 2_000;
const MOST_BYTES: usize = 1_500_000;
/// Enough for a 50-megapixel photo. A file that claims more is never unpacked.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const QUALITY: u8 = 85;

/// A bot's newest screenshots of the person's screen. They never reach the disk.
#[derive(Default)]
pub(crate) struct Unkept(Mutex<VecDeque<(ItemId, Vec<u8>)>>);

impl Unkept {
    pub fn hold(&self, call: ItemId, jpeg: Vec<u8>) {
        let mut held = self.0.lock();
        held.push_back((call, jpeg));
        if held.len() > MOST_PICTURES as usize {
            held.pop_front();
        }
    }

    pub fn get(&self, call: ItemId) -> Option<Picture> {
        self.0.lock().iter().find(|(id, _)| *id == call).map(|(_, bytes)| jpeg(bytes.clone()))
    }

    pub fn forget(&self) {
        *self.0.lock() = VecDeque::new();
    }
}

pub(crate) fn jpeg(bytes: Vec<u8>) -> Picture {
    Picture { media_type: ImageFormat::Jpeg.to_mime_type().into(), bytes }
}

/// Makes a picture small enough for every provider, which a phone's photo is not. `None` if the
/// bytes are not a PNG, JPEG, GIF or WebP that can be read.
pub(crate) fn fit(bytes: &[u8]) -> Option<Picture> {
    let format = image::guess_format(bytes).ok()?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().ok()?;
    let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation().ok()?);
    if width.max(height) <= LONGEST_EDGE
        && bytes.len() <= MOST_BYTES
        && orientation == Orientation::NoTransforms
    {
        return Some(Picture { media_type: format.to_mime_type().into(), bytes: bytes.to_vec() });
    }
    if decoder.total_bytes() > MOST_UNPACKED_BYTES {
        return None;
    }
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    if width.max(height) > LONGEST_EDGE {
        image = image.thumbnail(LONGEST_EDGE, LONGEST_EDGE);
    }
    image.apply_orientation(orientation);
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&on_white(image)).ok()?;
    Some(jpeg(bytes))
}

/// JPEG has no transparency, and dropping it would turn dark text on nothing into all black.
fn on_white(image: DynamicImage) -> RgbImage {
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(u32::from);
        Rgb([red, green, blue].map(|channel| (255 - (255 - channel) * alpha / 255) as u8))
    })
}
