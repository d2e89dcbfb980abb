//! Screenshots as a model gets them, and the way back from their pixels to the screen.

use std::hash::{DefaultHasher, Hasher};
use std::io::Cursor;

use anybot_protocol::Problem;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageFormat, ImageReader, Limits, RgbImage};
use serde::{Deserialize, Serialize};

use crate::{Frame, Point, failed, scale};

pub const MAX_BYTES: usize = 1 << 20;
const LONG_EDGE: u32 = 1024;
const SHORT_EDGE: u32 = 8;
const QUALITIES: [u8; 3] = [85, 70, 55];
const GLIMPSE_QUALITY: u8 = 80;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub jpeg: Vec<u8>,
    /// Of the JPEG.
    pub size: (u32, u32),
    /// Of the screen.
    pub points: (f64, f64),
}

/// The screen at full size, for the live view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Glimpse {
    pub jpeg: Vec<u8>,
    pub points: (f64, f64),
    /// The same for as long as the screen looks the same.
    pub mark: u64,
}

pub fn of(Frame { pixels, points }: Frame) -> Result<Shot, Problem> {
    let size = fitted(pixels.dimensions());
    let pixels = if size == pixels.dimensions() { pixels } else { scale::shrink(&pixels, size) };
    for quality in QUALITIES {
        let jpeg = encode(&pixels, quality)?;
        if jpeg.len() <= MAX_BYTES {
            return Ok(Shot { jpeg, size, points });
        }
    }
    Err(failed(format_args!("the screenshot does not fit in {MAX_BYTES} bytes")))
}

/// Each of its pixels counts as a point.
pub fn of_png(png: &[u8]) -> Result<Shot, Problem> {
    let decoder = PngDecoder::with_limits(Cursor::new(png), Limits::default()).map_err(failed)?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(failed)?.into_rgb8();
    let points = (pixels.width().into(), pixels.height().into());
    of(Frame { pixels, points })
}

/// `None` if the frame still has the mark that was `seen`.
pub fn glimpse(frame: &Frame, seen: Option<u64>) -> Result<Option<Glimpse>, Problem> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&frame.pixels);
    let mark = hasher.finish();
    if seen == Some(mark) {
        return Ok(None);
    }
    Ok(Some(Glimpse { jpeg: encode(&frame.pixels, GLIMPSE_QUALITY)?, points: frame.points, mark }))
}

/// The size of a screenshot of so many pixels.
pub fn fitted((width, height): (u32, u32)) -> (u32, u32) {
    let (long, short) = (width.max(height), width.min(height));
    if long <= LONG_EDGE || short < SHORT_EDGE {
        return (width, height);
    }
    let fraction = |part: u32, whole: u32| f64::from(part) / f64::from(whole);
    let scale = fraction(LONG_EDGE, long).max(fraction(SHORT_EDGE, short));
    let scaled = |edge: u32| (f64::from(edge) * scale).round() as u32;
    (scaled(width), scaled(height))
}

/// Where a pixel of a [`Shot`] with this `size` and these `points` is. The error is for the model.
pub fn point(size: (u32, u32), points: (f64, f64), x: f64, y: f64) -> Result<Point, String> {
    let (width, height) = (f64::from(size.0), f64::from(size.1));
    if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
        return Ok(Point { x: x * points.0 / width, y: y * points.1 / height });
    }
    Err(format!(
        "({x}, {y}) is off the screen. The newest screenshot is {width}x{height}, so x must be \
         from 0 to {} and y from 0 to {}.",
        width - 1.0,
        height - 1.0
    ))
}

/// The size that a JPEG's header gives. Nothing is decoded.
pub fn jpeg_size(jpeg: &[u8]) -> Option<(u32, u32)> {
    ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg).into_dimensions().ok()
}

fn encode(pixels: &RgbImage, quality: u8) -> Result<Vec<u8>, Problem> {
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(pixels).map_err(failed)?;
    Ok(jpeg)
}
