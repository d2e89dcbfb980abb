//! A browser's life, from its start to the end of its last process.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::cdp::Cdp;
use crate::fence::Fence;
use crate::jar::Jar;
use crate::live::Live;
use crate::process::{Mode, Process};
use crate::transfers::Transfers;
use crate::{Error, Launch, Patience};

const START_TIME: Duration = Duration::from_secs(20);
const CLOSING_TIME: Duration = Duration::from_secs(4);
const HUNG_TIME: Duration = Duration::from_secs(40);
/// Pages also change cookies between a bot's steps.
const SAVE_EVERY: Duration = Duration::from_secs(3);
/// Once a window is closed, it is too late to ask for them.
const WINDOW_SAVE_EVERY: Duration = Duration::from_millis(400);

pub(crate) struct Running {
    pub cdp: Cdp,
    pub fence: Arc<Fence>,
    pub transfers: Transfers,
    /// A window is the person's, and is not driven.
    pub live: Option<Arc<Live>>,
    pub closing: CancellationToken,
    pub closed: CancellationToken,
    jar: Jar,
}

impl Running {
    pub async fn start(launch: Launch, mode: Mode) -> Result<Arc<Self>, Error> {
        let deadline = Instant::now() + START_TIME;
        let too_slow = || Error::start("it did not answer within 20 seconds.");
        let (mut tasks, patience) = (JoinSet::new(), Patience::default());
        let fence = Fence::new(launch.ways.clone(), mode, patience.clone(), &mut tasks).await?;
        let rules = fence.proxy_rules();
        let starting = timeout_at(deadline, Process::start(&launch, mode, &rules));
        let (process, cdp) = starting.await.map_err(|_| too_slow())??;
        let preparing = async {
            let jar = Jar::new(&launch.profile, &launch.cookie_key)?;
            jar.restore(&cdp).await?;
            let transfers = Transfers::start(&cdp, &launch.profile, mode, &mut tasks).await?;
            fence.raise(&cdp, &mut tasks).await?;
            let live = match mode {
                Mode::Headless => Some(Live::start(&cdp, patience, &launch, &mut tasks).await?),
                Mode::Window => None,
            };
            let (closing, closed) = Default::default();
            Ok(Self { cdp: cdp.clone(), fence, transfers, live, closing, closed, jar })
        };
        match timeout_at(deadline, preparing).await.unwrap_or_else(|_| Err(too_slow())) {
            Ok(running) => {
                let running = Arc::new(running);
                tokio::spawn(running.clone().attend(process, tasks));
                Ok(running)
            }
            Err(error) => {
                let last_words = process.end(Duration::ZERO).await;
                Err(match error {
                    Error::Gone => Error::start(format!("it quit at once. {last_words}").trim()),
                    Error::Advice(cause) => Error::Start(cause),
                    error => error,
                })
            }
        }
    }

    pub async fn save_cookies(&self) {
        // The browser forgets session cookies as its last tab closes.
        self.jar.save(&self.cdp, || self.fence.has_tabs()).await;
    }

    async fn attend(self: Arc<Self>, process: Process, mut tasks: JoinSet<()>) {
        let _closed = self.closed.drop_guard_ref();
        tokio::select! {
            () = self.closing.cancelled() => {}
            () = self.cdp.gone() => {}
            () = self.keep_saving() => {}
        }
        self.closing.cancel();
        self.save_cookies().await;
        self.cdp.send(None, "Browser.close", json!({}));
        process.end(CLOSING_TIME).await;
        self.cdp.hang_up();
        tasks.shutdown().await;
        self.transfers.end();
    }

    /// Ends if the browser hangs, or its last window is closed, which it survives on macOS.
    async fn keep_saving(&self) {
        if self.live.is_none() {
            while self.fence.has_tabs() {
                self.save_cookies().await;
                sleep(WINDOW_SAVE_EVERY).await;
            }
            return;
        }
        while timeout(HUNG_TIME, self.cdp.call(None, "Browser.getVersion", json!({}))).await.is_ok()
        {
            sleep(SAVE_EVERY).await;
            self.save_cookies().await;
        }
    }
}
