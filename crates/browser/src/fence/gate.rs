//! The loopback listeners through which all of the browser's traffic goes.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anybot_network::{Dialer, Failure, Link, Proxy, Scheme};
use anybot_permissions::address::Destination;
use futures_util::future::BoxFuture;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::{Fence, USER};

/// A WebSocket cannot be intercepted, so it is told apart by where it arrives: it is the only
/// tunnel that the browser asks of the `plain` listener.
#[derive(Clone, Copy)]
pub(super) struct Addresses {
    pub plain: SocketAddr,
    pub secure: SocketAddr,
}

impl Addresses {
    /// WebSockets prefer the proxy that is listed under `socks`, whatever it speaks.
    pub fn rules(&self) -> String {
        let Self { plain, secure } = self;
        format!("http=http://{plain};https=http://{secure};socks=http://{plain}")
    }
}

pub(super) async fn listen() -> io::Result<([TcpListener; 2], Addresses)> {
    let plain = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let secure = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let addresses = Addresses { plain: plain.local_addr()?, secure: secure.local_addr()? };
    Ok(([plain, secure], addresses))
}

pub(super) async fn serve(fence: Arc<Fence>, listener: TcpListener) {
    let is_plain = listener.local_addr().is_ok_and(|own| own == fence.addresses.plain);
    let gate = Arc::new(Gate { fence: fence.clone(), is_plain });
    let proxy = Arc::new(Proxy::with_password(gate, USER, &fence.password));
    let mut clients = JoinSet::new();
    loop {
        match listener.accept().await {
            Ok((client, _)) => {
                let proxy = proxy.clone();
                clients.spawn(async move { proxy.serve(client).await });
            }
            // Out of file descriptors, most likely.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
        while clients.try_join_next().is_some() {}
    }
}

struct Gate {
    fence: Arc<Fence>,
    is_plain: bool,
}

impl Dialer for Gate {
    fn dial<'a>(
        &'a self,
        scheme: Scheme,
        to: &'a Destination,
    ) -> BoxFuture<'a, Result<Link, Failure>> {
        Box::pin(async move {
            if self.is_plain && matches!(scheme, Scheme::Https) {
                self.fence.connect_web_socket(to).await
            } else {
                self.fence.connect(scheme, to).await
            }
        })
    }
}
