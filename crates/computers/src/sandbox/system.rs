//! The parts of the system that every sandbox shows.

use std::path::{Path, PathBuf};

use super::toolchains::expand;

#[cfg(target_os = "linux")]
pub const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/opt",
    "/var/cache/fontconfig",
    "/var/lib/ghostscript",
    "/var/lib/texmf",
];
#[cfg(target_os = "macos")]
pub const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/opt",
    // Not all of /System: the whole disk appears again under /System/Volumes/Data.
    "/System/Library",
    "/System/Cryptexes",
    "/System/Volumes/Preboot/Cryptexes",
    "/Applications/Xcode.app",
    "/Library/Apple",
    "/Library/Developer/CommandLineTools",
    "/Library/Fonts",
    "/Library/Frameworks",
    "/Library/Java",
    "/var/db/timezone",
    "/var/db/xcode_select_link",
    "/var/select",
];

/// All that is shown of /etc, which also holds passwords and private keys.
const SETTINGS: &[&str] = &[
    "ImageMagick-*",
    "R",
    "alternatives",
    "ca-certificates",
    "chromium.d",
    "crypto-policies",
    "debian_version",
    "fonts",
    "ghostscript",
    "java*",
    "ld.so.cache",
    "libreoffice",
    "localtime",
    "magic",
    "maven/logging",
    "maven/m2.conf",
    "mime.types",
    "os-release",
    "papersize",
    "perl",
    "pki/ca-trust",
    "pki/tls/certs",
    "protocols",
    "python3*",
    "services",
    "ssl/cert.pem",
    "ssl/certs",
    "ssl/openssl.cnf",
    "terminfo",
    "texmf",
];

pub const SYSTEM_PATH: [&str; 6] =
    ["/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/sbin"];

/// These need not exist.
pub fn readable() -> impl Iterator<Item = PathBuf> {
    let settings = SETTINGS.iter().flat_map(|name| expand(Path::new("/etc"), name));
    SYSTEM.iter().map(PathBuf::from).chain(settings)
}
