//! Who may speak to the engine. Tokens travel in headers, never in cookies, which other ports see.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anybot_client::Address;
use anybot_platform::random_name;
use axum::http::{HeaderMap, header};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

const CODE_LASTS: Duration = Duration::from_secs(600);
const MOST_CODES: usize = 64;

/// Secrets are held as hashes, which compare in constant time.
pub struct Access {
    port: u16,
    owner_token: blake3::Hash,
    codes: Mutex<VecDeque<(blake3::Hash, Instant)>>,
    views_signed_out: Mutex<CancellationToken>,
}

impl Access {
    pub fn new(address: &Address) -> Self {
        let owner_token = blake3::hash(address.token.reveal().as_bytes());
        Self {
            port: address.port,
            owner_token,
            codes: Mutex::default(),
            views_signed_out: Mutex::default(),
        }
    }

    /// The request's host, if it is ours and no other site's page sent the request.
    pub fn own_host<'a>(&self, headers: &'a HeaderMap) -> Option<&'a str> {
        let host = headers.get(header::HOST)?.to_str().ok()?;
        let is_ours =
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port));
        let same_origin = headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| *origin == format!("http://{host}"));
        (is_ours && same_origin).then_some(host)
    }

    pub fn is_owner(&self, token: &str) -> bool {
        blake3::hash(token.as_bytes()) == self.owner_token
    }

    pub fn new_code(&self, now: Instant) -> std::io::Result<String> {
        let code = random_name()?;
        let mut codes = self.codes.lock();
        codes.truncate(MOST_CODES - 1);
        codes.push_front((blake3::hash(code.as_bytes()), now + CODE_LASTS));
        Ok(code)
    }

    pub fn use_code(&self, code: &str, now: Instant) -> bool {
        let (mut codes, hash) = (self.codes.lock(), blake3::hash(code.as_bytes()));
        let found = codes
            .iter()
            .position(|(known, _)| *known == hash)
            .and_then(|index| codes.remove(index));
        found.is_some_and(|(_, expires)| now < expires)
    }

    /// Cancelled when the views that are signed in now are signed out.
    pub fn view_lifetime(&self) -> CancellationToken {
        self.views_signed_out.lock().clone()
    }

    pub fn sign_out_views(&self) {
        self.codes.lock().clear();
        std::mem::take(&mut *self.views_signed_out.lock()).cancel();
    }
}

/// A browser cannot set a WebSocket's headers, so it sends its token as a subprotocol.
pub fn token(headers: &HeaderMap) -> Option<&str> {
    let text = |name| headers.get(name)?.to_str().ok();
    text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer ")).or_else(|| {
        text(header::SEC_WEBSOCKET_PROTOCOL)?
            .split(',')
            .find_map(|protocol| protocol.trim().strip_prefix("bearer."))
    })
}

#[cfg(test)]
mod tests {
    use anybot_protocol::Secret;

    use super::*;

    #[test]
    fn a_code_works_once_and_only_for_ten_minutes() {
        let access = Access::new(&Address { pid: 1, port: 1, token: Secret::new("t") });
        let now = Instant::now();
        let (prompt, late) = (access.new_code(now).unwrap(), access.new_code(now).unwrap());
        assert!(!access.use_code("guess", now));
        assert!(access.use_code(&prompt, now + Duration::from_secs(599)));
        assert!(!access.use_code(&prompt, now));
        assert!(!access.use_code(&late, now + Duration::from_secs(600)));
    }
}
