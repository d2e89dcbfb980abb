//! What bots may not see or change on the person's computers. The gate refuses by these rules,
//! and the sandbox is made from them.
//!
//! A Mac's disk ignores case, so whatever hides or protects ignores it too. What shows does not.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

/// The dot paths of the home folder that stay readable, and are never writable.
pub const SHOWN_IN_HOME: &[&str] = &[
    ".gitconfig",
    ".gitignore",
    ".gitignore_global",
    ".config/git",
    ".asdf/installs",
    ".asdf/shims",
    ".bun/bin",
    ".cargo/bin",
    ".deno/bin",
    ".local/bin",
    ".local/lib",
    ".local/pipx/venvs",
    ".local/share/fnm",
    ".local/share/mise/installs",
    ".local/share/mise/shims",
    ".local/share/pipx/venvs",
    ".local/share/uv/python",
    ".local/share/uv/tools",
    ".npm-global/bin",
    ".npm-global/lib",
    ".nvm",
    ".pyenv",
    ".rbenv",
    ".rustup",
    ".sdkman/candidates",
    ".tool-versions",
    ".volta/bin",
    ".volta/tools",
];

/// Keychains and browser profiles without a dot, and credentials inside what is shown.
pub const HIDDEN_IN_HOME: &[&str] = &[
    ".config/git/credentials",
    ".nvm/.npmrc",
    "snap",
    #[cfg(target_os = "macos")]
    "Library",
    // Named one by one for a Mac that is reached over SSH.
    "Library/Accounts",
    "Library/Application Support",
    "Library/Caches",
    "Library/Containers",
    "Library/Cookies",
    "Library/Group Containers",
    "Library/HTTPStorages",
    "Library/Keychains",
    "Library/Mail",
    "Library/Messages",
    "Library/Mobile Documents",
    "Library/Preferences",
    "Library/Safari",
    "Library/Thunderbird",
    "Library/WebKit",
];

/// iCloud Drive, and where Dropbox and its kind keep the person's documents on a Mac. They are
/// ordinary folders, although what holds them is hidden.
pub const DOCUMENTS_IN_LIBRARY: &[&str] =
    &["Library/CloudStorage", "Library/Mobile Documents/com~apple~CloudDocs"];

/// Login items in the home folder.
pub const PROTECTED_IN_HOME: &[&str] =
    &[".config/autostart", ".config/fish", ".config/systemd", "Library/LaunchAgents"];

/// Start-up files and login items of the whole system.
pub const PROTECTED_IN_SYSTEM: &[&str] = &[
    "/etc/anybot",
    "/etc/bash.bashrc",
    "/etc/bashrc",
    "/etc/profile",
    "/etc/profile.d",
    "/etc/xdg/autostart",
    "/etc/zprofile",
    "/etc/zsh",
    "/etc/zshenv",
    "/etc/zshrc",
    "/private/etc",
    "/Library/LaunchAgents",
    "/Library/LaunchDaemons",
    "/Library/Managed Preferences",
    "/Library/StartupItems",
];

/// Protected wherever they are, since those in the home folder are often links into a project.
const START_UP_FILES: &[&str] = &[
    ".bash_aliases",
    ".bash_login",
    ".bash_logout",
    ".bash_profile",
    ".bashrc",
    ".cshrc",
    ".gitconfig",
    ".kshrc",
    ".profile",
    ".tcshrc",
    ".xinitrc",
    ".xprofile",
    ".zlogin",
    ".zlogout",
    ".zprofile",
    ".zshenv",
    ".zshrc",
];

const TEMPLATE_ENDINGS: &[&str] =
    &["default", "defaults", "dist", "example", "sample", "schema", "template", "tpl"];

const KEY_NAMES: &[&str] = &["id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"];

/// Lists of public certificates, without which programs cannot check a site.
const CA_BUNDLES: &[&str] = &[
    "ca-bundle.pem",
    "ca-certificates.pem",
    "cacert.pem",
    "cacerts.pem",
    "cert.pem",
    "roots.pem",
    "tls-ca-bundle.pem",
];

/// Windows into the kernel and into other programs, rather than files.
const PSEUDO_FOLDERS: &[&str] = &["/dev", "/proc", "/run", "/sys", "/var/run", "/private/var/run"];

/// Where Linux desktops mount a USB drive.
const DRIVES: &str = "/run/media";

pub fn is_secret_name(name: &OsStr) -> bool {
    let name = folded(name);
    if name == ".env" {
        return true;
    }
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    if name.starts_with(".env.") {
        return !TEMPLATE_ENDINGS.contains(&ending);
    }
    let is_key = |key: &&str| {
        name.strip_prefix(key)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '_', '-']))
    };
    match ending {
        "pub" => false,
        "key" => true,
        "pem" => !CA_BUNDLES.contains(&&*name),
        _ => KEY_NAMES.iter().any(is_key),
    }
}

/// What file tools keep out of, wherever it is.
pub fn is_secret_path(path: &Path) -> bool {
    path.file_name().is_some_and(is_secret_name) || path.iter().any(|part| folded(part) == ".git")
}

pub fn is_hidden_in_home(home: &Path, path: &Path) -> bool {
    let Some(inside) = below(home, path) else { return false };
    let dotted = matches!(inside.components().next(), Some(Component::Normal(first)) if folded(first).starts_with('.'));
    let is_under = |folders: &[&str]| folders.iter().any(|folder| inside.starts_with(folder));
    is_in_any(HIDDEN_IN_HOME, inside) && !is_under(DOCUMENTS_IN_LIBRARY)
        || dotted && !is_under(SHOWN_IN_HOME)
}

/// Whether a change here would later run as the person, outside any sandbox.
pub fn is_protected(home: &Path, path: &Path) -> bool {
    let in_home = |inside| is_in_any(SHOWN_IN_HOME, inside) || is_in_any(PROTECTED_IN_HOME, inside);
    steers_git(path)
        || path.file_name().is_some_and(|name| START_UP_FILES.contains(&&*folded(name)))
        || is_in_any(PROTECTED_IN_SYSTEM, path)
        || below(home, path).is_some_and(in_home)
}

/// The executable, or the Mac app that holds it, and the window's program that it starts.
pub fn program_files(program: &Path) -> [PathBuf; 2] {
    let app = (program.ancestors().nth(3))
        .filter(|app| program.parent() == Some(&app.join("Contents/MacOS")));
    [app.unwrap_or(program).to_owned(), program.with_file_name("anybot-desktop")]
}

/// `/proc`, `/sys`, `/dev` and `/run`.
pub fn is_pseudo(path: &Path) -> bool {
    is_in_any(PSEUDO_FOLDERS, path) && !path.starts_with(DRIVES)
}

/// Whether `path` is `folder` or lies in it, whatever the case of either.
pub fn is_within(folder: &Path, path: &Path) -> bool {
    below(folder, path).is_some()
}

fn is_in_any(folders: &[&str], path: &Path) -> bool {
    folders.iter().any(|folder| is_within(Path::new(folder), path))
}

fn below<'a>(folder: &Path, path: &'a Path) -> Option<&'a Path> {
    let mut rest = path.components();
    let same = |part: Component<'_>| {
        rest.next().is_some_and(|other| {
            other == part || folded(other.as_os_str()) == folded(part.as_os_str())
        })
    };
    folder.components().all(same).then_some(rest.as_path())
}

/// Hooks and settings, also those of a submodule or a worktree.
fn steers_git(path: &Path) -> bool {
    let mut inside = path.iter().map(folded).skip_while(|part| part != ".git").skip(1);
    let steers = |part: &str| matches!(part, "hooks" | "config" | "config.worktree" | "commondir");
    match inside.next().as_deref() {
        Some("modules" | "worktrees") => inside.any(|part| steers(&part)),
        first => first.is_some_and(steers),
    }
}

/// A name as a Mac's disk compares it: `ſ` is `s` there, and joiners count for nothing.
fn folded(name: &OsStr) -> Cow<'_, str> {
    let name = name.to_string_lossy();
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return name;
    }
    let counts = |letter: &char| !matches!(letter, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}');
    name.chars().filter(counts).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
