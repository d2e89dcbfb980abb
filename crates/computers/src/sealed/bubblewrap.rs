//! A layout as a Linux sandbox.

use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;

use anybot_protocol::Problem;

use super::launch::failed;
use super::layout::{Access, Layout};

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
pub fn command(layout: &Layout, scratch: &Path) -> Result<Command, Problem> {
    let mut bwrap = Command::new(which::which("bwrap").map_err(|_| Problem::SandboxMissing)?);
    bwrap.env_clear().envs(&layout.environment).env("TMPDIR", "/tmp");
    bwrap.args(["--unshare-all", "--unshare-user", "--uid", USER_ID, "--gid", USER_ID]);
    bwrap.args(["--hostname", HOST_NAME, "--cap-drop", "ALL"]);
    bwrap.args(["--die-with-parent", "--new-session", "--as-pid-1"]);
    bwrap.args(["--proc", "/proc", "--dev", "/dev"]);
    mount(&mut bwrap, layout, scratch).map_err(failed)?;
    bwrap.arg("--chdir").arg(&layout.folder).args(["--", PROGRAM]);
    Ok(bwrap)
}

pub fn diagnose(detail: String) -> Problem {
    match FORBIDDEN.iter().any(|words| detail.contains(words)) {
        true => Problem::SandboxForbidden { detail },
        false => Problem::SandboxFailed { detail },
    }
}

fn mount(bwrap: &mut Command, layout: &Layout, scratch: &Path) -> io::Result<()> {
    // On disk, so that filling them cannot exhaust memory. They come first, because the bot's
    // folder may lie under /tmp.
    for (name, place) in [("tmp", "/tmp"), ("shm", "/dev/shm")] {
        fs::create_dir(scratch.join(name))?;
        bwrap.arg("--bind").arg(scratch.join(name)).arg(place);
    }
    bwrap.args(["--symlink", "/tmp", "/var/tmp"]);

    let home = layout.folder.display();
    for (name, content) in [
        ("passwd", format!("bot:x:{USER_ID}:{USER_ID}::{home}:/bin/bash\n")),
        ("group", format!("bot:x:{USER_ID}:\n")),
        ("hosts", format!("127.0.0.1 localhost {HOST_NAME}\n::1 localhost\n")),
    ] {
        fs::write(scratch.join(name), content)?;
        bwrap.arg("--ro-bind").arg(scratch.join(name)).arg(Path::new("/etc").join(name));
    }
    bwrap.arg("--ro-bind").arg(&layout.program).arg(PROGRAM);

    let empty = scratch.join("empty");
    fs::write(&empty, "")?;
    let mut read_only = vec![Path::new("/dev"), Path::new("/")];
    for (path, access) in &layout.places {
        match access {
            Access::Read => bwrap.arg("--ro-bind").arg(path),
            Access::Write => bwrap.arg("--bind").arg(path),
            Access::Link(target) => bwrap.arg("--symlink").arg(target),
            Access::HiddenFile => bwrap.arg("--ro-bind").arg(&empty),
            Access::HiddenFolder => {
                read_only.push(path);
                bwrap.arg("--tmpfs")
            }
        }
        .arg(path);
    }
    // Last, once the mount points inside them have been made.
    for path in read_only {
        bwrap.arg("--remount-ro").arg(path);
    }
    Ok(())
}
