//! The environment of a command on `host`.

use std::path::{Path, PathBuf};

use anybot_permissions::hidden::is_protected;

use super::view::View;
use crate::sandbox::environment::{Environment, common, inherited, search_path};
use crate::sandbox::system::{self, SYSTEM_PATH};
use crate::sandbox::toolchains::Variables;

const PERSONAL: &[&str] = &[
    "EMAIL",
    "GIT_AUTHOR_EMAIL",
    "GIT_AUTHOR_NAME",
    "GIT_COMMITTER_EMAIL",
    "GIT_COMMITTER_NAME",
    "JAVA_HOME",
    "LOGNAME",
    "SHELL",
    "USER",
];

const DESKTOP: &[&str] = &[
    "DBUS_SESSION_BUS_ADDRESS",
    "DISPLAY",
    "LANG",
    "SSH_AUTH_SOCK",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_CURRENT_DESKTOP",
    "XDG_DATA_DIRS",
    "XDG_RUNTIME_DIR",
    "XDG_SESSION_TYPE",
];

/// Each with its folder among the bot's caches.
const CACHES: [(&str, &str); 11] = [
    ("BUN_INSTALL_CACHE_DIR", "bun"),
    ("CARGO_HOME", "cargo"),
    ("DENO_DIR", "deno"),
    ("GOCACHE", "go-build"),
    ("GOMODCACHE", "go-modules"),
    ("GRADLE_USER_HOME", "gradle"),
    ("NPM_CONFIG_CACHE", "npm"),
    ("PIP_CACHE_DIR", "pip"),
    ("UV_CACHE_DIR", "uv"),
    ("XDG_CACHE_HOME", "xdg"),
    ("YARN_CACHE_FOLDER", "yarn"),
];

/// Where other package managers install programs.
const STORES: [&str; 2] = ["/nix/store", "/snap"];

pub fn of_command(
    view: &View,
    login_path: &[PathBuf],
    only_looks: bool,
    engine: Variables<'_>,
) -> Environment {
    let engine_path = engine("PATH").unwrap_or_default();
    let path = (login_path.iter().cloned().chain(std::env::split_paths(&engine_path)))
        .chain(SYSTEM_PATH.map(PathBuf::from))
        .filter(|entry| !only_looks || holds_only_installed_programs(view, entry));

    let mut environment = common(engine, |path| !view.hiding.hides(path));
    environment.extend(inherited(PERSONAL, engine));
    environment.extend(view.toolchains.variables.iter().cloned());
    environment.extend([("HOME", view.hiding.home().into()), ("PATH", search_path(path))]);
    if only_looks {
        environment.insert("GIT_OPTIONAL_LOCKS", "0".into());
    }
    environment
}

pub fn caches(folder: &Path) -> Environment {
    CACHES.map(|(name, cache)| (name, folder.join(cache).into())).into()
}

/// For a command that was let out of the sandbox.
pub fn desktop(engine: Variables<'_>) -> Environment {
    let mut environment = inherited(DESKTOP, engine);
    environment.insert("TMPDIR", std::env::temp_dir().into());
    environment
}

/// Anywhere else, an earlier command may have left a program of its own named `ls`.
fn holds_only_installed_programs(view: &View, entry: &Path) -> bool {
    entry.canonicalize().is_ok_and(|real| {
        let home = view.hiding.home();
        let is_installed = system::SYSTEM.iter().chain(&STORES).any(|it| real.starts_with(it));
        is_protected(home, &real)
            || view.tools.iter().any(|(_, tool)| real.starts_with(tool))
            || is_installed && !real.starts_with(home)
    })
}
