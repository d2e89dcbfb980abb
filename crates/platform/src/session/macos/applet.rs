//! An AppleScript app named AnyBot, made on first use with the system's own tools.
//!
//! It shows each file that it is asked to open, so no text ever enters its source. A click on one
//! of its notifications starts it with no file, and it then calls the engine on a socket.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tokio::net::UnixListener;
use tokio::process::Command;

use crate::session::Notification;
use crate::{create_private_folder, random_name};

const SOURCE: &str = include_str!("applet.applescript");
const APP: &str = "AnyBot.app";
/// Written last, so it also says that the app is complete.
const BUILT_FROM: &str = "source";
const SOCKET: &str = "click";
const LETTERS: &str = "letters";

pub struct Applet {
    folder: PathBuf,
}

impl Applet {
    pub async fn prepare(folder: &Path, clicked: impl Fn() + Send + 'static) -> io::Result<Self> {
        let _ = fs::remove_dir_all(folder.join(LETTERS));
        create_private_folder(&folder.join(LETTERS))?;
        if !fs::read_to_string(folder.join(BUILT_FROM)).is_ok_and(|built| built == SOURCE) {
            build(&folder.join(APP)).await?;
            fs::write(folder.join(BUILT_FROM), SOURCE)?;
        }
        let _ = fs::remove_file(folder.join(SOCKET));
        // A path too long for a socket costs only the click.
        if let Ok(listener) = UnixListener::bind(folder.join(SOCKET)) {
            tokio::spawn(async move {
                while listener.accept().await.is_ok() {
                    clicked();
                }
            });
        }
        Ok(Self { folder: folder.to_owned() })
    }

    pub async fn show(&self, Notification { title, body, .. }: &Notification) -> io::Result<()> {
        let letter = self.folder.join(LETTERS).join(format!("{}.txt", random_name()?));
        fs::write(&letter, format!("{title}\n{body}\n"))?;
        let mut open = Command::new("/usr/bin/open");
        open.args(["-g", "-a"]).arg(self.folder.join(APP)).arg(&letter);
        run(&mut open).await.inspect_err(|_| drop(fs::remove_file(&letter)))
    }
}

async fn build(app: &Path) -> io::Result<()> {
    let _ = fs::remove_dir_all(app);
    run(Command::new("/usr/bin/osacompile").arg("-o").arg(app).args(["-e", SOURCE])).await?;
    for entry in [
        ["CFBundleIdentifier", "-string", "com.anybot.AnyBot.notifier"],
        // No icon in the Dock.
        ["LSUIElement", "-bool", "true"],
    ] {
        let list = app.join("Contents/Info.plist");
        run(Command::new("/usr/bin/plutil").arg("-replace").args(entry).arg(list)).await?;
    }
    run(Command::new("/usr/bin/codesign").args(["--force", "--sign", "-"]).arg(app)).await
}

async fn run(command: &mut Command) -> io::Result<()> {
    // `open` would hand the engine's environment, keys and all, to the app.
    command.env_clear().envs(std::env::var_os("HOME").map(|home| ("HOME", home)));
    let output = command.stdin(Stdio::null()).kill_on_drop(true).output().await?;
    if output.status.success() {
        return Ok(());
    }
    let program = command.as_std().get_program().display();
    Err(io::Error::other(format!("{program}: {}", String::from_utf8_lossy(&output.stderr).trim())))
}
