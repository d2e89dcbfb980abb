//! What the environments of all commands have in common. Each is built from an allowlist.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::toolchains::Variables;

pub type Environment = BTreeMap<&'static str, OsString>;

const FIXED: [(&str, &str); 9] = [
    // Not LANG, with which every program would load a dozen locale files to the same effect.
    ("LC_CTYPE", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    ("TERM", "dumb"),
    ("PAGER", "cat"),
    // Otherwise a script in the background shows nothing until it ends.
    ("PYTHONUNBUFFERED", "1"),
    ("GIT_CONFIG_COUNT", "2"),
    // Otherwise every commit leaves Git's housekeeping behind as a background command.
    ("GIT_CONFIG_KEY_0", "gc.autoDetach"),
    ("GIT_CONFIG_VALUE_0", "false"),
    // Otherwise Git prints a Chinese name as octal escapes.
    ("GIT_CONFIG_KEY_1", "core.quotePath"),
    ("GIT_CONFIG_VALUE_1", "false"),
];

/// Behind a company's proxy, these name the certificates that programs must trust.
const CERTIFICATES: [&str; 7] = [
    "CURL_CA_BUNDLE",
    "GIT_SSL_CAINFO",
    "NODE_EXTRA_CA_CERTS",
    "PIP_CERT",
    "REQUESTS_CA_BUNDLE",
    "SSL_CERT_DIR",
    "SSL_CERT_FILE",
];

/// `is_shown` tells whether a command can read a resolved path.
pub fn common(engine: Variables<'_>, is_shown: impl Fn(&Path) -> bool) -> Environment {
    let mut environment = BTreeMap::from(FIXED.map(|(name, value)| (name, value.into())));
    environment.extend(inherited(&["TZ"], engine));
    for (name, path) in inherited(&CERTIFICATES, engine) {
        let real = Path::new(&path).canonicalize().ok().filter(|real| is_shown(real));
        environment.extend(real.map(|real| (name, real.into())));
    }
    environment
}

pub fn inherited(names: &[&'static str], engine: Variables<'_>) -> Environment {
    names.iter().filter_map(|name| Some((*name, engine(name)?))).collect()
}

/// A `PATH` of the absolute entries, each once.
pub fn search_path(entries: impl IntoIterator<Item = PathBuf>) -> OsString {
    let mut path = Vec::new();
    for entry in entries {
        if entry.is_absolute() && !path.contains(&entry) && std::env::join_paths([&entry]).is_ok() {
            path.push(entry);
        }
    }
    std::env::join_paths(path).unwrap_or_default()
}
