//! Whether a delivery comes from someone who holds the secret.

use anybot_protocol::{Secret, WebhookSource};
use ring::hmac;

use crate::Headers;

const TAG_BYTES: usize = 32;
/// PagerDuty sends one signature for each secret while it rotates them.
const MOST_SIGNATURES: usize = 8;

/// All that can be told before the body is read.
pub fn could_be_genuine(source: WebhookSource, secret: &Secret, headers: &Headers) -> bool {
    match source {
        WebhookSource::Bearer => is_genuine(source, secret, headers, &[]),
        _ => !signatures(source, headers).is_empty(),
    }
}

/// Every comparison takes constant time.
pub fn is_genuine(source: WebhookSource, secret: &Secret, headers: &Headers, body: &[u8]) -> bool {
    let secret = secret.reveal().as_bytes();
    let key = hmac::Key::new(hmac::HMAC_SHA256, secret);
    let is_tag_of = |message: &[u8], tag: &[u8]| hmac::verify(&key, message, tag).is_ok();
    match source {
        // Comparing their tags hides the secret's length too.
        WebhookSource::Bearer => token(headers)
            .is_some_and(|token| is_tag_of(token.as_bytes(), hmac::sign(&key, secret).as_ref())),
        _ => signatures(source, headers).iter().any(|tag| is_tag_of(body, tag)),
    }
}

fn token(headers: &Headers) -> Option<&str> {
    let (scheme, token) = headers.get("authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn signatures(source: WebhookSource, headers: &Headers) -> Vec<[u8; TAG_BYTES]> {
    let (header, prefix) = match source {
        WebhookSource::Github => ("x-hub-signature-256", "sha256="),
        WebhookSource::Sentry => ("sentry-hook-signature", ""),
        WebhookSource::Pagerduty => ("x-pagerduty-signature", "v1="),
        WebhookSource::Bearer => return Vec::new(),
    };
    let listed = headers.get(header).unwrap_or_default().split(',').take(MOST_SIGNATURES);
    listed.filter_map(|signature| from_hex(signature.trim().strip_prefix(prefix)?)).collect()
}

fn from_hex(text: &str) -> Option<[u8; TAG_BYTES]> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let byte = |pair: &[u8]| u8::try_from(digit(pair.first()?)? * 16 + digit(pair.get(1)?)?).ok();
    text.as_bytes().chunks(2).map(byte).collect::<Option<Vec<_>>>()?.try_into().ok()
}
