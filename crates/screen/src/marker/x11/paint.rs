//! Turns the pill into pixels.

use ab_glyph::{Font, point};
use image::imageops::FilterType;

use super::fonts::{Fonts, Placed};
use crate::marker::pill::{Colour, HEIGHT, Label, Pill, Shape};

/// Room for the shadow, in points.
pub const MARGIN: f32 = 10.0;
const SHADOW_OPACITY: f32 = 0.3;
const SHADOW_DROP: f32 = 2.0;
/// How far below the middle the baseline lies, in ems.
const BASELINE: f32 = 0.36;

pub struct Canvas {
    pub width: u16,
    pub height: u16,
    /// Red, green, blue and opacity from 0 to 1, with the colours multiplied by the opacity.
    pub pixels: Vec<[f32; 4]>,
    scale: f32,
    margin: f32,
}

impl Canvas {
    pub fn of(pill: &Pill, fonts: &Fonts, scale: f32, shadow: bool) -> Self {
        let margin = (MARGIN * scale).round();
        let [width, height] =
            [pill.width, HEIGHT].map(|side| (side * scale + 2.0 * margin).ceil() as u16);
        let pixels = vec![[0.0; 4]; usize::from(width) * usize::from(height)];
        let mut canvas = Self { width, height, pixels, scale, margin };
        if let Some(outline) = pill.shapes.first().filter(|_| shadow) {
            canvas.shade(outline);
        }
        pill.shapes.iter().for_each(|shape| canvas.fill(shape));
        pill.labels.iter().for_each(|label| canvas.write(label, fonts));
        canvas
    }

    fn shade(&mut self, shape: &Shape) {
        for y in 0..i32::from(self.height) {
            for x in 0..i32::from(self.width) {
                let away = self.distance(shape, x as f32, y as f32 - SHADOW_DROP * self.scale);
                let near = (1.0 - away / (self.margin - SHADOW_DROP * self.scale)).clamp(0.0, 1.0);
                self.blend(x, y, [0, 0, 0, 0xff], near.powi(3) * SHADOW_OPACITY);
            }
        }
    }

    fn fill(&mut self, shape: &Shape) {
        let left = self.margin + shape.left * self.scale;
        for y in 0..i32::from(self.height) {
            for x in left as i32..=(left + shape.width * self.scale) as i32 {
                let cover = 0.5 - self.distance(shape, x as f32, y as f32);
                self.blend(x, y, shape.colour, cover.clamp(0.0, 1.0));
            }
        }
    }

    /// From the middle of a pixel to the shape's edge; negative inside.
    fn distance(&self, shape: &Shape, x: f32, y: f32) -> f32 {
        let [left, width, height, radius] =
            [shape.left, shape.width, shape.height, shape.radius].map(|it| it * self.scale);
        let across = (x + 0.5 - self.margin - left - width / 2.0).abs() - width / 2.0 + radius;
        let down = (y + 0.5 - self.middle()).abs() - height / 2.0 + radius;
        across.max(0.0).hypot(down.max(0.0)) + across.max(down).min(0.0) - radius
    }

    fn write(&mut self, label: &Label, fonts: &Fonts) {
        let size = label.size * self.scale;
        let baseline = (self.middle() + BASELINE * size).round();
        for glyph in fonts.place(label.text, size) {
            let left = self.margin + label.left * self.scale + glyph.left;
            let at = glyph.id.with_scale_and_position(glyph.scale, point(left, baseline));
            let Some(outline) = glyph.font.outline_glyph(at) else {
                self.stamp(&glyph, left);
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                // Light text on dark looks thin unless its edges are lifted.
                let cover = cover.min(1.0).powf(0.75);
                self.blend(
                    corner.x as i32 + x as i32,
                    corner.y as i32 + y as i32,
                    label.colour,
                    cover,
                );
            });
        }
    }

    /// An emoji is a picture in its font.
    fn stamp(&mut self, glyph: &Placed, left: f32) {
        let raster = glyph.font.glyph_raster_image2(glyph.id, u16::MAX);
        let Some(picture) = raster.and_then(|it| image::load_from_memory(it.data).ok()) else {
            return;
        };
        let side = (glyph.advance as u32).max(1);
        let picture = picture.resize(side, side, FilterType::Triangle).into_rgba8();
        let top = (self.middle() - picture.height() as f32 / 2.0) as i32;
        for (x, y, pixel) in picture.enumerate_pixels() {
            self.blend(left as i32 + x as i32, top + y as i32, pixel.0, 1.0);
        }
    }

    fn middle(&self) -> f32 {
        self.margin + HEIGHT * self.scale / 2.0
    }

    fn blend(&mut self, x: i32, y: i32, [red, green, blue, opacity]: Colour, cover: f32) {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        if cover <= 0.0 || !(0..width).contains(&x) || !(0..height).contains(&y) {
            return;
        }
        let share = cover * f32::from(opacity) / 255.0;
        let pixel = &mut self.pixels[(y * width + x) as usize];
        for (old, new) in pixel.iter_mut().zip([red, green, blue, 0xff]) {
            *old += (f32::from(new) / 255.0 - *old) * share;
        }
    }
}
