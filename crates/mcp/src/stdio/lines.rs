//! Messages as lines on a program's standard input and output.

use std::future::ready;
use std::sync::Arc;

use futures_util::StreamExt;
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use tokio::io::AsyncWriteExt;
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::mpsc;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use super::Process;
use crate::Error;
use crate::watch::{MAX_MESSAGE_BYTES, Watch, read_message};

const MAX_UNSENT: usize = 128;

pub(crate) struct Lines {
    unsent: mpsc::Sender<Vec<u8>>,
    output: FramedRead<ChildStdout, AnyDelimiterCodec>,
    process: Process,
    watch: Arc<Watch>,
}

impl Lines {
    pub(super) fn new(
        mut input: ChildStdin,
        output: ChildStdout,
        process: Process,
        watch: Arc<Watch>,
    ) -> Self {
        let (unsent, mut lines) = mpsc::channel::<Vec<u8>>(MAX_UNSENT);
        // A task of its own, so that a call that is dropped never leaves half a line.
        tokio::spawn(watch.over.clone().run_until_cancelled_owned(async move {
            while let Some(line) = lines.recv().await
                && input.write_all(&line).await.is_ok()
            {}
        }));
        let codec = AnyDelimiterCodec::new_with_max_length(vec![b'\n'], vec![], MAX_MESSAGE_BYTES);
        Self { unsent, output: FramedRead::new(output, codec), process, watch }
    }

    fn queue(&self, message: &ClientJsonRpcMessage) -> Result<(), Error> {
        let mut line = serde_json::to_vec(message).map_err(Error::protocol)?;
        line.push(b'\n');
        self.unsent.try_send(line).map_err(|_| self.watch.fail(Error::ended()))
    }
}

impl Transport<RoleClient> for Lines {
    type Error = Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Error>> + Send + 'static {
        ready(self.queue(&message))
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let line = match self.output.next().await? {
                Ok(line) => line,
                Err(AnyDelimiterCodecError::Io(_)) => return None,
                Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => {
                    self.watch.fail(Error::TooLarge);
                    return None;
                }
            };
            self.watch.admit(&line).ok()?;
            let text = String::from_utf8_lossy(&line);
            match read_message(text.trim_start_matches('\u{feff}')) {
                Some(message) => return Some(message),
                // Many servers print a greeting or their log here.
                None => [&line[..], b"\n"].iter().for_each(|words| self.process.note(words)),
            }
        }
    }

    async fn close(&mut self) -> Result<(), Error> {
        self.watch.over.cancel();
        Ok(())
    }
}
