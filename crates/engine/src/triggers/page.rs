//! A page watch's look. It happens outside any turn, so nobody is asked.

use std::collections::HashMap;
use std::sync::Arc;

use anybot_network::Connector;
use anybot_permissions::connect::Sites;
use anybot_protocol::{Problem, RoutineId};
use anybot_store::RoutineRecord;
use anybot_web::{Error, View};
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use url::Url;

use super::watch::Seen;
use crate::services::now_ms;
use crate::web::{Terms, unasked};
use crate::worker::Worker;
use crate::{Engine, Result};

/// Many watches come due in the same minute, and each may hold megabytes.
const LOOKS_AT_ONCE: usize = 4;
/// For this long after a good look, a site that is down is not worth telling the person about.
const GRACE_MS: i64 = 3_600_000;

pub(super) struct Pages {
    places: Semaphore,
    pub last_read_ms: Mutex<HashMap<RoutineId, i64>>,
}

impl Default for Pages {
    fn default() -> Self {
        Self { places: Semaphore::new(LOOKS_AT_ONCE), last_read_ms: Mutex::default() }
    }
}

impl Engine {
    /// `None` for a failure that may well pass by itself.
    pub(super) async fn look_at_page(
        &self,
        worker: Arc<Worker>,
        record: &RoutineRecord,
        url: &str,
        selector: Option<&str>,
    ) -> Result<Option<Seen>> {
        let failed = |detail| Problem::PageWatchFailed { detail };
        let (pages, url) = (&self.triggers.pages, anybot_web::address(url).map_err(failed)?);
        let _place = pages.places.acquire().await;
        let connector = connector(worker, record.clone(), &url);
        let view = selector.map_or(View::Main, |selector| View::Selected(selector.into()));
        let fetched =
            anybot_web::fetch(&connector, &self.services.site.helper_program(), &url, view).await;
        let (detail, may_pass) = match fetched {
            Ok(page) if page.status.is_success() => {
                pages.last_read_ms.lock().insert(record.id, now_ms());
                return Ok(Some(Seen::of_page(page, selector.is_some())));
            }
            Ok(page) => {
                let may_pass = page.status.is_server_error() || page.status == 429;
                (format!("The server answered {}.", page.status), may_pass)
            }
            Err(error) => {
                (error.to_string(), matches!(error, Error::Unreachable(_) | Error::TooSlow))
            }
        };
        let last_read = pages.last_read_ms.lock().get(&record.id).copied();
        let is_recent = last_read.is_some_and(|ms| (0..GRACE_MS).contains(&(now_ms() - ms)));
        if may_pass && is_recent { Ok(None) } else { Err(failed(detail)) }
    }
}

/// The watched site passed the question about new sites when the watch was saved, and a look sends
/// nothing but its address. A redirect could still carry that address's secrets further.
fn connector(worker: Arc<Worker>, record: RoutineRecord, url: &Url) -> Connector {
    let (services, own_servers) = (worker.services.clone(), worker.ways.for_visits().own_servers);
    let watched = url.origin().ascii_serialization();
    let terms = move || {
        let bot = worker.services.store.read(|tables| tables.bot(worker.id))?;
        let sites = record.private.then(|| {
            let request = record.request.as_ref().unwrap_or(&record.settings.prompt);
            let mut sites = Sites::default();
            sites.set_instructions(&format!("{watched}\n{}\n{request}", bot.settings.instructions));
            sites
        });
        Ok(Terms { situation: worker.situation_apart(&record.ceiling)?, sites })
    };
    Connector { own_servers, ..unasked(&services, terms) }
}
