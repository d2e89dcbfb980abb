//! The targets of `scripts/fuzz`, on seeded mutations and with no guidance.

#[path = "../../../../fuzz/src/targets.rs"]
mod targets;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use self::targets::Target;
use crate::*;

fn mutated(rng: &mut Rng, seeds: &[Vec<u8>]) -> Vec<u8> {
    let mut input = seeds[rng.usize(..seeds.len())].clone();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=input.len());
        let end = input.len().min(start + rng.usize(..4));
        let other = &seeds[rng.usize(..seeds.len())];
        let from = rng.usize(..other.len());
        let replacement = match rng.usize(..3) {
            0 => Vec::new(),
            1 => vec![rng.u8(..)],
            _ => other[from..rng.usize(from..=other.len())].to_vec(),
        };
        input.splice(start..end, replacement);
    }
    input
}

fn fuzz(name: &str, seeds: &[Vec<u8>]) {
    let (target, mut rng) = (Target::named(name), seeded());
    let mutations = (0..200 * rounds()).map(|_| mutated(&mut rng, seeds));
    for input in seeds.iter().cloned().chain(mutations) {
        let has_held = catch_unwind(AssertUnwindSafe(|| target.run(&input))).is_ok();
        assert!(has_held, "{name} broke on b\"{}\"", input.escape_ascii());
    }
}

#[test]
fn no_body_breaks_a_stream_decoder() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../providers/src/tests/fixtures");
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    for (name, vendor) in [
        ("chat", "compatible"),
        ("ollama", "ollama"),
        ("responses", "openai"),
        ("messages", "anthropic"),
        ("gemini", "gemini"),
    ] {
        let own = files.iter().filter(|file| {
            file.file_name().unwrap().as_encoded_bytes().starts_with(vendor.as_bytes())
        });
        fuzz(name, &Vec::from_iter(own.map(|file| fs::read(file).unwrap())));
    }
}

#[test]
fn no_text_breaks_the_command_classifier() {
    let table = include_str!("../../../permissions/tests/gate/commands.txt");
    let lines = table.lines().filter(|line| !line.is_empty());
    fuzz("command", &Vec::from_iter(lines.map(|line| line.replace('⏎', "\n").into_bytes())));
}

#[test]
fn no_reply_breaks_the_channel_to_a_supervisor() {
    // Each frame is its length, the request's id, the kind of reply, and that kind's fields.
    let command = [&[2, 0, 0][..], &[5, 0, 1, 2, b'h', b'i'], &[4, 0, 2, 0, 0], &[4, 0, 3, 1, 1]];
    let answers = [&[5, 2, 4, 0, 1, b'a'][..], &[3, 3, 4, 1], &[3, 4, 5, 0], &[4, 5, 4, 4, 1]];
    let screen = [&[12][..], &[0xff; 9], &[1, 6, 1]];
    fuzz("channel", &[command.concat(), answers.concat(), screen.concat(), vec![0, 0, 0, 2, 1, 0]]);
}
