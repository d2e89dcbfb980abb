use image::RgbImage;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ImageFormat, ImageOrder, Rectangle, VisualClass, get_image};

use super::{Outcome, Server};
use crate::Frame;

pub fn main_monitor(server: &Server) -> Outcome<Frame> {
    let Server { connection, screen, root } = server;
    let Rectangle { x, y, width, height } = server.main_monitor()?;
    let image =
        get_image(connection, ImageFormat::Z_PIXMAP, *root, x, y, width, height, !0)?.reply()?;
    server.catch_up()?;

    let setup = connection.setup();
    let format = setup.pixmap_formats.iter().find(|format| format.depth == image.depth);
    let visual = (setup.roots[*screen].allowed_depths.iter())
        .flat_map(|depth| &depth.visuals)
        .find(|visual| visual.visual_id == image.visual && visual.class == VisualClass::TRUE_COLOR);
    let (format, visual) = format.zip(visual).ok_or("the screen is not in true colour")?;
    let stride = image.data.len() / usize::from(height).max(1);
    if width == 0 || stride * 8 < usize::from(width) * usize::from(format.bits_per_pixel.max(1)) {
        return Err("the X server sent a short picture".into());
    }

    let channels = [visual.red_mask, visual.green_mask, visual.blue_mask].map(Channel::new);
    let is_reversed = setup.image_byte_order == ImageOrder::MSB_FIRST;
    let convert = match format.bits_per_pixel {
        16 => convert_row::<2>,
        24 => convert_row::<3>,
        32 => convert_row::<4>,
        _ => return Err("the screen has too few colours".into()),
    };
    let mut pixels = RgbImage::new(width.into(), height.into());
    let rows = pixels.chunks_exact_mut(usize::from(width) * 3);
    for (row, source) in rows.zip(image.data.chunks_exact(stride)) {
        convert(source, row, channels, is_reversed);
    }
    Ok(Frame { pixels, points: (width.into(), height.into()) })
}

#[derive(Clone, Copy)]
struct Channel {
    mask: u32,
    /// Takes the masked bits to 255, in units of 2^-32.
    factor: u64,
}

impl Channel {
    fn new(mask: u32) -> Self {
        Self { mask, factor: (255_u64 << 32).div_ceil(mask.max(1).into()) }
    }

    fn of(self, pixel: u32) -> u8 {
        ((u64::from(pixel & self.mask) * self.factor) >> 32) as u8
    }
}

fn convert_row<const BYTES: usize>(
    source: &[u8],
    row: &mut [u8],
    [red, green, blue]: [Channel; 3],
    is_reversed: bool,
) {
    for (rgb, bytes) in row.as_chunks_mut().0.iter_mut().zip(source.as_chunks::<BYTES>().0) {
        let mut word = [0; 4];
        word[..BYTES].copy_from_slice(bytes);
        let pixel = match is_reversed {
            true => u32::from_be_bytes(word) >> (32 - 8 * BYTES),
            false => u32::from_le_bytes(word),
        };
        *rgb = [red.of(pixel), green.of(pixel), blue.of(pixel)];
    }
}
