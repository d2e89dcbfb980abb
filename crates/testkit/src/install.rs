//! A copy of AnyBot with a temporary home of its own, and ways to run its commands.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anybot_client::Address;
use rustix::process::{Pid, Signal, geteuid, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::PATIENCE;

const NOBODY: u32 = 65_534;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum User {
    /// Whoever runs the tests.
    Current,
    /// Through a user namespace, unless the tests run as root.
    Root,
    /// `nobody`, if the tests run as root.
    Ordinary,
}

/// Runs each `async fn(User)` as two tests.
#[macro_export]
macro_rules! as_both_users {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        $(#[$attribute])*
        mod $test {
            #[cfg(target_os = "linux")]
            #[tokio::test]
            async fn as_root() {
                super::$test($crate::User::Root).await;
            }

            #[tokio::test]
            async fn as_an_ordinary_user() {
                super::$test($crate::User::Ordinary).await;
            }
        }
    )*};
}

pub struct Install {
    pub program: PathBuf,
    /// `ANYBOT_HOME`.
    pub data: PathBuf,
    /// `HOME`.
    pub person_home: PathBuf,
    /// All that the program inherits; later entries win.
    pub env: Vec<(String, OsString)>,
    /// A command that every command runs under.
    pub wrapper: Vec<OsString>,
    uid: Option<u32>,
    root: TempDir,
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Install {
    pub fn new(program: impl AsRef<Path>, user: User) -> Self {
        let root = tempfile::Builder::new().prefix("anybot-test-").tempdir().unwrap();
        let top = root.path().canonicalize().unwrap();
        let (data, person_home) = (top.join("data"), top.join("home"));
        fs::create_dir(&person_home).unwrap();
        let mut program = program.as_ref().to_owned();
        let uid = (user == User::Ordinary && geteuid().is_root()).then_some(NOBODY);
        if uid.is_some() {
            // The checkout may lie where only root can go.
            fs::copy(&program, top.join("anybot")).unwrap();
            program = top.join("anybot");
            fs::set_permissions(&top, fs::Permissions::from_mode(0o755)).unwrap();
            for path in [&top, &person_home] {
                chown(path, uid, uid).unwrap();
            }
        }
        let needs_namespace = user == User::Root && !geteuid().is_root();
        let wrapper = if needs_namespace {
            vec!["unshare".into(), "--map-root-user".into()]
        } else {
            Vec::new()
        };
        let env = [
            ("ANYBOT_HOME", data.as_os_str()),
            ("HOME", person_home.as_os_str()),
            ("PATH", "/usr/local/bin:/usr/bin:/bin".as_ref()),
            ("LANG", "C.UTF-8".as_ref()),
            // Empty, so that no test looks for servers that are not its own.
            ("OLLAMA_HOST", "".as_ref()),
            ("LM_STUDIO_HOST", "".as_ref()),
        ];
        let env =
            env.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self { program, data, person_home, env, wrapper, uid, root }
    }

    /// A temporary folder that holds the rest.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.push((name.to_owned(), value.into()));
    }

    /// Any program, as the same user and with the same environment as AnyBot, outside any sandbox.
    pub fn command_for(&self, program: impl Into<OsString>) -> Command {
        let mut words = self.wrapper.iter().cloned().chain([program.into()]);
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .env_clear()
            .envs(self.env.iter().cloned())
            .current_dir(&self.person_home);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        if let Some(uid) = self.uid {
            command.uid(uid).gid(uid);
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command_for(&self.program);
        command.args(arguments);
        command
    }

    pub async fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, b"").await
    }

    pub async fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Ran {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        // A command may refuse its input before reading all of it.
        let _ = child.stdin.take().unwrap().write_all(input).await;
        Ran::of(child).await
    }

    /// Runs a shell script outside any sandbox.
    pub async fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command_for("bash").args(["-c", script]).spawn().unwrap()).await
    }

    pub fn address(&self) -> Option<Address> {
        Address::of_running_engine(&self.data.join("engine.json")).ok()?
    }

    /// `kill -9`, for the engine of this copy, whichever command started it.
    pub fn kill_engine(&self) {
        if let Some(pid) =
            self.address().and_then(|address| Pid::from_raw(address.pid.cast_signed()))
        {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

impl Drop for Install {
    fn drop(&mut self) {
        self.kill_engine();
    }
}

impl Ran {
    pub async fn of(child: tokio::process::Child) -> Self {
        let output = tokio::time::timeout(PATIENCE, child.wait_with_output())
            .await
            .expect("the command hangs")
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output, after checking that the command succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// Standard error, after checking the exit status.
    #[track_caller]
    pub fn failed(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{self:?}");
        self.stderr
    }

    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
