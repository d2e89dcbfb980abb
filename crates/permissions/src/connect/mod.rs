//! Whether a connection may be made.
//!
//! [`judge`] is called again after each lookup and each answer, until it opens or refuses.

mod naming;
mod registries;
mod sites;
#[cfg(test)]
mod tests;

use std::net::IpAddr;

use anybot_protocol::{Coverage, Level, Rule, Ruling, Subject};

use crate::Situation;
use crate::address::{Class, Destination, Host, Interface, STAND_INS, classify, is_stand_in};
use naming::is_public_name;
use registries::is_registry;
pub use sites::Sites;

/// Names of metadata services, for when only an upstream proxy can resolve them.
const METADATA_NAMES: [&str; 4] =
    ["metadata", "metadata.google.internal", "metadata.goog", "instance-data"];

/// One connection, and what is known of it so far.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub destination: Destination,
    /// The port that AnyBot listens on.
    pub own_port: Option<u16>,
    pub interfaces: Vec<Interface>,
    /// `None` before the lookup. Empty where only the person's upstream proxy can resolve the name.
    pub addresses: Option<Vec<IpAddr>>,
    pub answers: Answers,
}

/// What the person has answered on cards in this turn.
#[derive(Debug, Clone, Default)]
pub struct Answers {
    pub allowed: Vec<Coverage>,
    /// Those of `allowed` that were answered while this connection waited.
    pub allowed_now: Vec<Coverage>,
    pub denied: Vec<Coverage>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Judgement {
    /// `ruling` is `None` where no permission was needed.
    Open {
        route: Route,
        ruling: Option<Ruling>,
    },
    /// `coverage` is what a yes allows.
    Ask {
        subject: Subject,
        coverage: Coverage,
    },
    Refuse(Closed),
    /// The name may be looked up. That is a decision too, since a lookup tells its owner the name.
    LookUp,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    /// Only those that passed.
    pub addresses: Vec<IpAddr>,
    pub upstream: Upstream,
}

/// What the person's upstream proxy, if they have one, may be asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Upstream {
    /// Nothing: a private address would mean another place to it.
    Bypass,
    /// Given the name, it would look it up again, and could be told a private address.
    ByAddress,
    /// The name is a registry's, or the person has opened it wherever it leads.
    ByName,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Closed {
    NoNetwork,
    OwnPort,
    LinkLocal,
    Unusable,
    Never(Coverage),
    Denied(Coverage),
}

/// What the grants of all the bots in a turn come to, from the most lenient to the strictest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Always,
    Unset,
    AskFirst,
    AskEveryTime,
    Never,
}

/// `private` is given where the connection could carry the person's private data.
pub fn judge(attempt: &Attempt, situation: &Situation, private: Option<&Sites>) -> Judgement {
    Case { attempt, situation }.judge(private).unwrap_or_else(Judgement::Refuse)
}

/// The ports of the person's loopback that are open or may be asked for, in order.
pub fn forwarded_ports(situation: &Situation, own_port: Option<u16>) -> Vec<u16> {
    let grants = situation.rights.iter().flat_map(|rights| &rights.grants);
    let granted = grants
        .filter(|grant| grant.level != Level::Never)
        .filter_map(|grant| granted_place(&grant.coverage));
    let mut ports: Vec<u16> = granted
        .chain(listed(situation))
        .filter(|place| place.host.is_localhost() && Some(place.port) != own_port)
        .map(|place| place.port)
        .filter(|_| has_network(situation))
        .collect();
    ports.sort_unstable();
    ports.dedup();
    ports
}

struct Case<'a> {
    attempt: &'a Attempt,
    situation: &'a Situation,
}

/// Whether the person's leave is there, and if so on what grounds.
enum Leave {
    Given(Option<Ruling>),
    Missing,
}

impl Case<'_> {
    fn judge(&self, private: Option<&Sites>) -> Result<Judgement, Closed> {
        let Attempt { destination, interfaces, addresses, .. } = self.attempt;
        let host = &destination.host;
        if !has_network(self.situation) {
            return Err(Closed::NoNetwork);
        }
        if self.site_standing() == Standing::Never {
            return Err(Closed::Never(self.site()));
        }
        if self.address_standing(None) == Standing::Never {
            return Err(Closed::Never(self.address()));
        }
        let fixed = host.fixed_addresses();
        // A place that is plainly not public gets the card for an address, and needs no second one.
        let is_site = fixed.iter().flatten().all(|ip| classify(*ip, interfaces) == Class::Public);
        let site = match private {
            Some(sites) if is_site => self.site_leave(sites)?,
            _ => Leave::Given(None),
        };
        let Leave::Given(ruling) = site else {
            let subject = Subject::Site { host: host.to_string() };
            return Ok(Judgement::Ask { subject, coverage: self.site() });
        };
        match fixed.as_ref().or(addresses.as_ref()) {
            None => Ok(Judgement::LookUp),
            Some(addresses) if addresses.is_empty() => self.judge_unresolved(ruling),
            Some(addresses) => self.judge_addresses(addresses, ruling),
        }
    }

    fn site_leave(&self, sites: &Sites) -> Result<Leave, Closed> {
        let Attempt { destination, answers, .. } = self.attempt;
        let Situation { settings, .. } = self.situation;
        let (site, standing) = (self.site(), self.site_standing());
        Ok(match standing {
            Standing::Always => Leave::Given(Some(Ruling::Grant { coverage: site })),
            _ if sites.is_denied(&destination.host) => return Err(Closed::Denied(site)),
            Standing::Unset
                if is_registry(destination)
                    || sites.is_open(&destination.host)
                    || answers.allowed_now.contains(&site)
                    || self.address_standing(None) == Standing::Always =>
            {
                Leave::Given(None)
            }
            Standing::Unset
                if settings.direct_mode && !settings.ask_rules.contains(&Rule::NewSite) =>
            {
                Leave::Given(Some(Ruling::DirectMode))
            }
            _ => self.answered(&site, standing),
        })
    }

    fn judge_addresses(
        &self,
        addresses: &[IpAddr],
        site_ruling: Option<Ruling>,
    ) -> Result<Judgement, Closed> {
        let Attempt { destination, interfaces, .. } = self.attempt;
        let (mut public, mut opened, mut ruling) = (Vec::new(), Vec::new(), None);
        let (mut askable, mut closed) = (None, None);
        for address in addresses.iter().map(IpAddr::to_canonical) {
            let class = match classify(address, interfaces) {
                Class::Private if is_stand_in(address) && self.trusts_stand_in() => Class::Public,
                class => class,
            };
            let leave = match class {
                Class::Public if self.address_standing(Some(address)) == Standing::Never => {
                    Err(Closed::Never(self.address()))
                }
                Class::Public => {
                    public.push(address);
                    continue;
                }
                Class::Unusable => Err(Closed::Unusable),
                Class::ThisMachine if self.is_own_port() => Err(Closed::OwnPort),
                Class::ThisMachine | Class::Private => self.address_leave(Some(address)),
                Class::LinkLocal => self.link_local_leave(address),
            };
            match leave {
                Ok(Leave::Given(grounds)) => {
                    opened.push(address);
                    ruling = ruling.or(grounds);
                }
                Ok(Leave::Missing) => askable = askable.or(Some(address)),
                Err(why) => closed = closed.or(Some(why)),
            }
        }
        if !opened.is_empty() {
            let route = Route { addresses: opened, upstream: Upstream::Bypass };
            return Ok(Judgement::Open { route, ruling });
        }
        if !public.is_empty() {
            let trusted = is_registry(destination)
                || public.iter().copied().all(is_stand_in)
                || (self.address_standing(None) == Standing::Always && !self.is_own_port());
            let upstream = if trusted { Upstream::ByName } else { Upstream::ByAddress };
            let route = Route { addresses: public, upstream };
            return Ok(Judgement::Open { route, ruling: site_ruling });
        }
        match askable {
            Some(address) => Ok(self.ask_for_address(address.to_string())),
            None => Err(closed.unwrap_or(Closed::Unusable)),
        }
    }

    /// Behind a stand-in, a stranger's name could lead to a private address unseen. So it takes the
    /// person's word, or a registry's name.
    fn trusts_stand_in(&self) -> bool {
        let destination = &self.attempt.destination;
        let is_listed = self.situation.settings.network_allow.iter().any(|it| it == STAND_INS);
        is_registry(destination)
            || is_listed && is_public_name(&destination.host) && !self.is_own_port()
    }

    /// Nobody here knows where the name leads, so it counts as private.
    fn judge_unresolved(&self, site_ruling: Option<Ruling>) -> Result<Judgement, Closed> {
        let destination = &self.attempt.destination;
        let name = destination.host.to_string();
        if self.is_own_port() {
            return Err(Closed::OwnPort);
        }
        if METADATA_NAMES.contains(&name.as_str()) {
            return Err(Closed::LinkLocal);
        }
        let leave = if is_registry(destination) {
            Leave::Given(site_ruling)
        } else {
            self.address_leave(None)?
        };
        let route = Route { addresses: Vec::new(), upstream: Upstream::ByName };
        Ok(match leave {
            Leave::Given(ruling) => Judgement::Open { route, ruling },
            Leave::Missing => self.ask_for_address(name),
        })
    }

    fn address_leave(&self, address: Option<IpAddr>) -> Result<Leave, Closed> {
        let coverage = self.address();
        match self.address_standing(address) {
            Standing::Always => Ok(Leave::Given(Some(Ruling::Grant { coverage }))),
            Standing::Never => Err(Closed::Never(coverage)),
            _ if self.attempt.answers.denied.contains(&coverage) => Err(Closed::Denied(coverage)),
            standing => Ok(self.answered(&coverage, standing)),
        }
    }

    /// Only the list opens one, and only by number: a name can be made to point anywhere.
    fn link_local_leave(&self, address: IpAddr) -> Result<Leave, Closed> {
        let place = Destination { host: Host::Ip(address), port: self.attempt.destination.port };
        let is_listed = listed(self.situation).any(|listed| listed == place);
        if is_listed && self.address_standing(Some(address)) == Standing::Always {
            return Ok(Leave::Given(Some(Ruling::Grant { coverage: self.address() })));
        }
        Err(Closed::LinkLocal)
    }

    fn answered(&self, coverage: &Coverage, standing: Standing) -> Leave {
        let Answers { allowed, allowed_now, .. } = &self.attempt.answers;
        let counted = if standing == Standing::AskEveryTime { allowed_now } else { allowed };
        if counted.contains(coverage) { Leave::Given(Some(Ruling::Person)) } else { Leave::Missing }
    }

    fn site_standing(&self) -> Standing {
        let host = &self.attempt.destination.host;
        self.standing(Standing::Unset, |coverage, level| {
            let Coverage::Site { host: granted } = coverage else { return false };
            Host::parse(granted).is_some_and(|granted| {
                *host == granted || (level == Level::Never && host.is_within(&granted))
            })
        })
    }

    /// For the destination as it was asked for, or as the address that it resolved to.
    fn address_standing(&self, address: Option<IpAddr>) -> Standing {
        let Destination { host, port } = &self.attempt.destination;
        let resolved = address.map(Host::Ip);
        let covers = |place: Destination| {
            let is_same = |host: &Host| {
                *host == place.host || host.is_localhost() && place.host.is_localhost()
            };
            place.port == *port && (is_same(host) || resolved.as_ref().is_some_and(is_same))
        };
        let otherwise =
            if listed(self.situation).any(covers) { Standing::Always } else { Standing::Unset };
        self.standing(otherwise, |coverage, _| granted_place(coverage).is_some_and(covers))
    }

    fn standing(&self, otherwise: Standing, covers: impl Fn(&Coverage, Level) -> bool) -> Standing {
        let of_each_bot = self.situation.rights.iter().map(|rights| {
            let grants = rights.grants.iter().filter(|grant| covers(&grant.coverage, grant.level));
            grants.map(|grant| Standing::from(grant.level)).max().unwrap_or(otherwise)
        });
        of_each_bot.max().unwrap_or(Standing::Never)
    }

    fn ask_for_address(&self, address: String) -> Judgement {
        let Destination { host, port } = &self.attempt.destination;
        let subject = Subject::Address { host: host.to_string(), port: *port, address };
        Judgement::Ask { subject, coverage: self.address() }
    }

    fn is_own_port(&self) -> bool {
        self.attempt.own_port == Some(self.attempt.destination.port)
    }

    fn site(&self) -> Coverage {
        Coverage::Site { host: self.attempt.destination.host.to_string() }
    }

    fn address(&self) -> Coverage {
        let Destination { host, port } = &self.attempt.destination;
        Coverage::Address { host: host.to_string(), port: *port }
    }
}

impl From<Level> for Standing {
    fn from(level: Level) -> Self {
        match level {
            Level::Always => Self::Always,
            Level::AskFirst => Self::AskFirst,
            Level::AskEveryTime => Self::AskEveryTime,
            Level::Never => Self::Never,
        }
    }
}

fn has_network(situation: &Situation) -> bool {
    !situation.rights.is_empty() && situation.rights.iter().all(|rights| rights.network)
}

fn listed(situation: &Situation) -> impl Iterator<Item = Destination> {
    situation.settings.network_allow.iter().filter_map(|entry| Destination::parse(entry))
}

fn granted_place(coverage: &Coverage) -> Option<Destination> {
    let Coverage::Address { host, port } = coverage else { return None };
    Some(Destination { host: Host::parse(host)?, port: *port })
}
