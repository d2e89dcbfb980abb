//! A Lanczos scaler, which keeps small text sharp. It holds one row at a time, where the `image`
//! crate's holds a whole copy in floating point.

use std::f32::consts::PI;

use image::RgbImage;

const LOBES: f32 = 3.0;
const CHANNELS: usize = 3;

/// The run of source pixels that make up one scaled pixel.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

/// Neither edge may be zero or grow.
pub fn shrink(source: &RgbImage, (width, height): (u32, u32)) -> RgbImage {
    let stride = source.width() as usize * CHANNELS;
    let columns = taps(source.width(), width);
    let mut scaled = RgbImage::new(width, height);
    let mut blend = vec![0.0_f32; stride];
    let rows = scaled.chunks_exact_mut(width as usize * CHANNELS);
    for (row, Taps { first, weights }) in rows.zip(taps(source.height(), height)) {
        blend.fill(0.0);
        for (line, weight) in source.chunks_exact(stride).skip(first).zip(weights) {
            for (sum, value) in blend.iter_mut().zip(line) {
                *sum += f32::from(*value) * weight;
            }
        }
        let (blend, _) = blend.as_chunks::<CHANNELS>();
        for (pixel, Taps { first, weights }) in row.as_chunks_mut().0.iter_mut().zip(&columns) {
            let mut sum = [0.5; CHANNELS];
            for ([red, green, blue], weight) in blend[*first..].iter().zip(weights) {
                sum = [sum[0] + red * weight, sum[1] + green * weight, sum[2] + blue * weight];
            }
            *pixel = [sum[0] as u8, sum[1] as u8, sum[2] as u8];
        }
    }
    scaled
}

fn taps(from: u32, to: u32) -> Vec<Taps> {
    let ratio = from as f32 / to as f32;
    let of_pixel = |index: u32| {
        let centre = (index as f32 + 0.5) * ratio;
        let first = (centre - LOBES * ratio).round() as usize;
        let end = ((centre + LOBES * ratio).round() as usize).min(from as usize);
        let mut weights: Vec<_> =
            (first..end).map(|source| lanczos((source as f32 + 0.5 - centre) / ratio)).collect();
        let total: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        Taps { first, weights }
    };
    (0..to).map(of_pixel).collect()
}

fn lanczos(distance: f32) -> f32 {
    let sinc = |x: f32| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    sinc(distance) * sinc(distance / LOBES)
}
