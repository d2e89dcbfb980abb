//! The browser's processes, which never outlive this one.

mod find;
mod flags;
mod profile;

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, io};

use anybot_protocol::Language;
use command_fds::{CommandFdExt, FdMapping};
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe;
use tokio::process::{Child, ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::cdp::Cdp;
use crate::{Error, Launch};
use find::Package;
pub use find::find;

/// Leads the browser's process group, and ends it once its input closes, however the engine
/// died. A browser that is not hung has saved its state and left by then.
const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; /bin/sleep 1 || sleep 1; kill -s KILL 0";
const LAST_WORDS_BYTES: usize = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Headless,
    Window,
}

/// Dropping it kills them all.
pub(crate) struct Process {
    browser: Child,
    group: Group,
    last_words: JoinHandle<String>,
    profile: PathBuf,
    _claim: File,
}

/// Until the watchdog is reaped, no other group can have its id.
struct Group(Child);

impl Process {
    pub async fn start(
        launch: &Launch,
        mode: Mode,
        proxy_rules: &str,
    ) -> Result<(Self, Cdp), Error> {
        let program = find().ok_or(Error::Missing)?;
        let home = env::home_dir().unwrap_or_default();
        if let Some(obstacle) = Package::of(&program).obstacle(&launch.profile, &home) {
            return Err(Error::Start(obstacle));
        }
        let claim = profile::claim(&launch.profile).await?;
        let group = Group::start().map_err(Error::start)?;
        let mut command = group.command(&program, mode);
        command.args(flags::switches(mode)).arg(format!("--proxy-server={proxy_rules}"));
        command.arg(path_switch("--user-data-dir=", &launch.profile));
        // A crash dump holds pages' memory, and would go among those of the person's own browser.
        command.env("BREAKPAD_DUMP_LOCATION", launch.profile.join(profile::CRASHES));
        if mode == Mode::Headless {
            let version = group.command(&program, mode).arg("--version").output().await;
            let version = version.map_err(Error::start)?.stdout;
            let agent = flags::user_agent(&String::from_utf8_lossy(&version));
            command.args(agent.map(|agent| format!("--user-agent={agent}")));
        }
        let languages = launch.language.map(|language| match language {
            Language::English => ("en-US", "en-US,en"),
            Language::TraditionalChinese => ("zh-TW", "zh-TW,zh,en-US,en"),
        });
        if let Some((first, all)) = languages {
            command.args([format!("--lang={first}"), format!("--accept-lang={all}")]);
            command.env("LANGUAGE", first.replace('-', "_"));
        }
        command.envs(launch.time_zone.iter().map(|zone| ("TZ", zone))).arg("about:blank");
        profile::prepare(&launch.profile, languages.map(|it| it.1)).map_err(Error::start)?;
        let (mut browser, cdp) = spawn(command).map_err(Error::start)?;
        let last_words = tokio::spawn(last_words(browser.stderr.take()));
        Ok((
            Self { browser, group, last_words, profile: launch.profile.clone(), _claim: claim },
            cdp,
        ))
    }

    /// Gives the browser `grace` to leave by itself. Returns the last that it complained of.
    pub async fn end(mut self, grace: Duration) -> String {
        let _ = timeout(grace, self.browser.wait()).await;
        self.group.kill();
        let _ = self.browser.kill().await;
        let _ = self.group.0.wait().await;
        profile::clear_lock(&self.profile);
        profile::clear_traces(&self.profile);
        let words = timeout(Duration::from_millis(500), self.last_words).await;
        words.ok().and_then(Result::ok).unwrap_or_default()
    }
}

impl Group {
    fn start() -> io::Result<Self> {
        let mut watchdog = Command::new("/bin/sh");
        watchdog
            .args(["-c", WATCHDOG])
            .env_clear()
            .envs(env::var_os("PATH").map(|it| ("PATH", it)));
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        watchdog.current_dir("/").process_group(0).spawn().map(Self)
    }

    fn id(&self) -> Option<Pid> {
        Pid::from_raw(self.0.id()?.try_into().ok()?)
    }

    fn command(&self, program: &Path, mode: Mode) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(flags::environment(mode)).stdin(Stdio::null());
        command.process_group(Pid::as_raw(self.id()));
        command
    }

    fn kill(&self) {
        if let Some(id) = self.id() {
            let _ = kill_process_group(id, Signal::KILL);
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

fn path_switch(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

fn spawn(mut command: Command) -> io::Result<(Child, Cdp)> {
    let (to_browser, its_input) = pipe::pipe()?;
    let (its_output, from_browser) = pipe::pipe()?;
    let pipes = vec![
        FdMapping { parent_fd: its_input.into_blocking_fd()?, child_fd: 3 },
        FdMapping { parent_fd: its_output.into_blocking_fd()?, child_fd: 4 },
    ];
    command.fd_mappings(pipes).map_err(io::Error::other)?;
    let browser = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    Ok((browser, Cdp::new(from_browser, to_browser)))
}

/// It may quote pages, so it is never logged, and is shown only if the browser fails to start.
async fn last_words(errors: Option<ChildStderr>) -> String {
    let mut kept = Vec::with_capacity(4096);
    if let Some(mut errors) = errors {
        while matches!(errors.read_buf(&mut kept).await, Ok(1..)) {
            kept.drain(..kept.len().saturating_sub(LAST_WORDS_BYTES));
        }
    }
    String::from_utf8_lossy(&kept).trim().to_owned()
}
