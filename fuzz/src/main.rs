//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names.

#![no_main]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    targets::Target::named(&std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET must name a target"))
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET.run(input));
