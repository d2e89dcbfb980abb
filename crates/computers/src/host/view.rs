//! What can be read on `host`: the machine, less what is hidden.

use std::io;
use std::path::{Path, PathBuf};

use anybot_permissions::hidden::{
    DOCUMENTS_IN_LIBRARY, HIDDEN_IN_HOME, SHOWN_IN_HOME, is_pseudo, is_secret_path,
};

use super::git_settings::GitSettings;
use crate::Site;
use crate::hiding::{CLOSED, Hiding, SETTINGS_FOLDER, SHARED};
use crate::places::entries;
use crate::sandbox::toolchains::{Toolchains, Variables};
use crate::sandbox::{Access, Places, show, system};

/// Each costs a mount. A fuller home is shown whole, with its hidden entries masked.
const MAX_LISTED_ENTRIES: usize = 200;

const TEMPORARY: &str = if cfg!(target_os = "macos") { "/private/tmp" } else { "/tmp" };

/// Shown besides what every sandbox shows, although what holds them is not.
const ALSO_SHOWN: &[&str] = &[
    "/etc/gitattributes",
    "/etc/gitconfig",
    "/etc/group",
    "/etc/hostname",
    "/etc/hosts",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    "/etc/timezone",
    "/run/current-system",
    "/run/media",
    "/sys",
];

/// These may be links of their own, inside a folder that is shown.
const GIT_SETTINGS: [&str; 2] = [".config/git/config", ".config/git/ignore"];

pub struct View {
    pub hiding: Hiding,
    pub toolchains: Toolchains,
    pub git: GitSettings,
    /// Toolchains and Git's settings, each by its usual name and by its resolved one.
    pub tools: Vec<(PathBuf, PathBuf)>,
    home_as_named: PathBuf,
}

impl View {
    pub fn survey(site: &Site, engine: Variables<'_>) -> io::Result<Self> {
        let home = site.person_home.canonicalize()?;
        let mut toolchains = Toolchains::find(&home, engine);
        // A folder in /opt may be the person's project rather than an installation.
        toolchains.private.retain(|path| {
            !path.starts_with("/opt")
                || toolchains.readable.iter().any(|root| path.starts_with(root))
                || ![".git", ".npmrc", "var"].iter().any(|name| path.ends_with(name))
        });
        let hiding = Hiding::survey(site, &home, &toolchains.private);
        let git = GitSettings::read(&hiding);

        let tools = (SHOWN_IN_HOME.iter().chain(&GIT_SETTINGS).map(|name| home.join(name)))
            .chain(toolchains.readable.iter().cloned())
            .chain(
                git.ignore_lists
                    .iter()
                    .filter(|list| hiding.hides(list) && list.is_file())
                    .cloned(),
            )
            .filter_map(with_real_name)
            // A link or a variable can name anything as a toolchain.
            .filter(|(_, real)| {
                !home.starts_with(real) && !is_secret_path(real) && !is_pseudo(real)
            })
            .filter(|(_, real)| !hiding.own().any(|own| real.starts_with(own)))
            .collect();
        Ok(Self { hiding, toolchains, git, tools, home_as_named: site.person_home.clone() })
    }

    /// No more than the supervisor needs in order to run.
    pub fn bare_places(&self) -> Places {
        let mut places = Places::new();
        show_all(&mut places, system::readable());
        show(&mut places, self.home_as_named.clone(), self.hiding.home().into(), Access::Listed);
        places
    }

    /// `in_use` are the resolved paths that the work is about.
    pub fn places<'a>(&self, in_use: impl IntoIterator<Item = &'a PathBuf>) -> Places {
        let mut places = self.bare_places();
        for path in entries(Path::new("/")) {
            self.show_entry(&mut places, path);
        }
        for folder in CLOSED.iter().chain(&[SETTINGS_FOLDER, TEMPORARY]).map(Path::new) {
            if folder != self.hiding.home() && folder.is_dir() && !folder.is_symlink() {
                places.insert(folder.to_owned(), Access::HiddenFolder);
            }
        }
        show_all(&mut places, ALSO_SHOWN.iter().chain(SHARED).map(PathBuf::from));
        self.show_home(&mut places);
        for (path, real) in &self.tools {
            show(&mut places, path.clone(), real.clone(), Access::Read);
        }
        for path in in_use {
            self.show_in_use(&mut places, path);
        }
        // The sandbox's own lies there, on Linux.
        if cfg!(target_os = "linux") && places.get(Path::new(TEMPORARY)) != Some(&Access::Read) {
            places.remove(Path::new(TEMPORARY));
        }
        self.hide(&mut places);
        places
    }

    fn show_entry(&self, places: &mut Places, path: PathBuf) {
        if self.hiding.hides(&path) {
            return;
        }
        // What cannot be looked at, such as a dead network mount, cannot be mounted either.
        let access = match path.read_link() {
            Ok(target) => Access::Link(target),
            Err(_) if path.exists() => Access::Read,
            Err(_) => return,
        };
        places.entry(path).or_insert(access);
    }

    fn show_home(&self, places: &mut Places) {
        let home = self.hiding.home();
        let (hidden, shown): (Vec<_>, Vec<_>) =
            entries(home).partition(|path| self.hiding.hides(path));
        if shown.len() > MAX_LISTED_ENTRIES {
            places.insert(home.to_owned(), Access::Read);
        } else {
            shown.into_iter().for_each(|path| self.show_entry(places, path));
        }
        DOCUMENTS_IN_LIBRARY.iter().for_each(|name| self.show_entry(places, home.join(name)));
        let named = HIDDEN_IN_HOME.iter().map(|name| home.join(name));
        // Where a link leads is hidden apart.
        for (path, real) in hidden.into_iter().chain(named).filter_map(with_real_name) {
            if path == real {
                places.insert(path, Access::hiding(&real));
            }
        }
    }

    /// Of /tmp and /etc, a sandbox has only what the work is about.
    fn show_in_use(&self, places: &mut Places, path: &Path) {
        if self.hiding.hides(path) {
            return;
        }
        if path == Path::new(TEMPORARY) {
            places.insert(path.to_owned(), Access::Read);
        } else if let Some(top) =
            path.ancestors().find(|it| it.parent() == Some(Path::new(TEMPORARY)))
        {
            self.show_entry(places, top.to_owned());
        } else if path.starts_with(SETTINGS_FOLDER) && path != Path::new(SETTINGS_FOLDER) {
            // File modes keep anyone but root from what is private in a folder.
            if path.is_file() || !rustix::process::geteuid().is_root() {
                self.show_entry(places, path.to_owned());
            }
        }
    }

    fn hide(&self, places: &mut Places) {
        for path in self.hiding.elsewhere() {
            // Nothing can be shown inside what is barred: neither a tool nor the bot's caches.
            let mut inner =
                self.tools.iter().map(|(_, real)| real.as_path()).chain(self.hiding.own());
            let access = if inner.any(|it| it.starts_with(path)) {
                Access::hiding(path)
            } else {
                Access::Barred
            };
            places.insert(path.to_owned(), access);
        }
        // A tool gives up if it cannot open its settings.
        let credentials = self.toolchains.private.iter().flat_map(|path| path.canonicalize());
        for path in credentials.chain(self.hiding.own().map(Path::to_owned)) {
            let access = Access::hiding(&path);
            places.insert(path, access);
        }
    }
}

fn with_real_name(path: PathBuf) -> Option<(PathBuf, PathBuf)> {
    path.canonicalize().ok().map(|real| (path, real))
}

fn show_all(places: &mut Places, paths: impl Iterator<Item = PathBuf>) {
    for (path, real) in paths.filter_map(with_real_name) {
        show(places, path, real, Access::Read);
    }
}
