//! Finds the sites that a text names. A miss costs one question; a false find opens a site.

use std::net::Ipv4Addr;

use crate::address::Host;

/// Endings that make a bare word a site. Many more are real, but `notes.md`, `setup.py` and
/// `user.name` are rarely meant as sites, and anybody could register them.
const PLAIN_ENDINGS: [&str; 19] = [
    "com", "org", "net", "edu", "gov", "io", "tw", "hk", "cn", "jp", "kr", "sg", "uk", "de", "fr",
    "nl", "eu", "au", "nz",
];

pub fn hosts_in(text: &str) -> impl Iterator<Item = Host> {
    // Chinese and Japanese put no space around an address.
    let ends_word = |letter: char| {
        letter.is_whitespace() || letter >= '\u{2000}' || "\"'`<>(){},;|*".contains(letter)
    };
    text.split(ends_word).filter_map(|word| match word.split_once("://") {
        Some((_, rest)) => host_of(authority(rest).rsplit('@').next()?),
        None => bare_host(word),
    })
}

/// The host, and each domain above it that has the same owner. That stops below a suffix under
/// which strangers get names, such as `co.uk` or `github.io`.
pub fn with_parents(host: &Host) -> Vec<Host> {
    let mut hosts = vec![host.clone()];
    let Host::Name(name) = host else { return hosts };
    let Some(owned) = psl::domain(name.as_bytes()).filter(|owned| owned.suffix().is_known()) else {
        return hosts;
    };
    let parents = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
    let parents = parents.take_while(|parent| parent.len() >= owned.as_bytes().len());
    hosts.extend(parents.map(|parent| Host::Name(parent.to_owned())));
    hosts
}

/// Whether it ends as names on the internet do, and not in `.local` or `.lan`, say.
pub fn is_public_name(host: &Host) -> bool {
    matches!(host, Host::Name(name)
        if psl::domain(name.as_bytes()).is_some_and(|owned| owned.suffix().is_known())
            && !name.ends_with(".arpa"))
}

fn bare_host(word: &str) -> Option<Host> {
    let written = authority(word.trim_start_matches('['));
    let written = written.split(']').next()?.trim_end_matches(['.', ':', '!']);
    let name = written.split(':').next()?;
    if let Ok(address) = name.parse::<Ipv4Addr>() {
        return Some(Host::Ip(address.into()));
    }
    let Host::Name(name) = Host::parse(name).filter(|_| !written.contains('@'))? else {
        return None;
    };
    let (_, ending) = name.rsplit_once('.')?;
    let is_site = PLAIN_ENDINGS.contains(&ending)
        || name.strip_prefix("www.").is_some_and(|rest| rest.contains('.'));
    is_site.then_some(Host::Name(name))
}

fn authority(text: &str) -> &str {
    text.split(['/', '\\', '?', '#']).next().unwrap_or(text)
}

fn host_of(authority: &str) -> Option<Host> {
    let host = match authority.strip_prefix('[') {
        Some(rest) => rest.split(']').next()?,
        None => authority.split([':', ']']).next()?.trim_end_matches(['.', '!']),
    };
    Host::parse(host)
}
