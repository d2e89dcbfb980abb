//! Hosts and addresses: one spelling for each, and what kind of place an address is.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

const LONGEST_NAME: usize = 253;

/// Some VPNs answer every lookup with a stand-in from this range, and resolve the name themselves.
/// As an entry of `network-allow`, it says that the person uses one.
pub const STAND_INS: &str = "198.18.0.0/15";

/// A host in its one spelling, so that what is checked is what is connected to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Host {
    /// Lower-case ASCII, with no final dot.
    Name(String),
    Ip(IpAddr),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Destination {
    pub host: Host,
    pub port: u16,
}

/// One of this machine's own addresses, with the length of its network's prefix.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interface {
    pub address: IpAddr,
    pub prefix: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Public,
    ThisMachine,
    Private,
    /// Link-local, or a cloud's metadata service, which hands out credentials.
    LinkLocal,
    /// Unspecified, multicast, reserved, or a disguise for an address that is not public.
    Unusable,
}

impl Host {
    /// Reads a host as a browser would. An IPv6 address may come with or without brackets.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(address) = text.parse::<Ipv6Addr>() {
            return Some(Self::Ip(address.to_canonical()));
        }
        match url::Host::parse(text).ok()? {
            url::Host::Ipv4(address) => Some(Self::Ip(address.into())),
            url::Host::Ipv6(address) => Some(Self::Ip(address.to_canonical())),
            url::Host::Domain(name) => {
                let name = name.strip_suffix('.').unwrap_or(&name);
                let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
                let sound = name.len() <= LONGEST_NAME
                    && name.split('.').all(|label| !label.is_empty() && label.bytes().all(plain));
                sound.then(|| Self::Name(name.to_owned()))
            }
        }
    }

    pub fn localhost() -> Self {
        Self::Name("localhost".to_owned())
    }

    /// People use these three spellings for one place.
    pub fn is_localhost(&self) -> bool {
        match self {
            Self::Name(name) => name == "localhost",
            Self::Ip(address) => *address == Ipv4Addr::LOCALHOST || *address == Ipv6Addr::LOCALHOST,
        }
    }

    /// Its addresses, where they are known without a lookup.
    pub fn fixed_addresses(&self) -> Option<Vec<IpAddr>> {
        match self {
            Self::Ip(address) => Some(vec![*address]),
            Self::Name(_) => self
                .is_within(&Self::localhost())
                .then(|| vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]),
        }
    }

    /// Whether it is `other`, or a subdomain of it.
    pub fn is_within(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(name), Self::Name(other)) => name
                .strip_suffix(other.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
            _ => self == other,
        }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => out.write_str(name),
            Self::Ip(IpAddr::V4(address)) => write!(out, "{address}"),
            Self::Ip(IpAddr::V6(address)) => write!(out, "[{address}]"),
        }
    }
}

impl Destination {
    /// Reads `host:port` or `[v6]:port`.
    pub fn parse(text: &str) -> Option<Self> {
        let (host, port) = text.rsplit_once(':')?;
        let ambiguous = host.contains(':') && !host.starts_with('[');
        if ambiguous || !port.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(Self { host: Host::parse(host)?, port: port.parse().ok().filter(|port| *port != 0)? })
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.host, self.port)
    }
}

/// An entry of `network-allow` as it is stored, from `host:port` or a pasted `http://host:port/`.
/// One with a path is refused, because the whole port would open and not just that path.
pub fn tidy_address(typed: &str) -> Option<String> {
    let typed = typed.trim().to_ascii_lowercase();
    if typed == STAND_INS {
        return Some(typed);
    }
    let destination = match typed.split_once("://") {
        None => Destination::parse(typed.strip_suffix('/').unwrap_or(&typed))?,
        Some((scheme, rest)) => {
            let usual_port = match scheme {
                "http" => 80,
                "https" => 443,
                _ => return None,
            };
            let rest = rest.strip_suffix('/').unwrap_or(rest);
            Destination::parse(rest)
                .or_else(|| Destination::parse(&format!("{rest}:{usual_port}")))?
        }
    };
    match destination.host {
        Host::Ip(address) if classify(address, &[]) == Class::Unusable => None,
        _ => Some(destination.to_string()),
    }
}

pub fn classify(address: IpAddr, interfaces: &[Interface]) -> Class {
    let address = address.to_canonical();
    let class = match address {
        IpAddr::V4(address) => classify_v4(address),
        IpAddr::V6(address) => classify_v6(address),
    };
    match class {
        Class::Public | Class::Private if interfaces.iter().any(|own| own.address == address) => {
            Class::ThisMachine
        }
        // With IPv6, a home's router and printer have addresses that look public.
        Class::Public if interfaces.iter().any(|own| own.is_beside(address)) => Class::Private,
        class => class,
    }
}

pub fn is_stand_in(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if matches!(address.octets(), [198, 18..=19, ..]))
}

impl Interface {
    /// Some VPNs claim a huge prefix. That is no local network, so it does not count.
    fn is_beside(&self, other: IpAddr) -> bool {
        let prefix = u32::from(self.prefix);
        match (self.address, other) {
            (IpAddr::V4(own), IpAddr::V4(other)) => {
                prefix >= 16 && (own.to_bits() ^ other.to_bits()).leading_zeros() >= prefix
            }
            // DHCPv6 gives an address the prefix 128, though its link is a /64.
            (IpAddr::V6(own), IpAddr::V6(other)) => {
                (own.to_bits() ^ other.to_bits()).leading_zeros() >= prefix.clamp(48, 64)
            }
            _ => false,
        }
    }
}

fn classify_v4(address: Ipv4Addr) -> Class {
    match address.octets() {
        [127, ..] => Class::ThisMachine,
        // After link-local come the metadata services of Alibaba, Azure and Oracle.
        [169, 254, ..] | [100, 100, 100, 200] | [168, 63, 129, 16] | [192, 0, 0, 192] => {
            Class::LinkLocal
        }
        [10, ..] | [172, 16..=31, ..] | [192, 168, ..] | [100, 64..=127, ..] => Class::Private,
        // Set aside for benchmarks, but VPNs and container tools use it.
        _ if is_stand_in(address.into()) => Class::Private,
        [0 | 224..=255, ..]
        | [192, 0, 0 | 2, _]
        | [192, 88, 99, _]
        | [198, 51, 100, _]
        | [203, 0, 113, _] => Class::Unusable,
        _ => Class::Public,
    }
}

fn classify_v6(address: Ipv6Addr) -> Class {
    match address.segments() {
        [0, 0, 0, 0, 0, 0, 0, 1] => Class::ThisMachine,
        // After link-local come the metadata services of Amazon, Google and Oracle.
        [0xfe80..=0xfebf, ..] | [0xfd00, 0xec2, ..] | [0xfd20, 0xce, ..] | [0xfd00, 0xc1, ..] => {
            Class::LinkLocal
        }
        [0xfc00..=0xfdff | 0xfec0..=0xfeff, ..] => Class::Private,
        // NAT64 and 6to4 lead to the IPv4 address inside.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            match classify_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low))) {
                Class::Public => Class::Public,
                _ => Class::Unusable,
            }
        }
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => Class::Unusable,
        [0x2000..=0x3fff, ..] => Class::Public,
        _ => Class::Unusable,
    }
}
