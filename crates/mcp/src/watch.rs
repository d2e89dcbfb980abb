//! Watches over one run of a server: how much it sends, and whether it has failed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rmcp::RoleClient;
use rmcp::model::{
    ClientJsonRpcMessage, ErrorData, JsonRpcMessage, RequestId, ServerJsonRpcMessage,
    ServerNotification,
};
use rmcp::transport::Transport;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio_util::sync::CancellationToken;

use crate::Error;

pub(crate) const MAX_MESSAGE_BYTES: usize = 16 << 20;
/// Once parsed, each value takes some hundred bytes, however short it was.
const MAX_VALUES: usize = 200_000;
/// What a server may send in a minute, or after each request. A message costs one, and one more
/// for each `UNIT_BYTES`.
const ALLOWANCE: usize = 10_000;
const ALLOWANCE_TIME: Duration = Duration::from_secs(60);
const UNIT_BYTES: usize = 4096;
/// Of something that makes the client send in turn.
pub(crate) const ERRAND_COST: usize = 100;

#[derive(Default)]
pub(crate) struct Watch {
    /// Cancelled once the run is over, for whatever reason.
    pub over: CancellationToken,
    failure: Mutex<Option<Error>>,
    in_doubt: AtomicBool,
    list_version: AtomicU64,
    spent: Mutex<Option<(Instant, usize)>>,
}

impl Watch {
    /// Ends the run. Returns the first reason that was given.
    pub fn fail(&self, error: Error) -> Error {
        let error = self.failure.lock().get_or_insert(error).clone();
        self.over.cancel();
        error
    }

    pub fn failure(&self) -> Option<Error> {
        self.failure.lock().clone()
    }

    /// Asks for a new run as soon as no call would be cut short by it.
    pub fn doubt(&self) {
        self.in_doubt.store(true, Ordering::Relaxed);
    }

    pub fn is_in_doubt(&self) -> bool {
        self.in_doubt.load(Ordering::Relaxed)
    }

    pub fn list_changed(&self) {
        self.list_version.fetch_add(1, Ordering::Relaxed);
    }

    pub fn list_version(&self) -> u64 {
        self.list_version.load(Ordering::Relaxed)
    }

    pub fn spend(&self, cost: usize) -> Result<(), Error> {
        let mut spent = self.spent.lock();
        spent.take_if(|(since, _)| since.elapsed() > ALLOWANCE_TIME);
        let (_, total) = spent.get_or_insert_with(|| (Instant::now(), 0));
        *total += cost;
        if *total > ALLOWANCE { Err(self.fail(Error::Flooded)) } else { Ok(()) }
    }

    /// Every message passes here before it is parsed.
    pub fn admit(&self, message: &[u8]) -> Result<(), Error> {
        if message.len() > MAX_VALUES && count_values(message) > MAX_VALUES {
            return Err(self.fail(Error::TooLarge));
        }
        self.spend(1 + message.len() / UNIT_BYTES)
    }
}

fn count_values(json: &[u8]) -> usize {
    let (mut count, mut in_string, mut escaped) = (0, false, false);
    for byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

/// A broken answer fails its call at once, if it shows which call that is.
pub(crate) fn read_message(text: &str) -> Option<ServerJsonRpcMessage> {
    #[derive(Deserialize)]
    struct Envelope {
        #[serde(rename = "jsonrpc")]
        _version: IgnoredAny,
        id: RequestId,
        method: Option<IgnoredAny>,
    }
    serde_json::from_str(text).ok().or_else(|| {
        let Envelope { id, method, .. } = serde_json::from_str(text).ok()?;
        let error = ErrorData::parse_error("its answer was malformed", None);
        method.is_none().then(|| ServerJsonRpcMessage::error(error, Some(id)))
    })
}

/// Keeps notifications from the library, which would start a task for each.
pub(crate) struct Watched<T>(pub T, pub Arc<Watch>);

impl<T: Transport<RoleClient>> Transport<RoleClient> for Watched<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        if matches!(message, JsonRpcMessage::Request(_)) {
            self.1.spent.lock().take();
        }
        self.0.send(message)
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        let Self(transport, watch) = self;
        while let Some(message) = watch.over.run_until_cancelled(transport.receive()).await? {
            match &message {
                JsonRpcMessage::Notification(it) => match it.notification {
                    ServerNotification::SubscriptionsAcknowledgedNotification(_) => {
                        watch.spend(ERRAND_COST).ok()?;
                        return Some(message);
                    }
                    ServerNotification::ToolListChangedNotification(_) => watch.list_changed(),
                    _ => {}
                },
                JsonRpcMessage::Request(_) => {
                    return watch.spend(ERRAND_COST).ok().map(|()| message);
                }
                _ => return Some(message),
            }
        }
        watch.over.cancel();
        None
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        self.0.close().await
    }
}
