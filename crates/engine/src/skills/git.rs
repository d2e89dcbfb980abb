//! Fetches one commit with the person's git and its sign-ins. Nothing in the repository is run.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anybot_protocol::Problem;
use anybot_skills::{Repository, tidy_name};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;

use crate::{Result, Services};

const DEADLINE: Duration = Duration::from_secs(120);
const MOST_BYTES: u64 = 500_000_000;
const MOST_FILES: usize = 50_000;
const MOST_OUTPUT_BYTES: u64 = 16 << 20;
const MOST_COMPLAINT_BYTES: u64 = 4_000;
const WEIGHING_INTERVAL: Duration = Duration::from_millis(250);

const SETTINGS: [&str; 7] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "credential.interactive=false",
    "submodule.recurse=false",
    "maintenance.auto=false",
    "gc.auto=0",
    // One pack, however small, so that one folder has all that arrives.
    "fetch.unpackLimit=1",
];
const VARIABLES: [(&str, &str); 5] = [
    ("GIT_ALLOW_PROTOCOL", "https:ssh:file"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("GIT_ASKPASS", ""),
    ("GIT_SSH_COMMAND", "ssh -o BatchMode=yes"),
    ("GIT_NO_LAZY_FETCH", "1"),
];
/// Outranks the repository's own attributes, which could name a filter program.
const ATTRIBUTES: &str = "* -filter -text -ident -working-tree-encoding\n";

/// Removed when dropped.
pub(super) struct Checkout {
    /// Resolved, and named after the repository. Git's own files are not inside it.
    pub top: PathBuf,
    /// Where in it the address points.
    pub folder: PathBuf,
    temporary: TempDir,
}

pub(super) async fn fetch(services: &Services, repository: &Repository) -> Result<Checkout> {
    let temporary = tempfile::tempdir_in(services.folders.scratch().canonicalize()?)?;
    let top = temporary.path().join(tidy_name(&repository.name()).unwrap_or("skill".into()));
    let mut checkout = Checkout { top, folder: PathBuf::new(), temporary };
    checkout.folder = tokio::select! {
        folder = checkout.fill(repository) => folder,
        () = checkout.until_too_large() => Err(too_large()),
        () = tokio::time::sleep(DEADLINE) => Err(Problem::GitUnfinished { seconds: DEADLINE.as_secs() }),
        () = services.closing.cancelled() => Err(Problem::ShuttingDown),
    }?;
    Ok(checkout)
}

impl Checkout {
    async fn fill(&self, repository: &Repository) -> Result<PathBuf> {
        let remote = &*repository.remote;
        fs::create_dir(&self.top)?;
        self.git(&["init", "--quiet", "--template="]).await?;
        fs::create_dir_all(self.git_folder().join("info"))?;
        fs::write(self.git_folder().join("info/attributes"), ATTRIBUTES)?;

        let references = match repository.is_ambiguous() {
            true => self.git(&["ls-remote", "--heads", "--tags", "--", remote]).await?,
            false => String::new(),
        };
        let (wanted, folder) = repository.locate(&Vec::from_iter(references.split_whitespace()));
        let shallow = ["fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules"];
        self.git(&[&shallow[..], &["--", remote, &wanted]].concat()).await?;

        // A small download can unpack to any size.
        let tree = self.git(&["ls-tree", "-r", "-t", "--long", "FETCH_HEAD"]).await?;
        let sizes = tree.lines().filter_map(|line| line.split_whitespace().nth(3)?.parse().ok());
        if tree.lines().count() > MOST_FILES || sizes.fold(0, u64::saturating_add) > MOST_BYTES {
            return Err(too_large());
        }
        self.git(&["read-tree", "--reset", "-u", "FETCH_HEAD"]).await.map(|_| folder)
    }

    async fn until_too_large(&self) {
        let packs = self.git_folder().join("objects/pack");
        loop {
            tokio::time::sleep(WEIGHING_INTERVAL).await;
            let entries = fs::read_dir(&packs).into_iter().flatten().flatten();
            if entries.filter_map(|it| Some(it.metadata().ok()?.len())).sum::<u64>() > MOST_BYTES {
                return;
            }
        }
    }

    fn git_folder(&self) -> PathBuf {
        self.temporary.path().join("repository.git")
    }

    /// Returns its output.
    async fn git(&self, arguments: &[&str]) -> Result<String> {
        let mut command = Command::new("git");
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(arguments);
        command.envs(VARIABLES).env("GIT_DIR", self.git_folder()).env("GIT_WORK_TREE", &self.top);
        command.env_remove("GIT_INDEX_FILE").env_remove("GIT_OBJECT_DIRECTORY");
        command.current_dir(&self.top).process_group(0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => Problem::GitMissing,
            _ => Problem::GitFailed { detail: error.to_string() },
        })?;
        let mut group = Group(child.id().and_then(|id| Pid::from_raw(id.cast_signed())));
        let (output, complaint) = tokio::join!(
            read(child.stdout.take(), MOST_OUTPUT_BYTES),
            read(child.stderr.take(), MOST_COMPLAINT_BYTES)
        );
        let status = child.wait().await?;
        group.0 = None;
        match status.success() {
            _ if output.len() as u64 >= MOST_OUTPUT_BYTES => Err(too_large()),
            true => Ok(output),
            false => Err(Problem::GitFailed { detail: complaint.trim().to_owned() }),
        }
    }
}

/// Ends git together with its transport.
struct Group(Option<Pid>);

impl Drop for Group {
    fn drop(&mut self) {
        self.0.inspect(|leader| _ = kill_process_group(*leader, Signal::KILL));
    }
}

/// Closes the pipe at `limit`, which ends a program that goes on writing.
async fn read(pipe: Option<impl AsyncRead + Unpin>, limit: u64) -> String {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        _ = pipe.take(limit).read_to_end(&mut bytes).await;
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn too_large() -> Problem {
    Problem::RepositoryTooLarge { megabytes: MOST_BYTES / 1_000_000, files: MOST_FILES as u64 }
}
