//! A layout as a Linux sandbox.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use anybot_protocol::Problem;

use super::launch::failed;
use super::layout::{Access, Layout};
use crate::supervisor::{JOIN_NETWORK_ARGUMENT, SHARE_NETWORK_ARGUMENT};
use crate::wire::Walls;

/// On the read-only root, where no command can swap it.
const PROGRAM: &str = "/.anybot";
const HOST_NAME: &str = "anybot";
/// Never 0: programs that think they are root try what the sandbox forbids, and give up.
const USER_ID: &str = "1000";

/// How bubblewrap words the refusals of the kernel, AppArmor and container runtimes.
const FORBIDDEN: [&str; 6] = [
    "No permissions to creat",
    "Creating new namespace failed",
    "setting up uid map",
    "setting up gid map",
    "loopback: Failed RTM_NEW",
    "Failed to make / slave",
];

/// The command that starts the program in the sandbox. `scratch` is a new, empty folder.
pub fn command(layout: &Layout, scratch: &Path, joins_network: bool) -> Result<Command, Problem> {
    let mut bwrap = Command::new(if joins_network { layout.program.clone() } else { find()? });
    if joins_network {
        bwrap.arg(JOIN_NETWORK_ARGUMENT).arg(find()?);
    }
    // Where the person's own /tmp is shown, it covers the private one.
    let temporary = if layout.places.contains_key(Path::new("/tmp")) { "/dev/shm" } else { "/tmp" };
    bwrap.env_clear().envs(&layout.environment).env("TMPDIR", temporary);
    bwrap.args(["--unshare-all", "--unshare-user", "--cap-drop", "ALL"]);
    bwrap.args(joins_network.then_some("--share-net"));
    bwrap.args(["--die-with-parent", "--new-session", "--as-pid-1"]);
    bwrap.args(["--proc", "/proc", "--dev", "/dev"]);
    if layout.walls == Walls::Sealed {
        disguise(&mut bwrap, layout, scratch).map_err(failed)?;
    }
    mount(&mut bwrap, layout, scratch).map_err(failed)?;
    bwrap.arg("--chdir").arg(&layout.home).args(["--", PROGRAM]);
    Ok(bwrap)
}

/// The command that makes a private network, hands it over and exits. It has no `--dev`, with
/// which bubblewrap would go on into a second user namespace that does not own the network.
pub fn network_maker(program: &Path) -> Result<Command, Problem> {
    let mut bwrap = Command::new(find()?);
    bwrap.env_clear().args(["--unshare-user", "--unshare-net", "--ro-bind", "/", "/", "--"]);
    bwrap.arg(program).arg(SHARE_NETWORK_ARGUMENT);
    Ok(bwrap)
}

fn find() -> Result<PathBuf, Problem> {
    which::which("bwrap").map_err(|_| Problem::SandboxMissing)
}

pub fn diagnose(detail: String) -> Problem {
    match FORBIDDEN.iter().any(|words| detail.contains(words)) {
        true => Problem::SandboxForbidden { detail },
        false => Problem::SandboxFailed { detail },
    }
}

/// Makes it a machine of its own, with one user.
fn disguise(bwrap: &mut Command, layout: &Layout, scratch: &Path) -> io::Result<()> {
    bwrap.args(["--uid", USER_ID, "--gid", USER_ID, "--hostname", HOST_NAME]);
    bwrap.args(["--symlink", "/tmp", "/var/tmp"]);
    let home = layout.home.display();
    for (name, content) in [
        ("passwd", format!("bot:x:{USER_ID}:{USER_ID}::{home}:/bin/bash\n")),
        ("group", format!("bot:x:{USER_ID}:\n")),
        ("hosts", format!("127.0.0.1 localhost {HOST_NAME}\n::1 localhost\n")),
    ] {
        fs::write(scratch.join(name), content)?;
        bwrap.arg("--ro-bind").arg(scratch.join(name)).arg(Path::new("/etc").join(name));
    }
    Ok(())
}

fn mount(bwrap: &mut Command, layout: &Layout, scratch: &Path) -> io::Result<()> {
    // On disk, so that filling them cannot exhaust memory. They come first, because other places
    // may lie under /tmp.
    for (name, place) in [("tmp", "/tmp"), ("shm", "/dev/shm")] {
        fs::create_dir(scratch.join(name))?;
        bwrap.arg("--bind").arg(scratch.join(name)).arg(place);
    }
    bwrap.arg("--ro-bind").arg(&layout.program).arg(PROGRAM);

    let [empty, barred_file, barred_folder] =
        ["empty", "barred-file", "barred-folder"].map(|name| scratch.join(name));
    fs::write(&empty, "")?;
    File::options().write(true).create_new(true).mode(0o000).open(&barred_file)?;
    DirBuilder::new().mode(0o000).create(&barred_folder)?;

    let mut read_only = vec![Path::new("/dev"), Path::new("/")];
    for (path, access) in &layout.places {
        match access {
            Access::Read | Access::Guarded => bwrap.arg("--ro-bind").arg(path),
            Access::Write => bwrap.arg("--bind").arg(path),
            Access::Link(target) => bwrap.arg("--symlink").arg(target),
            Access::HiddenFile => bwrap.arg("--ro-bind").arg(&empty),
            Access::Barred if path.is_dir() => bwrap.arg("--ro-bind").arg(&barred_folder),
            Access::Barred => bwrap.arg("--ro-bind").arg(&barred_file),
            Access::HiddenFolder | Access::Listed => {
                read_only.push(path);
                bwrap.arg("--tmpfs")
            }
            // A mount would leave an empty file behind, so the supervisor sees to these.
            Access::Absent => continue,
        }
        .arg(path);
    }
    // Last, once the mount points inside them have been made.
    for path in read_only {
        bwrap.arg("--remount-ro").arg(path);
    }
    Ok(())
}
