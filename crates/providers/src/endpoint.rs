//! Turns a provider's settings, as people type them, into an address to call.

use std::time::Duration;

use anybot_protocol::{Problem, ProviderSettings, Secret};
use url::{Host, Url};

use crate::Endpoint;
use crate::vendor::{Format, Vendor};

const STALL_SECONDS: u32 = 300;
const LONG_STALL_SECONDS: u32 = 900;
const MAX_STALL_SECONDS: u32 = 86_400;
const OLLAMA_PORT: u16 = 11434;

/// Paths of single operations, which come along when an address is copied from an example.
const OPERATIONS: [&str; 7] = [
    "/chat/completions",
    "/responses",
    "/messages",
    "/models",
    "/api/chat",
    "/api/generate",
    "/api/tags",
];

impl Endpoint {
    pub fn new(settings: &ProviderSettings, key: Option<Secret>) -> Result<Self, Problem> {
        let vendor = Vendor::of(settings.kind);
        let typed = settings.base_url.as_deref().map(str::trim).filter(|typed| !typed.is_empty());
        let Some(address) = typed.or(vendor.origin) else {
            return Err(Problem::Required { field: "base_url".into() });
        };
        let url = parse(address, &vendor)
            .ok_or_else(|| Problem::BadAddress { address: without_secrets(address) })?;
        let stall_seconds = match settings.stall_seconds {
            Some(seconds @ 1..=MAX_STALL_SECONDS) => seconds,
            Some(_) => {
                let field = "stall_seconds".into();
                return Err(Problem::OutOfRange { field, min: 1, max: MAX_STALL_SECONDS.into() });
            }
            None if vendor.long_silences || is_local(&url) => LONG_STALL_SECONDS,
            None => STALL_SECONDS,
        };
        let key = key.as_ref().map(|key| key.reveal().trim()).filter(|key| !key.is_empty());
        if key.is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(Problem::BadKey);
        }
        Ok(Self {
            kind: settings.kind,
            base_url: url.origin().ascii_serialization() + base_path(url.path(), &vendor),
            key: key.map(Secret::new),
            stall_limit: Duration::from_secs(stall_seconds.into()),
        })
    }

    /// The scheme, host and port: the only place that the key is sent to.
    pub fn origin(&self) -> String {
        self.base_url.split('/').take(3).collect::<Vec<_>>().join("/")
    }

    pub(crate) fn vendor(&self) -> Vendor {
        Vendor::of(self.kind)
    }

    /// Who can read the signed reasoning of a reply from `model` here.
    pub(crate) fn tag(&self, model: &str) -> String {
        let key = self.key.as_ref().map_or("", Secret::reveal);
        let key = blake3::Hash::from(blake3::derive_key("anybot reply tag", key.as_bytes()));
        format!("{:?} {} {model} {}", self.vendor().format, self.base_url, &key.to_hex()[..16])
    }
}

fn parse(address: &str, vendor: &Vendor) -> Option<Url> {
    if address.contains(char::is_whitespace) {
        return None;
    }
    let url =
        if address.contains("://") { Url::parse(address).ok()? } else { guess(address, vendor)? };
    let usable = matches!(url.scheme(), "http" | "https")
        && url.username().is_empty()
        && url.password().is_none()
        && url.query().is_none()
        && url.fragment().is_none();
    usable.then_some(url)
}

/// Reads an address that has no scheme. A key crosses the internet in the clear only if the
/// person wrote `http://`.
fn guess(address: &str, vendor: &Vendor) -> Option<Url> {
    let authority = address.split('/').next()?;
    // `/v1` and `http:/host` are slips that a URL parser would take for hosts.
    if authority.is_empty() || authority.ends_with(':') || address.contains("//") {
        return None;
    }
    let secure = Url::parse(&format!("https://{address}")).ok()?;
    if !is_local(&secure) || authority.ends_with(":443") {
        return Some(secure);
    }
    let mut plain = Url::parse(&format!("http://{address}")).ok()?;
    if vendor.format == Format::Ollama && secure.port().is_none() {
        plain.set_port(Some(OLLAMA_PORT)).ok()?;
    }
    Some(plain)
}

fn base_path<'a>(path: &'a str, vendor: &Vendor) -> &'a str {
    let path = path.trim_end_matches('/');
    if path.is_empty() {
        return vendor.path;
    }
    let path = OPERATIONS.iter().find_map(|tail| path.strip_suffix(tail)).unwrap_or(path);
    match vendor.format {
        Format::Ollama => path.strip_suffix("/v1").or(path.strip_suffix("/api")).unwrap_or(path),
        Format::Gemini => path.split_once("/models/").map_or(path, |(base, _)| base),
        _ => path,
    }
}

/// The address for an error message, without a password or a query, which often holds a key.
fn without_secrets(address: &str) -> String {
    let (scheme, rest) = address.split_at(address.find("://").map_or(0, |at| at + 3));
    let (user, rest) = rest.rsplit_once('@').map_or(("", rest), |(_, rest)| ("…@", rest));
    let (place, query) = rest.split_once('?').map_or((rest, ""), |(place, _)| (place, "?…"));
    format!("{scheme}{user}{place}{query}").chars().take(200).collect()
}

pub(crate) fn is_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => false,
    }
}

/// On this machine or on a private network.
fn is_local(url: &Url) -> bool {
    is_this_machine(url)
        || match url.host() {
            Some(Host::Domain(name)) => {
                !name.contains('.')
                    || [".local", ".lan", ".internal"].iter().any(|end| name.ends_with(end))
            }
            // Private overlay networks use 100.64.0.0/10.
            Some(Host::Ipv4(ip)) => ip.is_private() || matches!(ip.octets(), [100, 64..=127, ..]),
            Some(Host::Ipv6(ip)) => ip.is_unique_local(),
            None => false,
        }
}
