//! A server that is a program on this machine.

mod keeper;
mod lines;

use std::ffi::OsString;
use std::io;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use command_fds::{CommandFdExt, FdMapping};
use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, Command};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use self::keeper::Order;
pub use self::keeper::run_helper_if_asked;
use self::lines::Lines;
use crate::config::shown;
use crate::watch::Watch;
use crate::{Error, Program, Setting};

const INHERITED: [&str; 7] = ["LANG", "LC_ALL", "LC_CTYPE", "LOGNAME", "TMPDIR", "TZ", "USER"];
const LAST_WORDS_BYTES: usize = 1_500;
/// A process that is stuck in the kernel cannot be killed, and must not hold up everything else.
const LEAVING_TIME: Duration = Duration::from_secs(10);
const ERRORS_READ_BYTES: usize = 16 << 10;

/// A program's process tree, which ends when its run is over.
#[derive(Clone, Default)]
pub(crate) struct Process {
    gone: CancellationToken,
    last_words: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    pub fn start(
        program: &Program,
        setting: &Setting,
        watch: &Arc<Watch>,
    ) -> Result<(Self, Lines), Error> {
        let order = order(program, setting)?;
        Self::spawn(&order, setting, watch).map_err(|error| Error::Ended {
            last_words: format!("It could not be started: {error}"),
        })
    }

    fn spawn(order: &Order, setting: &Setting, watch: &Arc<Watch>) -> io::Result<(Self, Lines)> {
        let order = serde_json::to_string(order)? + "\n";
        let (lifeline, its_end) = UnixStream::pair()?;
        lifeline.set_nonblocking(true)?;
        let mut lifeline = tokio::net::UnixStream::from_std(lifeline)?;
        let mut command = Command::new((setting.helper)());
        command.arg(keeper::ARGUMENT).env_clear().current_dir("/");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mapping = FdMapping { parent_fd: its_end.into(), child_fd: keeper::LIFELINE };
        let mut keeper = command.fd_mappings(vec![mapping]).map_err(io::Error::other)?.spawn()?;
        let pipes = (keeper.stdin.take(), keeper.stdout.take(), keeper.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let process = Self::default();
        let (over, this) = (watch.over.clone(), process.clone());
        tokio::spawn(async move {
            let _gone = this.gone.drop_guard_ref();
            let life = async {
                over.run_until_cancelled(lifeline.write_all(order.as_bytes())).await;
                over.cancelled().await;
                drop(lifeline);
                keeper.wait().await
            };
            let too_long = async {
                over.cancelled().await;
                sleep(LEAVING_TIME).await;
            };
            tokio::select! {
                _ = async { tokio::join!(life, this.listen(errors)) } => {}
                () = too_long => {}
            }
        });
        Ok((process.clone(), Lines::new(input, output, process, watch.clone())))
    }

    async fn listen(&self, mut errors: ChildStderr) {
        let mut chunk = vec![0; ERRORS_READ_BYTES];
        while let Ok(length @ 1..) = errors.read(&mut chunk).await {
            self.note(&chunk[..length]);
            // An endless stream then costs the engine next to nothing.
            sleep(Duration::from_millis(2)).await;
        }
    }

    fn note(&self, words: &[u8]) {
        let mut kept = self.last_words.lock();
        kept.extend(&words[words.len().saturating_sub(LAST_WORDS_BYTES)..]);
        let extra = kept.len().saturating_sub(LAST_WORDS_BYTES);
        kept.drain(..extra);
    }

    pub async fn gone(&self) {
        self.gone.cancelled().await;
    }

    /// The end of its standard error, and of any output that was not a message.
    pub fn last_words(&self) -> String {
        let kept = self.last_words.lock();
        let words = String::from_utf8_lossy(&kept);
        // A line that was cut might begin with the end of a secret, which masking would miss.
        let cut = words.split_once(char::is_whitespace).filter(|_| kept.len() == LAST_WORDS_BYTES);
        let words = cut.map_or(&*words, |(_, rest)| rest);
        words.trim().replace(|it: char| it.is_control() && it != '\n', " ")
    }
}

fn order(program: &Program, setting: &Setting) -> Result<Order, Error> {
    let expand = |path: &str| match path.strip_prefix("~/") {
        Some(rest) => setting.home.join(rest),
        None if path == "~" => setting.home.clone(),
        None => PathBuf::from(path),
    };
    let cwd = setting.home.join(expand(program.cwd.as_deref().unwrap_or("~")));
    if !cwd.is_dir() {
        return Err(Error::Ended { last_words: format!("There is no folder {}.", cwd.display()) });
    }
    let path = program.env.get("PATH").map_or(setting.path.clone(), |it| it.reveal().into());
    let found = which::which_in(expand(&program.command), Some(&path), &cwd)
        .map_err(|_| Error::NoProgram { command: shown("", &program.command) })?;
    // The `npx` of a version manager needs the `node` beside it.
    let mut folders = Vec::from_iter(std::env::split_paths(&path));
    if let Some(own) = found.parent().filter(|own| !folders.iter().any(|it| it == own)) {
        folders.insert(0, own.to_owned());
    }
    let path = std::env::join_paths(folders).unwrap_or(path);

    let inherited = INHERITED.iter().filter_map(|&name| Some((name, std::env::var_os(name)?)));
    let env = inherited
        .chain([("HOME", setting.home.clone().into()), ("PATH", path)])
        .chain(program.env.iter().map(|(name, it)| (name.as_str(), OsString::from(it.reveal()))));
    Ok(Order {
        program: found.into(),
        args: program.args.clone(),
        env: env.map(|(name, value)| (name.to_owned(), value)).collect(),
        cwd: cwd.into(),
    })
}
