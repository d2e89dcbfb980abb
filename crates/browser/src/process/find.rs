//! Which browser is installed.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

const COMMANDS: [&str; 8] = [
    "google-chrome-stable",
    "google-chrome",
    "brave-browser",
    "brave",
    "microsoft-edge-stable",
    "microsoft-edge",
    "chromium",
    "chromium-browser",
];
/// An app that was started from the desktop may have a short `PATH`.
const USUAL_FOLDERS: &str = "/usr/local/bin:/usr/bin:/snap/bin";
const MAC_APPS: [&str; 4] = ["Google Chrome", "Brave Browser", "Microsoft Edge", "Chromium"];
const FLATPAKS: [&str; 4] =
    ["com.google.Chrome", "com.brave.Browser", "com.microsoft.Edge", "org.chromium.Chromium"];

/// The program that `ANYBOT_BROWSER` names, or else the best one installed.
pub fn find() -> Option<PathBuf> {
    if let Some(chosen) = env::var_os("ANYBOT_BROWSER").filter(|chosen| !chosen.is_empty()) {
        return which::which(chosen).ok();
    }
    let home = env::home_dir().unwrap_or_else(|| "/".into());
    if cfg!(target_os = "macos") {
        let folders = [PathBuf::from("/Applications"), home.join("Applications")];
        let places =
            |app| folders.clone().map(|it| it.join(format!("{app}.app/Contents/MacOS/{app}")));
        return MAC_APPS.into_iter().flat_map(places).find(|program| program.is_file());
    }
    let mut path = env::var_os("PATH").unwrap_or_default();
    path.push(format!(":{USUAL_FOLDERS}"));
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let folders: Vec<_> = folders.collect();
    let commands = COMMANDS.iter().flat_map(|name| folders.iter().map(move |it| it.join(name)));
    let exports = [PathBuf::from("/var/lib"), home.join(".local/share")];
    let exported = |id| exports.clone().map(|it| it.join("flatpak/exports/bin").join(id));
    let all = commands.chain(FLATPAKS.into_iter().flat_map(exported));
    all.filter(|program| program.is_file()).min_by_key(|program| Package::of(program))
}

/// The most usable comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Package {
    Plain,
    Snap,
    Flatpak,
}

impl Package {
    pub fn of(program: &Path) -> Self {
        // Ubuntu's `chromium-browser` is a script that starts the Snap.
        let mut start = Vec::new();
        let _ = File::open(program).and_then(|file| file.take(8192).read_to_end(&mut start));
        let script = if start.starts_with(b"#!") { &start[..] } else { &[] };
        let script = String::from_utf8_lossy(script);
        if program.starts_with("/snap") || script.contains("/snap/bin/") {
            Self::Snap
        } else if script.contains("flatpak run") {
            Self::Flatpak
        } else {
            Self::Plain
        }
    }

    /// Why a browser that was installed this way cannot use that profile.
    pub fn obstacle(self, profile: &Path, home: &Path) -> Option<String> {
        let top = profile.strip_prefix(home).ok().and_then(|it| it.components().next());
        let hidden = |top: Component| top.as_os_str().as_encoded_bytes().starts_with(b".");
        let name = match self {
            Self::Snap if top.is_none_or(hidden) => "Snap",
            Self::Flatpak => "Flatpak",
            Self::Snap | Self::Plain => return None,
        };
        Some(format!(
            "it is a {name}, which cannot reach AnyBot's folder. \
             Install Chrome, Brave, Edge or Chromium from a .deb or .rpm package."
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_browser_is_told_by_its_script_and_explained() {
        let folder = tempfile::tempdir().unwrap();
        let of = |script: &str| {
            std::fs::write(folder.path().join("browser"), script).unwrap();
            Package::of(&folder.path().join("browser"))
        };
        assert_eq!(of("#!/bin/sh\nexec /snap/bin/chromium \"$@\""), Package::Snap);
        assert_eq!(of("#!/bin/sh\nexec /usr/bin/flatpak run com.brave.Browser"), Package::Flatpak);
        assert_eq!(of("#!/bin/sh\nexec /usr/lib/chromium/chromium"), Package::Plain);

        let blocked = |package: Package, profile: &str| {
            package.obstacle(Path::new(profile), Path::new("/home/amy")).is_some()
        };
        assert!(blocked(Package::Snap, "/home/amy/.local/share/anybot/1"));
        assert!(blocked(Package::Snap, "/srv/anybot/1"));
        assert!(!blocked(Package::Snap, "/home/amy/anybot/.profiles/1"));
        assert!(!blocked(Package::Plain, "/home/amy/.local/share/anybot/1"));
    }
}
