//! Serves the installed `miniwob` package, and collects the rewards.

use std::env::var_os;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;
use parking_lot::Mutex;
use tokio::net::TcpListener;

/// Starts a seeded episode with no time pressure. The scoreboard is no part of the task.
const REFEREE: &str = "<style>#reward-display, #click-canvas { display: none !important }</style>
<script>
core.EPISODE_MAX_TIME = 600000;
const endEpisode = core.endEpisode;
core.endEpisode = (reward, ...rest) => {
  fetch('/reward?' + reward);
  endEpisode(reward, ...rest);
};
addEventListener('load', () => setTimeout(() => {
  Math.seedrandom(location.search);
  core.startEpisodeReal();
}));
</script>";

pub struct Server {
    pub address: String,
    pub rewards: Arc<Mutex<Vec<f64>>>,
}

fn pages() -> PathBuf {
    let home_cache = || PathBuf::from(var_os("HOME").unwrap()).join(".cache");
    let cache = var_os("XDG_CACHE_HOME").map_or_else(home_cache, PathBuf::from);
    let pages = cache.join("anybot-dev/miniwob/miniwob/html");
    assert!(pages.is_dir(), "{} is missing; scripts/test installs it", pages.display());
    pages
}

impl Server {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let server = Self { address, rewards: Arc::default() };
        let (pages, rewards) = (pages(), server.rewards.clone());
        let answer = move |uri: Uri| async move {
            if uri.path() == "/reward" {
                rewards.lock().push(uri.query().unwrap().parse().unwrap());
                return StatusCode::NO_CONTENT.into_response();
            }
            let Ok(mut file) = std::fs::read(pages.join(&uri.path()[1..])) else {
                return StatusCode::NOT_FOUND.into_response();
            };
            let kind = match uri.path().rsplit('.').next() {
                Some("html") => {
                    file.extend(REFEREE.bytes());
                    "text/html; charset=utf-8"
                }
                Some("css") => "text/css",
                Some("js") => "text/javascript; charset=utf-8",
                _ => "image/png",
            };
            ([(CONTENT_TYPE, kind)], file).into_response()
        };
        tokio::spawn(async { axum::serve(listener, Router::new().fallback(answer)).await });
        server
    }
}
