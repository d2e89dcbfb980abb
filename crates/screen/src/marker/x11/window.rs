//! A window that no window manager moves and no click meets.

use std::iter::repeat;

use x11rb::connection::Connection;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClipOrdering, ColormapAlloc, ConnectionExt, CreateGCAux, CreateWindowAux,
    ImageFormat, PropMode, Rectangle, Screen, Visualid, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::fonts::Fonts;
use super::paint::{Canvas, MARGIN};
use crate::marker::Failure;
use crate::marker::pill::{DROP, Pill};

const USUAL_DPI: f32 = 96.0;

pub fn open(x: &impl Connection, number: usize, line: &str) -> Result<Window, Failure> {
    let screen = &x.setup().roots[number];
    let fonts = Fonts::covering(line)?;
    let pill = Pill::of(line, &|text, size| fonts.measure(text, size));
    let area = free_area(x, screen)?;
    let scale =
        density(x, screen)?.min((f32::from(area.width) - 2.0) / (pill.width + 2.0 * MARGIN));
    let translucent = translucent_visual(x, number)?;
    let canvas = Canvas::of(&pill, &fonts, scale, translucent.is_some());
    let (depth, visual) =
        translucent.map_or((screen.root_depth, screen.root_visual), |it| (32, it));
    let Canvas { width, height, .. } = canvas;
    let left = area.x + (area.width.saturating_sub(width) / 2).cast_signed();
    let top = area.y + ((DROP - MARGIN) * scale) as i16;
    let bytes = match translucent {
        Some(_) => pack(&canvas, &[], depth),
        // Its edge is blended once, with what lies there now.
        None => {
            let under =
                x.get_image(ImageFormat::Z_PIXMAP, screen.root, left, top, width, height, !0)?;
            pack(&canvas, &under.reply()?.data, depth)
        }
    };

    // As the window's background, the server redraws the picture by itself.
    let [picture, pen, colours, window] =
        [x.generate_id()?, x.generate_id()?, x.generate_id()?, x.generate_id()?];
    x.create_pixmap(depth, picture, screen.root, width, height)?;
    x.create_gc(pen, picture, &CreateGCAux::new())?;
    x.put_image(ImageFormat::Z_PIXMAP, picture, pen, width, height, 0, 0, 0, depth, &bytes)?
        .check()?;
    x.create_colormap(ColormapAlloc::NONE, colours, screen.root, visual)?;
    let settings = CreateWindowAux::new()
        .override_redirect(1)
        .background_pixmap(picture)
        .border_pixel(0)
        .colormap(colours);
    let class = WindowClass::INPUT_OUTPUT;
    x.create_window(
        depth,
        window,
        screen.root,
        left,
        top,
        width,
        height,
        0,
        class,
        visual,
        &settings,
    )?
    .check()?;

    x.change_property8(
        PropMode::REPLACE,
        window,
        AtomEnum::WM_CLASS,
        AtomEnum::STRING,
        b"anybot-marker\0AnyBot\0",
    )?;
    let (name, utf8) = (atom(x, "_NET_WM_NAME")?, atom(x, "UTF8_STRING")?);
    x.change_property8(PropMode::REPLACE, window, name, utf8, line.as_bytes())?;
    x.shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, window, 0, 0, &[])?.check()?;
    if translucent.is_none() {
        x.shape_rectangles(
            SO::SET,
            SK::BOUNDING,
            ClipOrdering::UNSORTED,
            window,
            0,
            0,
            &outline(&canvas),
        )?;
    }
    x.map_window(window)?.check()?;
    Ok(window)
}

/// The main monitor, from below any panel at its top.
fn free_area(x: &impl Connection, screen: &Screen) -> Result<Rectangle, Failure> {
    let monitors = x.randr_get_monitors(screen.root, true).ok().and_then(|it| it.reply().ok());
    let monitors = monitors.map(|it| it.monitors).unwrap_or_default();
    let whole =
        Rectangle { x: 0, y: 0, width: screen.width_in_pixels, height: screen.height_in_pixels };
    let main = monitors.iter().find(|it| it.primary).or(monitors.first());
    let main =
        main.map_or(whole, |it| Rectangle { x: it.x, y: it.y, width: it.width, height: it.height });
    let work = x
        .get_property(false, screen.root, atom(x, "_NET_WORKAREA")?, AtomEnum::CARDINAL, 0, 4)?
        .reply()?;
    let below_panel = work.value32().and_then(|mut it| i16::try_from(it.nth(1)?).ok());
    let on_it = main.y..main.y.saturating_add((main.height / 4).cast_signed());
    Ok(Rectangle { y: below_panel.filter(|it| on_it.contains(it)).unwrap_or(main.y), ..main })
}

/// Pixels for each point.
fn density(x: &impl Connection, screen: &Screen) -> Result<f32, Failure> {
    let resources = x
        .get_property(false, screen.root, AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING, 0, 1 << 16)?
        .reply()?;
    let resources = String::from_utf8_lossy(&resources.value);
    let dpi = resources
        .lines()
        .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<f32>().ok());
    Ok(dpi.filter(|it| it.is_finite()).map_or(1.0, |dpi| (dpi / USUAL_DPI).clamp(1.0, 4.0)))
}

/// Only a compositor blends a window with what lies under it.
fn translucent_visual(x: &impl Connection, number: usize) -> Result<Option<Visualid>, Failure> {
    let compositor =
        x.get_selection_owner(atom(x, &format!("_NET_WM_CM_S{number}"))?)?.reply()?.owner;
    let deep = x.setup().roots[number].allowed_depths.iter().find(|it| it.depth == 32);
    Ok(deep
        .filter(|_| compositor != x11rb::NONE)
        .and_then(|it| Some(it.visuals.first()?.visual_id)))
}

/// The canvas over `under`, in the server's format. What `under` lacks is clear.
fn pack(canvas: &Canvas, under: &[u8], depth: u8) -> Vec<u8> {
    let bits = if depth == 30 { 10 } else { 8 };
    let full: u32 = (1 << bits) - 1;
    let under = under.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).chain(repeat(0));
    let pack = |(&[red, green, blue, opacity], under): (&[f32; 4], u32)| {
        let channel = |place: u32, level: f32| {
            let below = (under >> (place * bits) & full) as f32 * (1.0 - opacity);
            ((level * full as f32 + below).round() as u32).min(full) << (place * bits)
        };
        let alpha = if depth == 32 { channel(3, opacity) } else { 0 };
        (alpha | channel(2, red) | channel(1, green) | channel(0, blue)).to_le_bytes()
    };
    canvas.pixels.iter().zip(under).flat_map(pack).collect()
}

/// One strip for each row of pixels.
fn outline(canvas: &Canvas) -> Vec<Rectangle> {
    let is_solid = |pixel: &[f32; 4]| pixel[3] > 0.1;
    let strips = canvas.pixels.chunks(canvas.width.into()).zip(0..).filter_map(|(row, y)| {
        let (first, last) = (row.iter().position(is_solid)?, row.iter().rposition(is_solid)?);
        Some(Rectangle { x: first as i16, y, width: (last + 1 - first) as u16, height: 1 })
    });
    strips.collect()
}

fn atom(x: &impl Connection, name: &str) -> Result<Atom, Failure> {
    Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
}
