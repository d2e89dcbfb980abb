//! What stays read-only inside a folder that may be changed, because it would later run as the
//! person, outside any sandbox.

use std::path::{Path, PathBuf};

use anybot_permissions::Target;
use anybot_permissions::hidden::{is_within, program_files};

use super::git;
use super::scan::Found;
use super::view::View;
use crate::places::{self, entries};
use crate::sandbox::{Access, Places, access};
use crate::{Fault, Site, exact};

/// A repository takes three mounts, and each costs about a millisecond.
const MAX_MOUNTS: usize = 1000;
const MAX_INNER_FOLDERS: usize = 1000;
const SETTINGS: [&str; 3] = ["config", "config.worktree", "commondir"];

pub fn apply(places: &mut Places, site: &Site, view: &View, found: &Found) -> Result<(), Fault> {
    // A mask would move with its folder, and the next command would find it unmasked.
    for hidden in view.hiding.own().chain(view.hiding.elsewhere()) {
        anchor(places, hidden.ancestors().skip(1));
    }
    let writable = |places: &Places, path: &Path| access(places, path) == Some(&Access::Write);
    // The engine runs whatever the installed path leads to, and a link cannot be mounted over.
    let (program, link_folders) = places::trace(&site.program);
    if link_folders.iter().chain([&program]).any(|path| writable(places, path)) {
        site.running.expose();
    }
    let guarded = (of_machine(site, view).chain(found.start_up_files.iter().cloned()))
        .map(Target::File)
        .chain(link_folders.into_iter().map(Target::Folder))
        .chain(shared_hooks(view).map(Target::Folder))
        .chain(found.repositories.iter().flat_map(|dot_git| of_repository(view, dot_git)));
    for target in guarded {
        let (Target::File(path) | Target::Folder(path)) = &target;
        if !writable(places, path) {
            continue;
        }
        if matches!(target, Target::Folder(_)) && !path.exists() {
            // If the person cannot make it, neither can the command.
            let _ = exact::make_folder(path);
        }
        // A repository can move as a whole, and keeps its guards. Nothing in its `.git` can.
        let has_git = |folder: &&Path| folder.iter().any(|name| name == ".git");
        let is_gits = has_git(&path.as_path());
        anchor(
            places,
            path.ancestors().skip(1).filter(|it| it.exists() && (!is_gits || has_git(it))),
        );
        places.insert(path.clone(), if path.exists() { Access::Guarded } else { Access::Absent });
    }
    if places.values().filter(|access| **access != Access::Absent).count() > MAX_MOUNTS {
        let advice =
            "the folders to change hold too many Git repositories, so name fewer in writes";
        return Err(Fault::Other(advice.into()));
    }
    Ok(())
}

/// Whether a file tool must leave `path` alone.
pub fn cover(site: &Site, view: &View, path: &Path) -> bool {
    let repository = git::enclosing(path).map(|dot_git| of_repository(view, &dot_git));
    let repository =
        repository.into_iter().flatten().map(|(Target::File(it) | Target::Folder(it))| it);
    of_machine(site, view)
        .chain(shared_hooks(view))
        .chain(repository)
        .any(|guarded| is_within(&guarded, path))
}

/// Makes writable folders places of their own, which cannot be renamed.
fn anchor<'a>(places: &mut Places, folders: impl Iterator<Item = &'a Path>) {
    for folder in folders {
        if access(places, folder) == Some(&Access::Write) {
            places.insert(folder.to_owned(), Access::Write);
        }
    }
}

/// AnyBot's programs, Git's settings, and wherever the home folder's toolchains are links to.
fn of_machine(site: &Site, view: &View) -> impl Iterator<Item = PathBuf> {
    let (program, _) = places::trace(&site.program);
    let own = program_files(&program).map(|path| path.canonicalize().unwrap_or(path));
    let home = view.hiding.home();
    let is_dotted = move |path: &Path| {
        path.strip_prefix(home).is_ok_and(|it| it.as_os_str().as_encoded_bytes().starts_with(b"."))
    };
    let linked = view.tools.iter().filter(move |(path, _)| is_dotted(path));
    own.into_iter().chain(linked.map(|(_, real)| real).chain(&view.git.files).cloned())
}

/// The hooks that the person's own settings give to all repositories.
fn shared_hooks(view: &View) -> impl Iterator<Item = PathBuf> {
    let home = view.hiding.home();
    (view.git.hooks.iter().filter(|name| name.starts_with(['/', '~'])))
        .flat_map(|name| places::resolve(home, name))
        .filter(move |hooks| !home.starts_with(hooks))
}

/// Resolved, and not all of them exist.
fn of_repository(view: &View, dot_git: &Path) -> Vec<Target> {
    let (Some(top), Some(folder)) = (dot_git.parent(), git::folder(dot_git)) else {
        return Vec::new();
    };
    let common = git::common_folder(&folder);
    let mut guarded = Vec::new();
    if dot_git.is_file() {
        guarded.extend(dot_git.canonicalize().map(Target::File));
    }
    let place = |start: &Path, name: &str| {
        places::resolve(if name.starts_with("~/") { view.hiding.home() } else { start }, name).ok()
    };
    let settings = common.join("config");
    let mut hooks: Vec<_> = (git::settings(&settings, "hookspath").iter())
        .filter_map(|name| place(top, name))
        .filter(|hooks| !top.starts_with(hooks))
        .collect();
    let has_worktree_settings = !git::settings(&settings, "worktreeconfig").is_empty();
    let included = git::settings(&settings, "path");
    guarded.extend(
        included
            .iter()
            .filter_map(|name| place(&common, name))
            .filter(|it| it.is_file())
            .map(Target::File),
    );

    for folder in with_inner_folders(common) {
        // A link cannot be mounted over, so only its whole folder can keep it in place.
        if SETTINGS.iter().chain(&["hooks"]).any(|name| folder.join(name).is_symlink()) {
            guarded.push(Target::Folder(folder.clone()));
        }
        let counts = |name: &&&str| **name != "config.worktree" || has_worktree_settings;
        let settings = SETTINGS.iter().filter(counts).filter_map(|name| place(&folder, name));
        guarded.extend(settings.map(Target::File));
        if !folder.join("commondir").exists() {
            hooks.extend(place(&folder, "hooks"));
        }
    }
    for folder in hooks {
        let linked = entries(&folder).filter(|hook| hook.is_symlink());
        guarded.extend(linked.flat_map(|hook| hook.canonicalize()).map(Target::File));
        guarded.push(Target::Folder(folder));
    }
    guarded
}

/// A repository's folder, and those of its submodules and worktrees.
fn with_inner_folders(common: PathBuf) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut waiting = vec![common];
    for _ in 0..MAX_INNER_FOLDERS {
        let Some(folder) = waiting.pop() else { break };
        if folder.join("HEAD").exists() {
            waiting.extend(["modules", "worktrees"].map(|name| folder.join(name)));
            found.push(folder);
        } else {
            waiting.extend(entries(&folder).filter(|it| it.is_dir() && !it.is_symlink()));
        }
    }
    found
}
