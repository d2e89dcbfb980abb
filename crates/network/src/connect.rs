//! The one path to a server: ask the guard, resolve at most once, connect to what it passed.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use anybot_permissions::address::Destination;
use anybot_permissions::connect::{Route, Upstream};
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use hyper::Uri;
use hyper_util::client::proxy::matcher::Intercept;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::{Failure, Surroundings, upstream};

const LOOKUP_TIME: Duration = Duration::from_secs(20);
const CONNECT_TIME: Duration = Duration::from_secs(30);
/// How long one address has to itself before the next is tried as well.
const HEAD_START: Duration = Duration::from_millis(250);
const MOST_OF_A_FAMILY: usize = 4;

/// Nothing is looked up until this is awaited. No addresses: only an upstream proxy can tell.
pub type Lookup<'a> = BoxFuture<'a, Result<Vec<IpAddr>, Failure>>;

pub trait Guard: Send + Sync {
    /// May wait for a person. It is dropped if the client goes away.
    fn admit<'a>(
        &'a self,
        destination: &'a Destination,
        lookup: Lookup<'a>,
    ) -> BoxFuture<'a, Result<Pass, Failure>>;
}

/// Servers that a bot has started on its own computer.
pub trait OwnServers: Send + Sync {
    /// `None` if nothing listens there, or the bot may not reach it.
    fn connect(&self, port: u16) -> BoxFuture<'_, Option<TcpStream>>;
}

pub struct Pass {
    pub route: Route,
    /// Ends when the connection must be cut.
    pub revoked: BoxFuture<'static, ()>,
}

pub struct Link {
    pub stream: TcpStream,
    pub revoked: BoxFuture<'static, ()>,
}

/// Chooses between the person's `http_proxy` and `https_proxy`.
#[derive(Debug, Clone, Copy)]
pub enum Scheme {
    Http,
    Https,
}

#[derive(Clone)]
pub struct Connector {
    pub guard: Arc<dyn Guard>,
    pub surroundings: Arc<dyn Surroundings>,
    /// Where given, `localhost` means these before it means this machine.
    pub own_servers: Option<Arc<dyn OwnServers>>,
}

impl Connector {
    pub async fn connect(&self, scheme: Scheme, to: &Destination) -> Result<Link, Failure> {
        if let Some(stream) = self.own_server(to).await {
            return Ok(Link { stream, revoked: Box::pin(std::future::pending()) });
        }
        let proxy = self.upstream(scheme, to);
        let lookup = Box::pin(self.look_up(to, proxy.is_some()));
        let Pass { route, revoked } = self.guard.admit(to, lookup).await?;
        let connecting = async {
            match proxy.filter(|_| route.upstream != Upstream::Bypass) {
                Some(proxy) => upstream::tunnel(&proxy, to, &route).await,
                None => dial(&route.addresses, to.port).await,
            }
        };
        let stream = in_time(CONNECT_TIME, connecting)
            .await
            .map_err(|error| Failure::Unreachable(format!("Cannot connect to {to}: {error}")))?;
        let _ = stream.set_nodelay(true);
        Ok(Link { stream, revoked })
    }

    /// Asks the guard, for a connection that something else will make.
    pub async fn check(&self, scheme: Scheme, to: &Destination) -> Result<(), Failure> {
        if self.own_server(to).await.is_some() {
            return Ok(());
        }
        let lookup = Box::pin(self.look_up(to, self.upstream(scheme, to).is_some()));
        self.guard.admit(to, lookup).await.map(drop)
    }

    async fn own_server(&self, to: &Destination) -> Option<TcpStream> {
        self.own_servers.as_ref().filter(|_| to.host.is_localhost())?.connect(to.port).await
    }

    fn upstream(&self, scheme: Scheme, to: &Destination) -> Option<Intercept> {
        let scheme = match scheme {
            Scheme::Http => "http",
            Scheme::Https => "https",
        };
        let uri: Uri = format!("{scheme}://{to}").parse().ok()?;
        self.surroundings.upstreams().intercept(&uri)
    }

    async fn look_up(&self, to: &Destination, proxied: bool) -> Result<Vec<IpAddr>, Failure> {
        match in_time(LOOKUP_TIME, self.surroundings.look_up(to.host.to_string())).await {
            Ok(addresses) if !addresses.is_empty() => Ok(addresses),
            // Behind a company's proxy, outside names often do not resolve.
            _ if proxied => Ok(Vec::new()),
            _ => Err(Failure::Unreachable(format!("Cannot find the host {}", to.host))),
        }
    }
}

async fn in_time<T>(limit: Duration, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(limit, work).await.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

async fn dial(addresses: &[IpAddr], port: u16) -> io::Result<TcpStream> {
    first_to_connect(addresses, |address| TcpStream::connect((address, port))).await
}

/// Tries the addresses in order, without waiting long for one that does not answer.
pub(crate) async fn first_to_connect<F: Future<Output = io::Result<TcpStream>>>(
    addresses: &[IpAddr],
    connect: impl Fn(IpAddr) -> F,
) -> io::Result<TcpStream> {
    let mut tried = [0, 0];
    let mut waiting = addresses.iter().copied().filter(|address| {
        let of_its_family = &mut tried[usize::from(address.is_ipv6())];
        *of_its_family += 1;
        *of_its_family <= MOST_OF_A_FAMILY
    });
    let mut trying = FuturesUnordered::new();
    let mut first_error = None;
    loop {
        let next = waiting.next();
        trying.extend(next.map(&connect));
        tokio::select! {
            ended = trying.next() => match ended {
                Some(Ok(stream)) => return Ok(stream),
                Some(Err(error)) => first_error = first_error.or(Some(error)),
                None => return Err(first_error.unwrap_or(io::ErrorKind::NotFound.into())),
            },
            () = sleep(HEAD_START), if next.is_some() => {}
        }
    }
}
