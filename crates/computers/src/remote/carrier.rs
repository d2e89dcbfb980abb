//! The way to a remote computer.

use anybot_protocol::Problem;
use futures_util::future::BoxFuture;
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::{Duration, timeout};

const MAX_COMPLAINT_BYTES: usize = 4000;
const LAST_WORDS_TIME: Duration = Duration::from_secs(2);

pub trait Carrier: Send + Sync {
    /// A command that runs `sh -c PROGRAM` on the far side, with the same standard streams and no
    /// terminal. Connects first if it must. `program` is safe between single quotes.
    fn shell(&self, program: &'static str) -> BoxFuture<'_, Result<Command, Problem>>;

    /// Why such a command did not reach the shell, from what it printed on standard error.
    fn diagnose(&self, complaint: String) -> Problem;

    /// Lets go of any connection.
    fn close(&self) -> BoxFuture<'_, ()>;
}

/// The end of what a process prints on standard error, which is drained meanwhile.
pub struct Complaint(JoinHandle<Vec<u8>>);

impl Complaint {
    pub fn gather(stream: Option<ChildStderr>) -> Self {
        Self(tokio::spawn(async move {
            let mut kept = Vec::new();
            let Some(mut stream) = stream else { return kept };
            while stream.read_buf(&mut kept).await.is_ok_and(|count| count > 0) {
                kept.drain(..kept.len().saturating_sub(MAX_COMPLAINT_BYTES));
            }
            kept
        }))
    }

    /// Call it once, when the process has ended.
    pub async fn text(&mut self) -> String {
        let kept = timeout(LAST_WORDS_TIME, &mut self.0).await;
        let kept = kept.ok().and_then(Result::ok).unwrap_or_default();
        String::from_utf8_lossy(&kept).trim().replace('\r', "")
    }
}

impl Drop for Complaint {
    fn drop(&mut self) {
        self.0.abort();
    }
}
