//! From a permit's reach to all that its supervisor is started from.

use std::cell::LazyCell;
use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anybot_permissions::copies_files;
use anybot_permissions::hidden::{is_protected, is_within};

use super::view::View;
use super::{environment, git, guards, scan};
use crate::hiding::SETTINGS_FOLDER;
use crate::sandbox::toolchains::Variables;
use crate::sandbox::{Access, Layout, Places, Plan, access, needed};
use crate::wire::{Duties, Pin, Walls};
use crate::{Error, Fault, Site, exact, sealed};

const ENGINE: Variables<'static> = &|name| std::env::var_os(name);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    Sandboxed,
    /// No sandbox can start on this machine.
    Bare,
    /// The person let this command out of the sandbox.
    LetOut,
}

pub enum Work {
    Read(PathBuf),
    Write(PathBuf),
    /// Without `writes` it only looks, and is offline.
    Command {
        script: String,
        cwd: PathBuf,
        named: Vec<PathBuf>,
        writes: Option<Vec<PathBuf>>,
    },
}

/// The bot's own computer without its sandbox.
pub fn on_bot(site: &Site, folder: &Path, footing: Footing) -> Result<Plan, Error> {
    let mut layout = Layout { walls: Walls::None, ..sealed::lay_out(site, folder)? };
    if footing == Footing::LetOut {
        layout.environment.extend(environment::desktop(ENGINE));
    }
    Ok(Plan { layout, duties: Duties::default(), doors: None })
}

pub fn on_host(
    site: &Site,
    caches: &Path,
    login_path: &[PathBuf],
    work: &Work,
    footing: Footing,
) -> Result<Plan, Error> {
    let view = View::survey(site, ENGINE).map_err(Fault::from)?;
    let home = view.hiding.home().to_owned();
    let mut environment = Default::default();
    let places = match work {
        Work::Read(path) => needed(view.places([path])),
        Work::Write(path) => file_places(site, &view, path)?,
        Work::Command { script, cwd, named, writes } => {
            let only_looks = writes.is_none();
            let writes = writes.as_deref().unwrap_or_default();
            for folder in writes.iter().filter(|_| footing != Footing::LetOut) {
                check_writable(&view, folder)?;
                exact::make_folder(folder).map_err(|error| about(folder, error))?;
            }
            exact::open_folder(cwd).map_err(Fault::from)?;
            environment = environment::of_command(&view, login_path, only_looks, ENGINE);

            // Nothing can be renamed from one mount to another, so an inner folder gets none.
            let is_inner =
                |folder: &PathBuf| writes.iter().any(|it| folder != it && folder.starts_with(it));
            let mut opened: Places = (writes.iter().filter(|folder| !is_inner(folder)))
                .map(|folder| (folder.clone(), Access::Write))
                .collect();
            if footing == Footing::LetOut {
                environment.extend(environment::desktop(ENGINE));
            } else if !only_looks {
                let made = DirBuilder::new().recursive(true).mode(0o700).create(caches);
                let caches = made
                    .and_then(|()| caches.canonicalize())
                    .map_err(|error| about(caches, error))?;
                environment.extend(environment::caches(&caches));
                opened.insert(caches, Access::Write);
            }
            match footing {
                Footing::Sandboxed => {
                    if let Some(copy) = view.git.copy(&site.scratch).map_err(Fault::from)? {
                        opened.extend(copy.parent().map(|it| (it.to_owned(), Access::Read)));
                        environment.insert("GIT_CONFIG_GLOBAL", copy.into());
                    }
                    let worked_in: Vec<_> = writes.iter().chain([cwd]).chain(named).collect();
                    command_places(site, &view, script, &worked_in, opened)?
                }
                Footing::Bare | Footing::LetOut => Places::new(),
            }
        }
    };

    let walls = if footing == Footing::Sandboxed { Walls::Host } else { Walls::None };
    let absent = places.iter().filter(|(_, access)| **access == Access::Absent);
    let duties = Duties {
        screen: None,
        pins: if walls == Walls::Host && cfg!(target_os = "linux") {
            pins(&places, &home)?
        } else {
            Vec::new()
        },
        absent: absent.map(|(path, _)| path.into()).collect(),
        hiding: Some(view.hiding),
    };
    let layout = Layout { program: site.helper_program(), home, walls, places, environment };
    Ok(Plan { layout, duties, doors: None })
}

fn command_places(
    site: &Site,
    view: &View,
    script: &str,
    worked_in: &[&PathBuf],
    opened: Places,
) -> Result<Places, Fault> {
    let mut wanted = view.places(worked_in.iter().copied());
    wanted.extend(opened);
    let mut places = needed(wanted);

    let found = scan::run(worked_in, &view.hiding);
    if places.values().any(|access| *access == Access::Write) {
        guards::apply(&mut places, site, view, &found)?;
    }
    // A file that looks empty would be copied as empty, and the copy taken for the real thing. But
    // many programs give up if they cannot open a `.env`.
    let copies = LazyCell::new(|| copies_files(script));
    for secret in git::untracked(found.secrets) {
        if access(&places, &secret).is_some_and(Access::shows) {
            let name = secret.file_name().unwrap_or_default().as_encoded_bytes();
            let looks_empty = name.starts_with(b".env") && !*copies;
            places.insert(secret, if looks_empty { Access::HiddenFile } else { Access::Barred });
        }
    }
    Ok(needed(places))
}

/// An atomic write needs the file's whole folder. Only the supervisor runs there.
fn file_places(site: &Site, view: &View, path: &Path) -> Result<Places, Fault> {
    check_writable(view, path)?;
    if guards::cover(site, view, path) {
        return Err(Fault::ReadOnly);
    }
    let folder = exact::existing_part(path.parent().ok_or(Fault::IsFolder)?);
    folder.parent().ok_or(Fault::ReadOnly)?;
    exact::open_folder(folder)?;

    let mut places = view.bare_places();
    places.retain(|place, _| !place.starts_with(folder));
    places.insert(folder.to_owned(), Access::Write);
    Ok(needed(places))
}

/// The gate has checked all that it can without looking at the disk.
fn check_writable(view: &View, path: &Path) -> Result<(), Fault> {
    let home = view.hiding.home();
    if view.hiding.hides(path) {
        Err(Fault::Denied)
    } else if is_protected(home, path) || is_within(path, home) {
        Err(Fault::ReadOnly)
    } else {
        Ok(())
    }
}

/// Leaves out what no bot can swap, since the person's own programs may replace it at any time.
fn pins(places: &Places, home: &Path) -> Result<Vec<Pin>, Fault> {
    let mut pins = Vec::new();
    for (path, access) in places {
        let is_fixed = path.starts_with(SETTINGS_FOLDER)
            || path.parent().is_some_and(|folder| folder == home || folder.parent().is_none());
        let identity = match access {
            Access::Link(_) | Access::Absent => continue,
            Access::Read if is_fixed => continue,
            Access::Read | Access::Write | Access::Guarded => {
                let identity = exact::open(path, exact::HANDLE).and_then(Pin::identity);
                Some(identity.map_err(|_| Fault::swapped())?)
            }
            Access::Listed | Access::HiddenFolder | Access::HiddenFile | Access::Barred => None,
        };
        pins.push(Pin { path: path.into(), identity });
    }
    Ok(pins)
}

fn about(folder: &Path, error: std::io::Error) -> Fault {
    Fault::Other(format!("{} cannot be written: {}", folder.display(), Fault::from(error)))
}
