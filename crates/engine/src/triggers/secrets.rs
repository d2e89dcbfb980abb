//! Webhooks' secrets. They are kept like providers' keys, and read once, on the first delivery.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use anybot_platform::random_name;
use anybot_protocol::{Problem, RoutineId, Secret};
use parking_lot::Mutex;

use crate::providers::discard_key;
use crate::services::Services;
use crate::{Engine, Result, validate};

/// Wrong guesses are not counted, so a short secret could be found by trying.
const LENGTHS: RangeInclusive<usize> = 16..=1_000;

#[derive(Default)]
pub(super) struct Secrets {
    /// What came of reading each one.
    read: Mutex<HashMap<RoutineId, Result<Secret>>>,
    /// One call to the keychain at a time, however many deliveries come.
    keychain: tokio::sync::Mutex<()>,
}

impl Secrets {
    pub fn problem(&self, routine: RoutineId) -> Option<Problem> {
        self.read.lock().get(&routine)?.as_ref().err().cloned()
    }

    fn known(&self, routine: RoutineId) -> Option<Secret> {
        self.read.lock().get(&routine)?.as_ref().ok().cloned()
    }
}

impl Engine {
    /// With no secret, makes one and returns it.
    pub async fn set_webhook_secret(
        &self,
        routine: RoutineId,
        secret: Option<Secret>,
    ) -> Result<Option<Secret>> {
        let made = secret.is_none().then(random_name).transpose()?.map(Secret::new);
        let given = secret.as_ref().map(tidy).transpose()?;
        self.replace_secret(routine, given.or(made.clone())).await?;
        self.announce_routine(routine);
        Ok(made)
    }

    /// The new one is stored first and the old one removed last, so a crash never leaves neither.
    pub(super) async fn replace_secret(
        &self,
        routine: RoutineId,
        new: Option<Secret>,
    ) -> Result<()> {
        let store = &self.services.store;
        if new.is_none() && store.read(|tables| tables.webhook_key_handle(routine))?.is_none() {
            return Ok(());
        }
        let replace = move |services: &Services| {
            let handle = new.map(|secret| services.keys.save(&secret)).transpose()?;
            let swapped = services.store.write(|tables| {
                if handle.is_some() && !tables.routine_record(routine)?.settings.is_webhook() {
                    return Err(Problem::NotAWebhook);
                }
                tables.swap_webhook_key_handle(routine, handle.as_deref())
            });
            let old = swapped.inspect_err(|_| discard_key(services, handle.as_deref()))?;
            // Here, so that the old secret stops working even if the caller has gone.
            services.engine()?.triggers.secrets.read.lock().remove(&routine);
            services.store.sync()?;
            discard_key(services, old.as_deref());
            Ok(())
        };
        self.services.blocking(replace).await
    }

    pub(super) async fn secret(&self, routine: RoutineId) -> Result<Secret> {
        let (secrets, store) = (&self.triggers.secrets, &self.services.store);
        let current = || store.read(|tables| tables.webhook_key_handle(routine));
        let mut turn = None;
        loop {
            if let Some(secret) = secrets.known(routine) {
                return Ok(secret);
            }
            let handle = current()?.ok_or(Problem::NoWebhookSecret)?;
            if turn.is_none() {
                turn = Some(secrets.keychain.lock().await);
                continue;
            }
            let wanted = handle.clone();
            let loaded = self.services.blocking(move |services| services.keys.load(&wanted)).await;
            let before = secrets.problem(routine);
            {
                let mut read = secrets.read.lock();
                if current()? != Some(handle) {
                    continue;
                }
                read.insert(routine, loaded.clone());
            }
            if secrets.problem(routine) != before {
                self.announce_routine(routine);
            }
            return loaded;
        }
    }
}

fn tidy(secret: &Secret) -> Result<Secret> {
    let secret = validate::trim(secret.reveal());
    let is_plain = secret.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    if is_plain && LENGTHS.contains(&secret.len()) {
        return Ok(Secret::new(secret));
    }
    Err(Problem::BadWebhookSecret { min: *LENGTHS.start() as u64, max: *LENGTHS.end() as u64 })
}
