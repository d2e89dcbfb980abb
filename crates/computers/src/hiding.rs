//! What stays out of sight on `host`, as a test of one path. A sandbox is laid out by it, and file
//! tools heed it even where there is no sandbox.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anybot_permissions::hidden::{
    HIDDEN_IN_HOME, PROTECTED_IN_HOME, is_hidden_in_home, is_pseudo, is_within,
};
use serde::{Deserialize, Serialize};

use crate::Site;
use crate::places::entries;
use crate::sandbox::system;

/// Other users' homes and mail, and what the system keeps for itself.
#[cfg(target_os = "linux")]
pub const CLOSED: &[&str] =
    &["/home", "/root", "/var/backups", "/var/home", "/var/mail", "/var/roothome", "/var/spool"];
#[cfg(target_os = "macos")]
pub const CLOSED: &[&str] = &[
    "/Users",
    "/Library/Keychains",
    // The whole disk appears again in here.
    "/System/Volumes",
    "/private/var",
];
/// Inside what is closed, and meant for everyone.
pub const SHARED: &[&str] = &["/home/linuxbrew", "/Users/Shared"];

pub const SETTINGS_FOLDER: &str = if cfg!(target_os = "macos") { "/private/etc" } else { "/etc" };
/// Everyone can read these, yet they often hold a token or a proxy's password.
const PRIVATE_SETTINGS: [&str; 3] = ["environment", "npmrc", "pip.conf"];

/// Where dotfile managers put their links, besides the home folder and its login items.
const LINK_HOLDERS: [&str; 10] = [
    ".aws",
    ".cargo",
    ".config",
    ".config/gcloud",
    ".config/gh",
    ".config/systemd/user",
    ".docker",
    ".gnupg",
    ".kube",
    ".ssh",
];

/// All paths are resolved, and kept as they are sent: they need not be UTF-8.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Hiding {
    home: OsString,
    /// AnyBot's data and all bots' folders.
    own: Vec<OsString>,
    /// Where hidden places of the home folder are links to, and toolchains' credentials.
    elsewhere: Vec<OsString>,
}

impl Hiding {
    pub fn survey(site: &Site, home: &Path, credentials: &[PathBuf]) -> Self {
        let own = site.hidden.iter().chain([&site.scratch, &site.caches]);
        let own = own.flat_map(|path| path.canonicalize()).map(Into::into).collect();
        let mut hiding = Self { home: home.into(), own, elsewhere: Vec::new() };

        let installed: Vec<_> = system::readable().flat_map(|path| path.canonicalize()).collect();
        let linked = hidden_links(home)
            .chain(HIDDEN_IN_HOME.iter().map(|name| home.join(name)))
            .flat_map(|path| path.canonicalize())
            // Such a link, as to /dev/null or /usr/share, makes nothing secret.
            .filter(|real| !home.starts_with(real) && real != Path::new("/tmp"))
            .filter(|real| !installed.iter().any(|place| real.starts_with(place)))
            .filter(|real| !real.starts_with("/nix/store"));
        let credentials = credentials.iter().flat_map(|path| path.canonicalize());
        let elsewhere = linked.chain(credentials).filter(|real| !hiding.hides(real));
        hiding.elsewhere = elsewhere.map(Into::into).collect();
        hiding
    }

    pub fn home(&self) -> &Path {
        Path::new(&self.home)
    }

    pub fn own(&self) -> impl Iterator<Item = &Path> {
        self.own.iter().map(Path::new)
    }

    pub fn elsewhere(&self) -> impl Iterator<Item = &Path> {
        self.elsewhere.iter().map(Path::new)
    }

    /// Leaves aside the names that are secret anywhere.
    pub fn hides(&self, path: &Path) -> bool {
        let is_in = |folders: &[&str]| folders.iter().any(|it| is_within(Path::new(it), path));
        if self.own().chain(self.elsewhere()).any(|place| is_within(place, path)) {
            true
        } else if path.starts_with(self.home()) {
            is_hidden_in_home(self.home(), path)
        } else if let Ok(setting) = path.strip_prefix(SETTINGS_FOLDER) {
            PRIVATE_SETTINGS.iter().any(|name| setting == Path::new(name)) || !is_public(path)
        } else {
            is_pseudo(path) || is_in(CLOSED) && !is_in(SHARED) && !self.home().starts_with(path)
        }
    }
}

fn hidden_links(home: &Path) -> impl Iterator<Item = PathBuf> {
    (LINK_HOLDERS.iter().chain(PROTECTED_IN_HOME).flat_map(|name| entries(&home.join(name))))
        .chain(entries(home))
        .filter(|path| is_hidden_in_home(home, path) && path.is_symlink())
}

/// Whether every user of this machine may read it.
fn is_public(path: &Path) -> bool {
    path.ancestors().flat_map(Path::metadata).all(|it| it.permissions().mode() & 0o004 != 0)
}
