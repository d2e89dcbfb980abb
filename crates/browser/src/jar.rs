//! An encrypted copy of the browser's cookies.
//!
//! The browser writes its own store only twice a minute, and leaves session cookies out. This
//! copy is the newer, so it replaces that store whole: merging would bring back a login that has
//! since been logged out of.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio::time::timeout;

use crate::Error;
use crate::cdp::Cdp;

const ANSWER_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Jar {
    file: PathBuf,
    key: LessSafeKey,
    saved: Arc<Mutex<Option<Vec<Value>>>>,
}

impl Jar {
    pub fn new(profile: &Path, key: &[u8; 32]) -> Result<Self, Error> {
        let key = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).map_err(Error::start)?);
        Ok(Self { file: profile.join("anybot.cookies"), key, saved: Arc::default() })
    }

    /// Without a copy that can be read, the browser keeps what it has.
    pub async fn restore(&self, cdp: &Cdp) -> Result<(), Error> {
        let Some(cookies) = self.read() else { return Ok(()) };
        cdp.call(None, "Storage.clearCookies", json!({})).await?;
        let set =
            |cookies: &[Value]| cdp.call(None, "Storage.setCookies", json!({ "cookies": cookies }));
        // One that the browser no longer accepts fails them all.
        if set(&cookies).await.is_err() {
            join_all(cookies.chunks(1).map(set)).await;
        }
        Ok(())
    }

    /// `is_sound` is asked once the cookies have been read.
    pub async fn save(&self, cdp: &Cdp, is_sound: impl FnOnce() -> bool) {
        let mut saved = self.saved.clone().lock_owned().await;
        let asking = cdp.call(None, "Storage.getCookies", json!({}));
        let Ok(Ok(mut answer)) = timeout(ANSWER_TIME, asking).await else { return };
        let Value::Array(cookies) = answer["cookies"].take() else { return };
        let cookies: Vec<Value> = cookies.into_iter().filter_map(settable).collect();
        if saved.as_ref() == Some(&cookies) || !is_sound() {
            return;
        }
        let (file, sealed) = (self.file.clone(), self.seal(&cookies));
        let writing = tokio::task::spawn_blocking(move || {
            match sealed.and_then(|sealed| write(&file, &sealed)) {
                Ok(()) => *saved = Some(cookies),
                Err(error) => {
                    tracing::warn!(%error, "cannot save the browser's cookies");
                    // An old copy must not replace the browser's own store.
                    let _ = fs::remove_file(file);
                    *saved = None;
                }
            }
        });
        let _ = writing.await;
    }

    fn read(&self) -> Option<Vec<Value>> {
        let mut sealed = fs::read(&self.file).ok()?;
        let (nonce, rest) = sealed.split_first_chunk_mut::<NONCE_LEN>()?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        serde_json::from_slice(self.key.open_in_place(nonce, Aad::empty(), rest).ok()?).ok()
    }

    fn seal(&self, cookies: &[Value]) -> io::Result<Vec<u8>> {
        let mut nonce = [0; NONCE_LEN];
        getrandom::fill(&mut nonce).map_err(|error| io::Error::other(error.to_string()))?;
        let mut bytes = serde_json::to_vec(cookies)?;
        self.key
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut bytes)
            .map_err(|error| io::Error::other(error.to_string()))?;
        Ok([&nonce[..], &bytes].concat())
    }
}

/// From the form in which the browser lists a cookie to that in which it takes one.
fn settable(mut cookie: Value) -> Option<Value> {
    let fields = cookie.as_object_mut()?;
    if fields.remove("partitionKeyOpaque") == Some(true.into()) {
        return None;
    }
    if fields.remove("session") == Some(true.into()) {
        fields.remove("expires");
    }
    fields.remove("size");
    Some(cookie)
}

fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = file.with_extension("draft");
    let mut written = File::create(&draft)?;
    written.write_all(bytes)?;
    written.sync_data()?;
    fs::rename(draft, file)
}
