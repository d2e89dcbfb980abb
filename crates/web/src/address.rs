//! Reads an address as people and models type it.

use url::{Host, Url};

const LONGEST: usize = 8_000;
const EXAMPLE: &str = "Write it like https://example.com/page.";

/// A missing scheme is `http` for a number, `localhost` or a port, and otherwise `https`. The error
/// is for a model.
pub fn address(typed: &str) -> Result<Url, String> {
    let typed = typed.trim().trim_start_matches('<').trim_end_matches('>');
    let url = match has_scheme(typed) {
        true => Url::parse(typed).ok(),
        false => with_scheme(typed.strip_prefix("//").unwrap_or(typed)),
    };
    let url = url.ok_or_else(|| format!("That is not a web address. {EXAMPLE}"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("An address with a user name or password in it is refused.".into());
    }
    usable(url)
}

/// Where a redirect leads.
pub(crate) fn follow(from: &Url, location: &str) -> Result<Url, String> {
    let mut url = from.join(location).map_err(|_| "That is not a web address.".to_owned())?;
    let _ = (url.set_username(""), url.set_password(None));
    usable(url)
}

pub(crate) fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

fn usable(url: Url) -> Result<Url, String> {
    if !is_web(&url) {
        return Err("Only http and https addresses can be opened.".into());
    }
    match url.as_str().len() <= LONGEST {
        true => Ok(url),
        false => Err(format!("The address is longer than {LONGEST} characters.")),
    }
}

/// In `localhost:3000`, what follows the colon is a port.
fn has_scheme(typed: &str) -> bool {
    let Some((scheme, rest)) = typed.split_once(':') else { return false };
    let port = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let is_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    !is_port && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte))
}

fn with_scheme(typed: &str) -> Option<Url> {
    if typed.starts_with(['/', '\\', '.', '~']) {
        return None;
    }
    let secure = Url::parse(&format!("https://{typed}")).ok()?;
    let is_public_name = matches!(secure.host()?, Host::Domain(name) if name != "localhost");
    match is_public_name && secure.port().is_none() {
        true => Some(secure),
        false => Url::parse(&format!("http://{typed}")).ok(),
    }
}
