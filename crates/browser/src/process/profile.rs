//! The profile's folder: who may use it, and the preferences that the browser starts with.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::Error;

/// Long enough for the browser of an engine that was just killed to be ended.
const LEAVING_TIME: Duration = Duration::from_secs(3);
pub(super) const CRASHES: &str = "Crashes";
/// These folders would hold what was typed into forms, and tabs that came back from them would load
/// before the fence is up. No switch turns them off, but with a file in its place the browser does
/// without each.
const UNWRITTEN: [&str; 4] = ["Code Cache", "Session Storage", "Sessions", "Sessions_Encrypted"];
const TRACES: [&str; 5] =
    ["Favicons", "History", "Network Action Predictor", "Shortcuts", "Top Sites"];
const BLOCK: u8 = 2;
const SCHEMES: [&str; 5] = ["http://*", "https://*", "about:*", "blob:*", "data:*"];

/// The profile is ours until the file is closed.
pub(super) async fn claim(profile: &Path) -> Result<File, Error> {
    DirBuilder::new().recursive(true).mode(0o700).create(profile).map_err(Error::start)?;
    fs::set_permissions(profile, Permissions::from_mode(0o700)).map_err(Error::start)?;
    let lock = File::create(profile.join("anybot.lock")).map_err(Error::start)?;
    let deadline = Instant::now() + LEAVING_TIME;
    // The browser's own lock names a process id and a host, and either may have been reused or
    // renamed since. Its socket answers only while it lives.
    while lock.try_lock().is_err() || UnixStream::connect(profile.join("SingletonSocket")).is_ok() {
        if Instant::now() > deadline {
            return Err(Error::InUse);
        }
        sleep(Duration::from_millis(50)).await;
    }
    clear_lock(profile);
    Ok(lock)
}

/// A browser that was killed leaves its lock, and a temporary folder for the socket.
pub(super) fn clear_lock(profile: &Path) {
    let socket = fs::read_link(profile.join("SingletonSocket")).ok();
    let temporary = socket.as_deref().and_then(Path::parent);
    for folder in temporary.into_iter().chain([profile]) {
        for name in ["SingletonLock", "SingletonSocket", "SingletonCookie"] {
            let _ = fs::remove_file(folder.join(name));
        }
    }
    let _ = temporary.map(fs::remove_dir);
}

/// What the browser cannot be kept from writing, and may quote a page or its address.
pub(super) fn clear_traces(profile: &Path) {
    let _ = fs::remove_dir_all(profile.join(CRASHES));
    for file in fs::read_dir(profile.join("Default")).into_iter().flatten().flatten() {
        // A database has companions, such as its journal.
        if TRACES.iter().any(|name| file.file_name().to_string_lossy().starts_with(name)) {
            let _ = fs::remove_file(file.path());
        }
    }
}

pub(super) fn prepare(profile: &Path, languages: Option<&str>) -> io::Result<()> {
    fs::create_dir_all(profile.join("Default"))?;
    clear_traces(profile);
    for name in UNWRITTEN {
        let folder = profile.join("Default").join(name);
        let _ = fs::remove_dir_all(&folder);
        File::create(folder)?;
    }
    // Likewise for this database, which lists whole addresses.
    fs::create_dir_all(profile.join("Default/Favicons"))?;
    let mut preferences = json!({
        "alternate_error_pages": { "enabled": false },
        "autofill": { "enabled": false, "profile_enabled": false, "credit_card_enabled": false },
        "credentials_enable_autosignin": false,
        "credentials_enable_service": false,
        "download": { "prompt_for_download": false },
        "enable_a_ping": false,
        "history": { "saving_disabled": true },
        "media_router": { "enable_media_router": false },
        "net": { "network_prediction_options": BLOCK },
        "payments": { "can_make_payment_enabled": false },
        // A PDF is downloaded, since a bot can read a file but not the viewer.
        "plugins": { "always_open_pdf_externally": true },
        // A link to another program would start it, or leave a question that nobody can see.
        "policy": { "url_blocklist": ["*"], "url_allowlist": SCHEMES },
        "printing": { "enabled": false },
        "profile": {
            "exit_type": "Normal",
            "password_manager_leak_detection": false,
            "default_content_setting_values": {
                "automatic_downloads": 1,
                "background_sync": BLOCK,
                "clipboard": BLOCK,
                "geolocation": BLOCK,
                "media_stream_camera": BLOCK,
                "media_stream_mic": BLOCK,
                "notifications": BLOCK,
            },
        },
        "safebrowsing": { "enabled": false },
        "search": { "suggest_enabled": false },
        "signin": { "allowed": false, "allowed_on_next_startup": false },
        "spellcheck": { "use_spelling_service": false },
        "translate": { "enabled": false },
        "webrtc": { "ip_handling_policy": "disable_non_proxied_udp" },
    });
    if let Some(languages) = languages {
        preferences["intl"] =
            json!({ "accept_languages": languages, "selected_languages": languages });
    }
    amend(&profile.join("Default/Preferences"), preferences)?;
    let state = json!({
        "background_mode": { "enabled": false },
        "dns_over_https": { "mode": "off" },
        "network_time": { "network_time_queries_enabled": false },
        "user_experience_metrics": { "reporting_enabled": false },
    });
    amend(&profile.join("Local State"), state)
}

fn amend(file: &Path, changes: Value) -> io::Result<()> {
    let kept = fs::read(file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut all = kept.unwrap_or_default();
    merge(&mut all, changes);
    let draft = file.with_extension("draft");
    fs::write(&draft, all.to_string())?;
    fs::rename(draft, file)
}

fn merge(into: &mut Value, changes: Value) {
    match (into, changes) {
        (Value::Object(into), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(into.entry(key).or_insert(Value::Null), change);
            }
        }
        (into, change) => *into = change,
    }
}
