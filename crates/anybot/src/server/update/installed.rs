//! Follows the file at the installed path, and says what it holds.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anybot_platform::program::Edition;
use anybot_protocol::{Build, Problem};
use tokio::io::AsyncReadExt;
use tokio::process::Command;

use crate::version;

/// A file that has not changed for this long is taken to be completely written.
const SETTLES: Duration = Duration::from_secs(1);
const ANSWERS_WITHIN: Duration = Duration::from_secs(30);
const ANSWER_BYTES: u64 = 200;

#[derive(Debug, Clone, PartialEq)]
pub enum Holds {
    SameBuild,
    Newer(Build),
    Older,
    /// Missing, unfinished or broken.
    Unfit,
    /// It changed while a bot could have changed it. This lasts, and the file is never run.
    Suspect,
}

pub struct Installed {
    path: PathBuf,
    /// The last that was seen, and whether it has been judged.
    edition: Option<Edition>,
    is_judged: bool,
    holds: Holds,
    was_exposed: bool,
}

impl Installed {
    pub fn new(path: PathBuf) -> Self {
        let edition = Edition::at(&path);
        Self { path, edition, is_judged: true, holds: Holds::SameBuild, was_exposed: false }
    }

    /// Costs one `stat` unless the file has changed. `was_exposed` tells whether a bot could have
    /// changed it since the last call.
    pub async fn look(&mut self, was_exposed: impl Fn() -> bool) -> &Holds {
        if self.has_changed(&was_exposed) || !self.is_judged {
            tokio::time::sleep(SETTLES).await;
            if self.has_changed(&was_exposed) || self.holds == Holds::Suspect {
                return &self.holds;
            }
            let answer = ask_version(&self.path).await;
            // Linux does not run a file that is still open for writing.
            let is_open =
                answer.as_ref().is_err_and(|it| it.kind() == ErrorKind::ExecutableFileBusy);
            if !self.has_changed(&was_exposed) && !is_open {
                self.holds = answer.map_or(Holds::Unfit, |build| compare(build, &version::own()));
                self.is_judged = true;
            }
        }
        &self.holds
    }

    /// Whether the engine may end, and leave its work to what is there now.
    pub async fn vet(&mut self, was_exposed: impl Fn() -> bool) -> Result<(), Problem> {
        // It may have failed for a passing reason.
        self.is_judged &= self.holds != Holds::Unfit;
        let path = self.path.display().to_string();
        match self.look(was_exposed).await {
            Holds::SameBuild | Holds::Newer(_) => Ok(()),
            Holds::Older => Err(Problem::ProgramOlder { path }),
            Holds::Unfit => Err(Problem::ProgramUnfit { path }),
            Holds::Suspect => Err(Problem::ProgramSuspect { path }),
        }
    }

    fn has_changed(&mut self, was_exposed: impl Fn() -> bool) -> bool {
        if self.holds == Holds::Suspect {
            return false;
        }
        let edition = Edition::at(&self.path);
        // A command that the last answer told of may have written after the last look.
        let is_exposed = was_exposed();
        let is_suspect = std::mem::replace(&mut self.was_exposed, is_exposed) || is_exposed;
        let has_changed = std::mem::replace(&mut self.edition, edition) != edition;
        if has_changed {
            self.is_judged = is_suspect;
            self.holds = if is_suspect { Holds::Suspect } else { Holds::Unfit };
        }
        has_changed
    }
}

fn compare(found: Build, own: &Build) -> Holds {
    match version::age(&found).cmp(&version::age(own)) {
        std::cmp::Ordering::Greater => Holds::Newer(found),
        std::cmp::Ordering::Equal => Holds::SameBuild,
        std::cmp::Ordering::Less => Holds::Older,
    }
}

async fn ask_version(program: &Path) -> io::Result<Build> {
    let mut command = Command::new(program);
    command.arg("--version").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.kill_on_drop(true).spawn()?;
    let answer = async {
        let mut printed = String::new();
        let output = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        output.take(ANSWER_BYTES).read_to_string(&mut printed).await?;
        let has_worked = child.wait().await?.success();
        version::read(&printed).filter(|_| has_worked).ok_or(ErrorKind::InvalidData.into())
    };
    tokio::time::timeout(ANSWERS_WITHIN, answer).await?
}
