//! Through the person's own proxy.
//!
//! Plain HTTP is tunnelled too. A command then never sees a page that the proxy wrote, which
//! could repeat the request and with it the proxy's password.

use std::error::Error;
use std::io;

use anybot_permissions::address::{Destination, Host};
use anybot_permissions::connect::{Route, Upstream};
use hyper::Uri;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tower_service::Service;

use crate::connect::first_to_connect;

const SOCKS_PORT: u16 = 1080;

pub async fn tunnel(proxy: &Intercept, to: &Destination, route: &Route) -> io::Result<TcpStream> {
    let opened = if route.upstream == Upstream::ByName {
        open(proxy, to.host.clone(), to.port).await
    } else {
        first_to_connect(&route.addresses, |address| open(proxy, Host::Ip(address), to.port)).await
    };
    opened.map_err(|error| io::Error::other(format!("the upstream proxy failed: {error}")))
}

async fn open(proxy: &Intercept, host: Host, port: u16) -> io::Result<TcpStream> {
    let target: Uri = format!("https://{host}:{port}").parse().map_err(io::Error::other)?;
    let uri = proxy.uri();
    match uri.scheme_str() {
        Some("http") => {
            let mut tunnel = Tunnel::new(uri.clone(), HttpConnector::new());
            if let Some(credentials) = proxy.basic_auth() {
                tunnel = tunnel.with_auth(credentials.clone());
            }
            call(tunnel, target).await
        }
        Some("socks5" | "socks5h") => {
            let (host, port) = (uri.host().unwrap_or_default(), uri.port_u16());
            let uri = format!("http://{host}:{}", port.unwrap_or(SOCKS_PORT));
            let mut socks =
                SocksV5::new(uri.parse().map_err(io::Error::other)?, HttpConnector::new());
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.to_owned(), password.to_owned());
            }
            call(socks, target).await
        }
        // Going round it could send traffic where the person does not want it seen.
        _ => Err(io::Error::other("only http:// and socks5:// proxies are supported")),
    }
}

async fn call<S>(mut service: S, target: Uri) -> io::Result<TcpStream>
where
    S: Service<Uri, Response = TokioIo<TcpStream>, Error: Error + Send + Sync + 'static>,
{
    std::future::poll_fn(|context| service.poll_ready(context)).await.map_err(io::Error::other)?;
    service.call(target).await.map(TokioIo::into_inner).map_err(io::Error::other)
}
