//! What a sealed computer sees. This one value becomes bubblewrap's arguments on Linux and the
//! sandbox profile on macOS.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::toolchains::{Toolchains, Variables, expand};
use crate::Site;

#[cfg(target_os = "linux")]
const SYSTEM: &[&str] = &[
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
const SYSTEM: &[&str] = &[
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

const SYSTEM_PATH: [&str; 6] =
    ["/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/sbin"];

/// Where a bot's own packages put their programs.
const OWN_PATH: [&str; 3] = [".local/bin", ".cargo/bin", "go/bin"];

const FIXED_VARIABLES: [(&str, &str); 8] = [
    // Not LANG, with which every program would load a dozen locale files to the same effect.
    ("LC_CTYPE", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    ("USER", "bot"),
    ("LOGNAME", "bot"),
    ("SHELL", "/bin/bash"),
    ("TERM", "dumb"),
    ("PAGER", "cat"),
    // Otherwise a script in the background shows nothing until it ends.
    ("PYTHONUNBUFFERED", "1"),
    // The system's packages are read-only here, so pip turns to PYTHONUSERBASE by itself. Asking
    // for that with PIP_USER would break it inside a virtual environment.
    ("PIP_BREAK_SYSTEM_PACKAGES", "1"),
];

#[derive(Debug)]
pub struct Layout {
    pub program: PathBuf,
    pub folder: PathBuf,
    /// Nothing else exists. A path comes before those inside it, which override it.
    pub places: BTreeMap<PathBuf, Access>,
    pub environment: BTreeMap<&'static str, OsString>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    /// A symlink by which programs know a place that is shown under its resolved name.
    Link(PathBuf),
    HiddenFolder,
    HiddenFile,
}

impl Layout {
    /// Looks at what this machine has installed. `engine` gives the engine's own variables.
    pub fn survey(site: &Site, folder: &Path, engine: Variables<'_>) -> io::Result<Self> {
        let toolchains = Toolchains::find(&site.person_home, engine);
        let settings = SETTINGS.iter().flat_map(|name| expand(Path::new("/etc"), name));
        let readable = SYSTEM.iter().map(PathBuf::from).chain(settings);
        let places = places(site, folder, readable.chain(toolchains.readable), toolchains.private)?;
        let folder = folder.canonicalize()?;

        let inherited = engine("PATH").unwrap_or_default();
        let inherited = std::env::split_paths(&inherited)
            .filter(|entry| entry.is_absolute() && !entry.ends_with("shims"));
        let installed = (toolchains.path.into_iter().chain(inherited))
            .chain(SYSTEM_PATH.map(PathBuf::from))
            .chain(toolchains.shims)
            .filter(|entry| {
                entry.canonicalize().is_ok_and(|real| access(&places, &real) == Some(&Access::Read))
            });
        let mut path = Vec::new();
        for entry in OWN_PATH.map(|own| folder.join(own)).into_iter().chain(installed) {
            if !path.contains(&entry) && std::env::join_paths([&entry]).is_ok() {
                path.push(entry);
            }
        }

        let mut environment = BTreeMap::from(FIXED_VARIABLES.map(|(name, it)| (name, it.into())));
        environment.extend(toolchains.variables);
        environment.extend(engine("TZ").map(|zone| ("TZ", zone)));
        environment.extend([
            ("HOME", folder.clone().into()),
            ("PATH", std::env::join_paths(path).map_err(io::Error::other)?),
            ("PYTHONUSERBASE", folder.join(".local").into()),
            ("NPM_CONFIG_PREFIX", folder.join(".local").into()),
        ]);
        Ok(Self { program: site.program.clone(), folder, places, environment })
    }
}

fn places(
    site: &Site,
    folder: &Path,
    readable: impl Iterator<Item = PathBuf>,
    private: Vec<PathBuf>,
) -> io::Result<BTreeMap<PathBuf, Access>> {
    let resolve = |path: &PathBuf| path.canonicalize().ok();
    let home = resolve(&site.person_home);
    let own: Vec<_> = site.hidden.iter().chain([&site.scratch]).filter_map(resolve).collect();

    let mut wanted = BTreeMap::new();
    let mut show = |path: PathBuf, real: PathBuf, access| {
        wanted.insert(path, Access::Link(real.clone()));
        wanted.insert(real, access);
    };
    for (real, path) in readable.filter_map(|path| Some((resolve(&path)?, path))) {
        // A link or a variable can name anything as a toolchain.
        let is_own = own.iter().any(|own| real.starts_with(own));
        if !is_own && real.parent().is_some() && Some(&real) != home.as_ref() {
            show(path, real, Access::Read);
        }
    }
    show(std::path::absolute(folder)?, folder.canonicalize()?, Access::Write);
    for path in private.iter().filter_map(resolve).chain(own).chain(home) {
        let hidden = if path.is_dir() { Access::HiddenFolder } else { Access::HiddenFile };
        wanted.insert(path, hidden);
    }

    // Every mount costs time, and masking what is not shown would make it appear.
    let mut places = BTreeMap::new();
    for (path, wish) in wanted {
        let needed = match (access(&places, &path), &wish) {
            (Some(Access::Link(_)), _) => false,
            (_, Access::Write) => true,
            (Some(Access::Read | Access::Write), wish) => wish.hides(),
            (_, wish) => !wish.hides(),
        };
        if needed {
            places.insert(path, wish);
        }
    }
    Ok(places)
}

fn access<'a>(places: &'a BTreeMap<PathBuf, Access>, path: &Path) -> Option<&'a Access> {
    path.ancestors().find_map(|ancestor| places.get(ancestor))
}

impl Access {
    fn hides(&self) -> bool {
        matches!(self, Self::HiddenFolder | Self::HiddenFile)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    struct Machine {
        root: PathBuf,
        site: Site,
        _files: tempfile::TempDir,
    }

    fn machine(files: &[&str]) -> Machine {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for file in files.iter().chain(&["opt/data/bots/1/note", "opt/home/diary"]) {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), "").unwrap();
        }
        let site = Site {
            program: root.join("anybot"),
            person_home: root.join("opt/home"),
            hidden: vec![root.join("opt/data"), root.join("opt/missing")],
            scratch: root.join("opt/data/scratch"),
        };
        Machine { root, site, _files: folder }
    }

    impl Machine {
        fn places(&self, readable: &[&str]) -> Vec<(String, Access)> {
            let readable = readable.iter().map(|path| self.root.join(path));
            let folder = self.root.join("opt/data/bots/1");
            self.within(places(&self.site, &folder, readable, Vec::new()).unwrap())
        }

        fn within(&self, places: BTreeMap<PathBuf, Access>) -> Vec<(String, Access)> {
            let name = |path: PathBuf| Some(path.strip_prefix(&self.root).ok()?.to_str()?.into());
            places.into_iter().filter_map(|(path, access)| Some((name(path)?, access))).collect()
        }
    }

    fn named<const N: usize>(places: [(&str, Access); N]) -> Vec<(String, Access)> {
        places.map(|(path, access)| (path.to_owned(), access)).into()
    }

    #[test]
    fn home_and_data_are_masked_only_where_they_would_show() {
        let machine = machine(&["opt/home/.cargo/bin/cargo", "opt/tool/run"]);
        let own = ("opt/data/bots/1", Access::Write);
        let cargo = ("opt/home/.cargo/bin", Access::Read);
        assert_eq!(machine.places(&["opt/home/.cargo/bin"]), named([own.clone(), cargo.clone()]));

        let (data, home) = (("opt/data", Access::HiddenFolder), ("opt/home", Access::HiddenFolder));
        let expected = named([("opt", Access::Read), data, own, home, cargo]);
        assert_eq!(machine.places(&["opt", "opt/tool", "opt/home/.cargo/bin"]), expected);
    }

    #[test]
    fn a_link_is_followed_unless_it_leads_to_what_is_private() {
        let machine = machine(&["disk/tool/run", "opt/data/bots/2/note"]);
        let root = &machine.root;
        for (link, target) in
            [("a", "disk/tool"), ("b", "opt/home"), ("c", "opt/data/bots/2"), ("d", "/")]
        {
            symlink(root.join(target), root.join(link)).unwrap();
        }
        let expected = named([
            ("a", Access::Link(root.join("disk/tool"))),
            ("disk/tool", Access::Read),
            ("opt/data/bots/1", Access::Write),
        ]);
        assert_eq!(machine.places(&["a", "b", "c", "d"]), expected);
    }

    #[test]
    fn toolchains_are_found_without_a_path_and_shown_without_credentials() {
        let machine = machine(&[
            "opt/home/.cargo/bin/cargo",
            "opt/home/.cargo/credentials.toml",
            "opt/home/.nvm/versions/node/v9.0.0/bin/node",
            "opt/home/.nvm/versions/node/v22.1.0/bin/node",
            "opt/home/.nvm/versions/node/v22.1.0/etc/npmrc",
            "opt/home/.pyenv/versions/3.1.4/bin/python",
            "opt/home/.pyenv/versions/3.12.0/bin/python",
        ]);
        let home = &machine.site.person_home;
        fs::write(home.join(".pyenv/version"), "3.1\n").unwrap();
        let folder = machine.root.join("opt/data/bots/1");
        let engine = |name: &str| (name == "PATH").then(|| home.clone().into());
        let layout = Layout::survey(&machine.site, &folder, &engine).unwrap();

        let path: Vec<_> = std::env::split_paths(&layout.environment["PATH"])
            .filter_map(|entry| Some(entry.strip_prefix(home).ok()?.to_str()?.to_owned()))
            .collect();
        assert_eq!(
            path,
            [".cargo/bin", ".pyenv/versions/3.1.4/bin", ".nvm/versions/node/v22.1.0/bin"]
        );
        let expected = named([
            ("opt/data/bots/1", Access::Write),
            ("opt/home/.cargo/bin", Access::Read),
            ("opt/home/.nvm", Access::Read),
            ("opt/home/.nvm/versions/node/v22.1.0/etc/npmrc", Access::HiddenFile),
            ("opt/home/.pyenv", Access::Read),
        ]);
        assert_eq!(machine.within(layout.places), expected);
    }
}
