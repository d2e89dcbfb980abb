//! The person watches the bot's browser, and takes it over.

mod cast;
mod censor;
mod input;
pub(crate) mod keys;
mod pickers;
mod typed;

use std::sync::Arc;

use anybot_protocol::LivePage;
use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::cdp::Cdp;
use crate::page::Tabs;
use crate::{Error, Launch, Patience};
use cast::Cast;
use typed::Typed;

#[derive(Debug, Clone)]
pub enum Sight {
    /// A JPEG.
    Picture(Bytes),
    Page(LivePage),
}

pub(crate) struct Live {
    pub tabs: Tabs,
    pub typed: Arc<Mutex<Typed>>,
    cdp: Cdp,
    cast: Cast,
    taken_over: watch::Sender<bool>,
    /// Locked for the whole of each input, which keeps them in order.
    hands: tokio::sync::Mutex<input::Hands>,
}

impl Live {
    pub async fn start(
        cdp: &Cdp,
        patience: Patience,
        launch: &Launch,
        tasks: &mut JoinSet<()>,
    ) -> Result<Arc<Self>, Error> {
        let taken_over = watch::Sender::new(false);
        tasks.spawn(pickers::keep_visible(cdp, taken_over.subscribe()));
        let tabs = Tabs::attach(cdp.clone(), patience, launch.time_limit).await?;
        let typed = Typed::of(&launch.profile);
        let secrets = typed.clone();
        tabs.blank_out(move |text| secrets.lock().blank_out(text));
        let (cdp, cast, hands) = (cdp.clone(), Cast::default(), Default::default());
        let live = Arc::new(Self { tabs, typed, cdp, cast, taken_over, hands });
        let casting = live.clone();
        tasks.spawn(async move { casting.cast.run(&casting.cdp, &casting.tabs).await });
        Ok(live)
    }

    pub fn sights(&self) -> impl Stream<Item = Sight> + use<> {
        let pictures = changes(self.cast.watch()).filter_map(async |it| it.map(Sight::Picture));
        stream::select(changes(self.tabs.watch()).map(Sight::Page), pictures)
    }

    pub fn take_over(&self) {
        self.taken_over.send_replace(true);
    }

    pub async fn hand_back(&self) {
        if self.taken_over.send_replace(false) {
            self.let_go().await;
        }
    }
}

/// The present value, then each latest one. A slow reader skips those between.
fn changes<T: Clone>(mut values: watch::Receiver<T>) -> impl Stream<Item = T> {
    values.mark_changed();
    stream::unfold(values, async |mut values| {
        values.changed().await.ok()?;
        let value = values.borrow_and_update().clone();
        Some((value, values))
    })
}
