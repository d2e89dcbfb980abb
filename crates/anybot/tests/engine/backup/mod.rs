//! `anybot backup` and `anybot restore`.

mod moving;
mod refusals;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anybot_testkit::{assert_says, put};

use crate::*;

async fn back_up(install: &Install) -> String {
    let file = install.root().join("team backup.tar.gz").to_str().unwrap().to_owned();
    install.run(&["backup", &file]).await.ok();
    file
}

/// The tar inside.
fn unzipped(file: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(fs::File::open(file).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

/// Every name below, with the contents of the files.
pub fn contents(top: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(top).into_iter().flatten().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            all.extend(contents(&entry.path()));
        }
        all.insert(entry.path(), fs::read(entry.path()).unwrap_or_default());
    }
    all
}
