//! The `ssh` process that holds a shared connection.

use std::process::Stdio;
use std::time::Duration;

use anybot_protocol::Problem;
use tokio::process::{Child, ChildStdin, Command};
use tokio::time::{sleep, timeout};

use super::options::Options;
use super::{diagnose, failed};
use crate::remote::carrier::Complaint;
use crate::remote::script::random_word;

/// Leaves time to touch a security key or answer the agent.
const SIGN_IN_TIME: Duration = Duration::from_secs(60);
const EXIT_TIME: Duration = Duration::from_secs(2);
const LOOK_INTERVAL: Duration = Duration::from_millis(10);

/// Becomes its arguments, and ends their process group when standard input closes, as it does
/// however the engine ends.
const ON_A_LEASH: &str =
    r#"exec 3<&0; { read -r _ <&3; kill 0; } >/dev/null 2>&1 & exec "$@" </dev/null 3<&-"#;

/// Dropping it ends the connection.
pub struct Master {
    options: Options,
    socket: String,
    process: Child,
    leash: Option<ChildStdin>,
    complaint: Complaint,
}

impl Master {
    pub async fn connect(options: Options) -> Result<Self, Problem> {
        let socket = format!("link-{}", random_word().map_err(failed)?);
        let mut process = options
            .command(&["/bin/sh", "-c", ON_A_LEASH, "sh"], &["-M", "-N", "-S", &socket])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()
            .map_err(failed)?;
        let (leash, complaint) = (process.stdin.take(), Complaint::gather(process.stderr.take()));
        let mut master = Self { options, socket, process, leash, complaint };

        // `ssh` makes the socket once it has signed in.
        let signed_in = async {
            while !master.is_connected() {
                if !master.is_running() {
                    return false;
                }
                sleep(LOOK_INTERVAL).await;
            }
            true
        };
        match timeout(SIGN_IN_TIME, signed_in).await {
            Ok(true) => Ok(master),
            Ok(false) => {
                master.leash = None;
                Err(diagnose(master.complaint.text().await))
            }
            Err(_) => Err(failed("signing in took too long")),
        }
    }

    pub fn is_connected(&mut self) -> bool {
        self.is_running() && self.options.folder.join(&self.socket).exists()
    }

    /// If the server allows this connection no more sessions, `ssh` makes another for this one.
    pub fn session(&self, remote_command: &str) -> Command {
        let mut ssh = self.options.command(&[], &["-S", &self.socket, "-o", "ControlMaster=no"]);
        ssh.arg(remote_command);
        ssh
    }

    pub async fn close(mut self) {
        self.leash = None;
        if timeout(EXIT_TIME, self.process.wait()).await.is_err() {
            let _ = self.process.start_kill();
        }
    }

    fn is_running(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }
}

impl Drop for Master {
    fn drop(&mut self) {
        // An `ssh` that was killed has left it.
        let _ = std::fs::remove_file(self.options.folder.join(&self.socket));
    }
}
