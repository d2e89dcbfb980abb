//! One script running on the far side.

use std::process::Stdio;
use std::time::Duration;

use anybot_protocol::Problem;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdin, ChildStdout};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::carrier::Complaint;
use super::line::{Lease, Line};
use super::notes::{Piece, Splitter};
use super::script::{self, BOOTSTRAP, Script};
use crate::{Error, Fault};

const GREETING_TIME: Duration = Duration::from_secs(40);
const READ_BYTES: usize = 32 << 10;

pub struct Session {
    input: Option<ChildStdin>,
    output: ChildStdout,
    splitter: Splitter,
    complaint: Complaint,
    process: Child,
    lease: Lease,
}

impl Session {
    /// Returns once the script has begun.
    pub async fn open(line: &Line, body: &'static str, arguments: &[&str]) -> Result<Self, Error> {
        let mark = script::random_word()?;
        let script = Script::new(&mark, body, arguments)?;
        let lease = line.lease().await;
        let closing = lease.closing.clone();
        let open = Self::connect(line, lease, &mark, &script);
        closing
            .run_until_cancelled(open)
            .await
            .ok_or(Error::Disconnected)?
            .map_err(Error::Unreachable)
    }

    async fn connect(
        line: &Line,
        lease: Lease,
        mark: &str,
        script: &Script,
    ) -> Result<Self, Problem> {
        let carrier = &line.carrier;
        let mut process = (carrier.shell(BOOTSTRAP).await?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Ctrl-C in the engine's terminal is for the engine, which then ends this in order.
            .process_group(0)
            .kill_on_drop(true)
            .spawn()
            .map_err(|error| carrier.diagnose(error.to_string()))?;
        let mut session = Self {
            input: process.stdin.take(),
            output: process.stdout.take().ok_or_else(|| carrier.diagnose("no output".into()))?,
            splitter: Splitter::new(mark),
            complaint: Complaint::gather(process.stderr.take()),
            process,
            lease,
        };
        let greeting = async {
            session.send(&script.line()).await;
            // What comes before the first note is from the login shell's start-up files.
            while let Piece::Data(_) = session.next().await? {}
            Ok::<_, Error>(())
        };
        if timeout(GREETING_TIME, greeting).await == Ok(Ok(())) {
            return Ok(session);
        }
        let _ = session.process.start_kill();
        Err(carrier.diagnose(match session.complaint.text().await {
            complaint if complaint.is_empty() => "no POSIX shell answered".into(),
            complaint => complaint,
        }))
    }

    /// Cancelled when the computer is shut down.
    pub fn closing(&self) -> CancellationToken {
        self.lease.closing.clone()
    }

    /// A failure shows in what is read next, with its reason if the script gave one.
    pub async fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(bytes).await;
        }
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Loses nothing if it is cancelled.
    pub async fn next(&mut self) -> Result<Piece, Error> {
        loop {
            match self.splitter.next() {
                Some(Piece::Note(name, reason)) if name == "fault" => {
                    return Err(script::fault(&reason).into());
                }
                Some(piece) => return Ok(piece),
                None => self.splitter.unsplit.reserve(READ_BYTES),
            }
            if !self.output.read_buf(&mut self.splitter.unsplit).await.is_ok_and(|count| count > 0)
            {
                return Err(Error::Disconnected);
            }
        }
    }

    /// The next piece of an answer, or `None` at its end.
    pub async fn next_of_answer(&mut self) -> Result<Option<Piece>, Error> {
        Ok(match self.next().await? {
            Piece::Note(name, _) if name == "done" => None,
            piece => Some(piece),
        })
    }

    /// All the data of an answer.
    pub async fn answer(&mut self, limit: usize) -> Result<Vec<u8>, Error> {
        let mut answer = Vec::new();
        while let Some(piece) = self.next_of_answer().await? {
            if let Piece::Data(data) = piece {
                answer.extend_from_slice(&data);
            }
            if answer.len() > limit {
                return Err(Fault::TooLarge.into());
            }
        }
        Ok(answer)
    }
}
