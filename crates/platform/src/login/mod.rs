//! Starts the engine at login. Only files are written: the system reads them at the next login.

#[cfg(any(test, target_os = "macos"))]
mod launchd;
#[cfg(not(target_os = "macos"))]
mod systemd;

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anybot_protocol::Problem;

#[cfg(target_os = "macos")]
use self::launchd as system;
#[cfg(not(target_os = "macos"))]
use self::systemd as system;
use crate::Folders;

/// Where the system looks.
struct Place {
    file: PathBuf,
    /// Turns the file on, where being there is not enough.
    link: Option<PathBuf>,
}

/// Whether a program that exists will be started on this data folder.
pub fn is_on(folders: &Folders) -> bool {
    let Place { file, link } = system::place(folders);
    let program = fs::read_to_string(file).ok().and_then(|text| system::program_in(&text));
    program.is_some_and(|program| Path::new(&program).is_file())
        && link.is_none_or(|link| link.exists())
}

/// Whether the system's service manager started this very process, and so watches it.
pub fn is_service() -> bool {
    system::started_this_process()
}

pub fn turn_on(folders: &Folders, program: &Path) -> Result<(), Problem> {
    #[cfg(not(target_os = "macos"))]
    if !systemd::manages_this_user() {
        return Err(Problem::NoLoginService);
    }
    let Place { file, link } = system::place(folders);
    let text = system::text(folders, program)?;
    write(&file, &text).map_err(|error| failed(&file, &error))?;
    let Some(link) = link else { return Ok(()) };
    remove(&link)?;
    folder_of(&link).and_then(|_| symlink(&file, &link)).map_err(|error| failed(&link, &error))
}

pub fn turn_off(folders: &Folders) -> Result<(), Problem> {
    let Place { file, link } = system::place(folders);
    link.iter().chain([&file]).try_for_each(|path| remove(path))
}

/// Each `ANYBOT_HOME` has an entry of its own.
fn name(folders: &Folders, usual: &str) -> String {
    if !folders.portable {
        return usual.to_owned();
    }
    let data = PathBuf::from_iter(folders.data.components());
    format!("{usual}-{:.12}", blake3::hash(data.as_os_str().as_encoded_bytes()).to_hex().as_str())
}

/// Neither system's file can hold every path.
fn as_text(path: &Path) -> Result<&str, Problem> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    text.ok_or_else(|| unfit(path))
}

fn unfit(path: &Path) -> Problem {
    Problem::LoginPathUnfit { path: path.display().to_string() }
}

fn write(file: &Path, text: &str) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder_of(file)?)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(file).map(drop).map_err(|failure| failure.error)
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder).map(|()| folder)
}

fn remove(path: &Path) -> Result<(), Problem> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(path, &error)),
        _ => Ok(()),
    }
}

fn failed(path: &Path, error: &io::Error) -> Problem {
    Problem::LoginNotChanged { detail: format!("{}: {error}", path.display()) }
}
