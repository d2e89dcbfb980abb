//! The person's toolchains. They are looked for on disk, since an engine that was started from
//! the desktop has none of them on its `PATH`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

pub type Variables<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// Folders that hold only installed programs, each with the pattern of its `PATH` entries.
/// Relative ones are in the person's home.
const INSTALLS: &[(&str, &str)] = &[
    (".bun/bin", "."),
    (".deno/bin", "."),
    ("go/bin", "."),
    (".sdkman/candidates", "*/current/bin"),
    (".local/share/fnm", "aliases/default/bin"),
    (".local/share/mise/installs", "*/latest/bin"),
    ("miniforge3", "bin"),
    ("miniconda3", "bin"),
    ("anaconda3", "bin"),
    ("/opt/homebrew", "bin"),
    ("/home/linuxbrew/.linuxbrew", "bin"),
    ("/usr/local/go", "bin"),
];

/// What an installation prefix may hold besides programs: registry tokens, and the data of
/// Homebrew's databases.
const PRIVATE: [&str; 9] = [
    ".condarc",
    ".git",
    ".npmrc",
    "pip.conf",
    "etc/gitconfig",
    "etc/npmrc",
    "etc/pip.conf",
    "lib/node_modules/npm/npmrc",
    "var",
];

struct VersionManager {
    variable: &'static str,
    usual_root: &'static str,
    versions: &'static str,
    /// The file that names the person's default version.
    choice: &'static str,
    /// Whether a choice that names no version, such as `lts/*`, means the newest.
    newest_by_default: bool,
}

const VERSION_MANAGERS: [VersionManager; 3] = [
    VersionManager {
        variable: "PYENV_ROOT",
        usual_root: ".pyenv",
        versions: "versions/*",
        choice: "version",
        newest_by_default: false,
    },
    VersionManager {
        variable: "RBENV_ROOT",
        usual_root: ".rbenv",
        versions: "versions/*",
        choice: "version",
        newest_by_default: false,
    },
    VersionManager {
        variable: "NVM_DIR",
        usual_root: ".nvm",
        versions: "versions/node/*",
        choice: "alias/default",
        newest_by_default: true,
    },
];

/// Paths in here need not exist.
#[derive(Default)]
pub struct Toolchains {
    pub readable: Vec<PathBuf>,
    pub private: Vec<PathBuf>,
    pub path: Vec<PathBuf>,
    /// Last on `PATH`: after an install, a shim tries to write to its read-only toolchain.
    pub shims: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Toolchains {
    pub fn find(home: &Path, engine: Variables<'_>) -> Self {
        let root = |variable, usual: &str| {
            let moved = engine(variable).map(PathBuf::from).filter(|root| root.is_absolute());
            moved.unwrap_or_else(|| home.join(usual))
        };
        let mut found = Self::default();
        let cargo = root("CARGO_HOME", ".cargo");
        found.add_install(cargo.join("bin"), ".");
        found.private.extend(["credentials", "credentials.toml"].map(|name| cargo.join(name)));
        found.add_root("RUSTUP_HOME", root("RUSTUP_HOME", ".rustup"));
        for manager in &VERSION_MANAGERS {
            found.add_versions(manager, root(manager.variable, manager.usual_root));
        }
        for (install, programs) in INSTALLS {
            // A command on `host` that may change ~/go could make this one a link to anything.
            if *install != "go/bin" || !home.join(install).is_symlink() {
                found.add_install(home.join(install), programs);
            }
        }
        for prefix in ["/usr", "/usr/local"].map(PathBuf::from) {
            found.hide_private(&prefix);
        }
        expand(Path::new("/opt"), "*").iter().for_each(|prefix| found.hide_private(prefix));
        found
    }

    fn add_install(&mut self, root: PathBuf, programs: &str) {
        let programs = expand(&root, programs);
        if programs.is_empty() {
            return;
        }
        for prefix in programs.iter().filter_map(|programs| programs.parent()) {
            if prefix.starts_with(&root) {
                self.hide_private(prefix);
            }
        }
        expand(&root, "envs/*").iter().for_each(|prefix| self.hide_private(prefix));
        self.path.extend(programs);
        self.readable.push(root);
    }

    fn add_root(&mut self, variable: &'static str, root: PathBuf) {
        if root.is_dir() {
            self.hide_private(&root);
            self.variables.push((variable, root.clone().into()));
            self.readable.push(root);
        }
    }

    fn add_versions(&mut self, manager: &VersionManager, root: PathBuf) {
        let mut versions = expand(&root, manager.versions);
        versions.sort_by_cached_key(|version| std::cmp::Reverse(numbers(version)));
        versions.iter().for_each(|version| self.hide_private(version));

        let choice = fs::read_to_string(root.join(manager.choice)).unwrap_or_default();
        let mut chosen: Vec<_> = (choice.split_whitespace())
            .filter_map(|wanted| versions.iter().find(|version| is_named(version, wanted)))
            .collect();
        if chosen.is_empty() && manager.newest_by_default && choice.trim() != "system" {
            chosen.extend(versions.first());
        }
        self.path.extend(chosen.iter().map(|version| version.join("bin")));
        self.shims.extend([root.join("bin"), root.join("shims")]);
        self.add_root(manager.variable, root);
    }

    fn hide_private(&mut self, prefix: &Path) {
        self.private.extend(PRIVATE.map(|name| prefix.join(name)));
    }
}

/// The existing paths under `root` that fit `pattern`, where a part may end in `*`.
pub fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut paths = vec![root.to_owned()];
    for part in pattern.split('/').filter(|part| *part != ".") {
        let Some(start) = part.strip_suffix('*') else {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        };
        paths = (paths.iter().flat_map(fs::read_dir).flatten().flatten())
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
            .map(|entry| entry.path())
            .collect();
    }
    paths.retain(|path| path.exists());
    paths.sort();
    paths
}

fn name(version: &Path) -> &str {
    version.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn numbers(version: &Path) -> Vec<u32> {
    name(version).split(['v', '.', '-']).filter_map(|part| part.parse().ok()).collect()
}

/// `3.1` names 3.1.4, but not 3.12.0.
fn is_named(version: &Path, wanted: &str) -> bool {
    let rest = name(version).trim_start_matches('v').strip_prefix(wanted.trim_start_matches('v'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
