//! Cuts the engine loose from whatever started it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Closes every descriptor but the standard three. Left open, one would keep a caller's pipe from
/// ending and could leak into a sandbox.
///
/// # Safety
///
/// The process must not yet have opened a descriptor of its own.
#[expect(unsafe_code, reason = "descriptors that nothing owns can only be closed by number")]
pub unsafe fn close_inherited_descriptors() -> io::Result<()> {
    let descriptors: Vec<i32> = fs::read_dir("/dev/fd")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in descriptors.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing owns it, by this function's contract. One of the numbers was the
        // listing's own and is closed already, which `close` reports and is harmless.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Leaves the terminal's session, so that Ctrl-C and a closed terminal no longer reach the process.
pub fn leave_session() -> io::Result<()> {
    rustix::process::setsid()?;
    std::env::set_current_dir("/")
}

/// Sends both output streams to the end of `log`.
pub fn redirect_output(log: &Path) -> io::Result<()> {
    let log = File::options().append(true).create(true).mode(0o600).open(log)?;
    rustix::stdio::dup2_stdout(&log)?;
    Ok(rustix::stdio::dup2_stderr(&log)?)
}

/// The usual limit is as low as 256, and each connection of a bot takes two descriptors.
pub fn allow_more_descriptors() -> io::Result<()> {
    // macOS refuses more, whatever its hard limit says.
    const WANTED: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.map(|now| now.max(maximum.unwrap_or(WANTED).min(WANTED)));
    Ok(setrlimit(Resource::Nofile, Rlimit { current, maximum })?)
}
