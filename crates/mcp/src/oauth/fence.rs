//! Where a server's metadata may send the engine: nowhere nearer than the server itself is.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anybot_network::{Surroundings, System, interfaces};
use anybot_permissions::address::{Class, Host, Interface, classify, is_stand_in};
use rmcp::transport::auth::{OAuthHttpClient, OAuthHttpClientFuture, OAuthHttpRequest};
use url::Url;

use crate::Error;
use crate::http::{client_for, read_body};

const REQUEST_TIME: Duration = Duration::from_secs(30);
const MAX_BODY_BYTES: usize = 256 << 10;

pub(super) struct Fence {
    /// Looked up once, so that the name cannot be judged at one address and used at another.
    server: Place,
    interfaces: Vec<Interface>,
}

#[derive(Clone)]
struct Place {
    host: Host,
    addresses: Vec<IpAddr>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Public,
    Private,
    ThisMachine,
    Forbidden,
}

impl Fence {
    pub async fn around(server: &Url) -> Result<Self, Error> {
        let interfaces = interfaces().map_err(Error::sign_in)?;
        Ok(Self { server: Place::find(host_of(server)?).await?, interfaces })
    }

    /// The addresses to connect to.
    pub async fn admit(&self, url: &Url) -> Result<Vec<IpAddr>, Error> {
        let place = match host_of(url)? {
            host if host == self.server.host => self.server.clone(),
            host => Place::find(host).await?,
        };
        match self.objection(&place, url.scheme() == "https") {
            Some(why) => Err(Error::sign_in(format!("the server points to {}, {why}", place.host))),
            None => Ok(place.addresses),
        }
    }

    fn objection(&self, place: &Place, is_secure: bool) -> Option<&'static str> {
        let reach = self.server.nearness(&self.interfaces).min().unwrap_or(Nearness::Public);
        let reach = reach.min(Nearness::ThisMachine);
        if place.nearness(&self.interfaces).any(|it| it > reach) {
            return Some("which is a private address");
        }
        let is_public = place.nearness(&self.interfaces).any(|it| it == Nearness::Public);
        (is_public && !is_secure).then_some("without https")
    }

    async fn fetch(
        &self,
        request: http::Request<Vec<u8>>,
    ) -> Result<http::Response<Vec<u8>>, Error> {
        let mut request = reqwest::Request::try_from(request).map_err(Error::unreachable)?;
        *request.timeout_mut() = Some(REQUEST_TIME);
        let url = request.url();
        let addresses = self.admit(url).await?;
        let addresses: Vec<_> = addresses.into_iter().map(|it| SocketAddr::new(it, 0)).collect();
        // It follows no redirect. The library follows some, each through here.
        let client =
            client_for(url).resolve_to_addrs(url.host_str().unwrap_or_default(), &addresses);
        let client = client.build().map_err(Error::unreachable)?;
        let response = client.execute(request).await.map_err(Error::unreachable)?;

        let mut answer = http::Response::new(Vec::new());
        (*answer.status_mut(), *answer.headers_mut()) =
            (response.status(), response.headers().clone());
        // The library also probes the server itself, whose stream may never end.
        if !crate::http::has_events(&response) {
            *answer.body_mut() = read_body(response, MAX_BODY_BYTES).await?;
        }
        Ok(answer)
    }
}

impl OAuthHttpClient for Fence {
    fn execute(&self, request: OAuthHttpRequest) -> OAuthHttpClientFuture<'_> {
        Box::pin(async move { Ok(self.fetch(request.request).await?) })
    }
}

impl Place {
    async fn find(host: Host) -> Result<Self, Error> {
        let addresses = match host.fixed_addresses() {
            Some(addresses) => addresses,
            None => (System.look_up(host.to_string()).await)
                .map_err(|error| Error::Unreachable { cause: format!("{host}: {error}") })?,
        };
        Ok(Self { host, addresses })
    }

    fn nearness(&self, interfaces: &[Interface]) -> impl Iterator<Item = Nearness> {
        self.addresses.iter().map(|address| match classify(*address, interfaces) {
            // Some VPNs answer so for every name.
            _ if is_stand_in(*address) && matches!(self.host, Host::Name(_)) => Nearness::Public,
            Class::Public => Nearness::Public,
            Class::Private => Nearness::Private,
            Class::ThisMachine => Nearness::ThisMachine,
            Class::LinkLocal | Class::Unusable => Nearness::Forbidden,
        })
    }
}

fn host_of(url: &Url) -> Result<Host, Error> {
    let host = url.host_str().filter(|_| matches!(url.scheme(), "http" | "https"));
    host.and_then(Host::parse)
        .ok_or_else(|| Error::sign_in("the server gave an address that is not http(s)"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nothing here is looked up or dialled.
    #[test]
    fn a_server_points_nowhere_nearer_than_itself() {
        let place = |addresses: &str| Place {
            host: Host::Name("name".into()),
            addresses: addresses.split(' ').map(|it| it.parse().unwrap()).collect(),
        };
        let (public, private, here) = ("93.184.216.34", "192.168.1.5", "127.0.0.1");
        let mixed = "93.184.216.34 127.0.0.1";
        for (server, target, is_secure, allowed) in [
            (public, public, true, true),
            (public, public, false, false),
            (public, private, true, false),
            (public, here, true, false),
            (public, "::ffff:127.0.0.1", true, false),
            (public, mixed, true, false),
            (mixed, here, true, false),
            ("198.18.0.7", "198.18.0.8", true, true),
            ("198.18.0.7", private, true, false),
            (private, private, false, true),
            (private, here, false, false),
            (here, here, false, true),
            (here, public, true, true),
            (here, "169.254.1.1", true, false),
        ] {
            let fence = Fence { server: place(server), interfaces: Vec::new() };
            let objection = fence.objection(&place(target), is_secure);
            assert_eq!(objection.is_none(), allowed, "{server} to {target}");
        }
    }
}
