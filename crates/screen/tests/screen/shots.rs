use std::io::Cursor;

use anybot_screen::{Frame, shot};
use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;

use crate::at;

#[test]
fn the_long_edge_is_fitted_unless_the_short_one_would_vanish() {
    for (screen, expected) in [
        ((1280, 800), (1024, 640)),
        ((1080, 1920), (576, 1024)),
        ((800, 600), (800, 600)),
        ((4000, 7), (4000, 7)),
        ((4000, 8), (4000, 8)),
        ((4000, 16), (2000, 8)),
    ] {
        assert_eq!(shot::fitted(screen), expected);
    }
}

#[test]
fn pixels_are_scaled_to_points_and_must_be_on_the_screen() {
    let point = |x, y| shot::point((1024, 640), (1440.0, 900.0), x, y);
    assert_eq!(point(512.0, 64.0), Ok(at(720.0, 90.0)));
    assert!(point(1023.0, 639.0).is_ok());
    for (x, y) in [(1024.0, 0.0), (0.0, 640.0), (-1.0, 0.0), (f64::NAN, 0.0)] {
        assert!(point(x, y).unwrap_err().contains("from 0 to 1023 and y from 0 to 639"));
    }
}

#[test]
fn thin_lines_stay_dark_and_in_place() {
    let lined = |x, _| Rgb([if x % 101 == 50 { 0_u8 } else { 255 }; 3]);
    let mut png = Cursor::new(Vec::new());
    RgbImage::from_fn(1280, 40, lined).write_to(&mut png, ImageFormat::Png).unwrap();
    let shot = shot::of_png(png.get_ref()).unwrap();
    assert_eq!((shot.size, shot.points), ((1024, 32), (1280.0, 40.0)));

    let seen = image::load_from_memory(&shot.jpeg).unwrap().into_luma8();
    for line in (50..1230).step_by(101) {
        let x = ((f64::from(line) + 0.5) * 0.8) as u32;
        assert!(seen[(x, 16)][0] < 140 && seen[(x + 40, 16)][0] > 250, "{line}");
    }
    assert!(shot::of_png(b"not a picture").is_err());
}

#[test]
fn quality_falls_until_the_picture_fits() {
    let mut state = 1_u32;
    let mut noise = |width, height| {
        let bytes = (0..width * height * 3).map(|_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            if state >> 31 == 0 { 0 } else { 255 }
        });
        let pixels = RgbImage::from_raw(width, height, bytes.collect()).unwrap();
        shot::of(Frame { pixels, points: (1.0, 1.0) }).unwrap().jpeg
    };
    // The first step of the first quantisation table: 5 at quality 85, and 10 at 70.
    let step = |jpeg: &[u8]| jpeg[jpeg.windows(2).position(|it| it == [0xff, 0xdb]).unwrap() + 5];
    assert_eq!(step(&noise(64, 64)), 5);
    let large = noise(1024, 600);
    assert!(large.len() <= shot::MAX_BYTES && step(&large) == 10, "{}", large.len());
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn fitting_never_enlarges_and_keeps_the_shape(width in 1..9000_u32, height in 1..9000_u32) {
        let (across, down) = shot::fitted((width, height));
        prop_assert!(across <= width && down <= height);
        prop_assert!(across.max(down) <= 1024 || across.min(down) <= 8);
        prop_assert!(across.min(down) >= width.min(height).min(8));
        prop_assert!((across * height).abs_diff(down * width) <= width.max(height));
    }
}
