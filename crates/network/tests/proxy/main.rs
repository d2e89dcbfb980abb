//! The proxy over real sockets. Names and rules are made up, and every server is the test's own.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod password;
mod plain;
mod tunnels;
mod upstream;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anybot_network::{Connector, Failure, Guard, Lookup, Pass, Proxy, Surroundings};
use anybot_permissions::address::Destination;
use anybot_permissions::connect::{Route, Upstream};
use futures_util::future::BoxFuture;
use hyper_util::client::proxy::matcher::Matcher;
use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;

/// Decides by the name: `closed`, `waiting`, `private`, `trusted`, `unknown`, or any other.
#[derive(Default)]
struct World {
    upstream: String,
    looked_up: Mutex<Vec<String>>,
    revoked: CancellationToken,
    waiting: CancellationToken,
    gave_up: CancellationToken,
}

impl Guard for World {
    fn admit<'a>(
        &'a self,
        to: &'a Destination,
        lookup: Lookup<'a>,
    ) -> BoxFuture<'a, Result<Pass, Failure>> {
        Box::pin(async move {
            let upstream = match to.host.to_string().as_str() {
                "closed.test" => return Err(Failure::Refused("It is closed.".into())),
                "waiting.test" => {
                    let _waiting = self.gave_up.drop_guard_ref();
                    self.waiting.cancel();
                    std::future::pending().await
                }
                "private.test" => Upstream::Bypass,
                "trusted.test" | "unknown.test" => Upstream::ByName,
                _ => Upstream::ByAddress,
            };
            let route = Route { addresses: lookup.await?, upstream };
            Ok(Pass { route, revoked: Box::pin(self.revoked.clone().cancelled_owned()) })
        })
    }
}

impl Surroundings for World {
    fn look_up(&self, name: String) -> BoxFuture<'_, io::Result<Vec<IpAddr>>> {
        let found = if name == "unknown.test" {
            Err(io::ErrorKind::NotFound.into())
        } else {
            Ok(vec![Ipv4Addr::LOCALHOST.into()])
        };
        self.looked_up.lock().push(name);
        Box::pin(async { found })
    }

    fn upstreams(&self) -> Matcher {
        Matcher::builder().all(&self.upstream).no("direct.test").build_lossy()
    }
}

struct Rig {
    world: Arc<World>,
    proxy: Arc<Proxy>,
    server: TcpListener,
    port: u16,
}

impl Rig {
    async fn new() -> Self {
        Self::with(World::default()).await
    }

    async fn with(world: World) -> Self {
        let world = Arc::new(world);
        let proxy = Proxy::new(Connector {
            guard: world.clone(),
            surroundings: world.clone(),
            own_servers: None,
        });
        let (server, address) = listen().await;
        Self { world, proxy: Arc::new(proxy), server, port: address.port() }
    }

    /// A new client of the proxy, which has sent `request`. `PORT` stands for the server's.
    async fn client(&self, request: &str) -> TcpStream {
        let (mut client, served) = pair().await;
        let proxy = self.proxy.clone();
        tokio::spawn(async move { proxy.serve(served).await });
        self.send(&mut client, request).await;
        client
    }

    async fn send(&self, stream: &mut TcpStream, text: &str) {
        stream.write_all(text.replace("PORT", &self.port.to_string()).as_bytes()).await.unwrap();
    }

    async fn accept(&self) -> TcpStream {
        soon(self.server.accept()).await.unwrap().0
    }

    async fn tunnel(&self, host: &str) -> (TcpStream, TcpStream) {
        let mut client = self.client(&format!("CONNECT {host}:PORT HTTP/1.1\r\n\r\n")).await;
        assert_starts(&head(&mut client).await, "HTTP/1.1 200");
        (client, self.accept().await)
    }
}

/// Only turns a hang into a failure.
async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(50), work).await.unwrap()
}

async fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

async fn pair() -> (TcpStream, TcpStream) {
    let (listener, address) = listen().await;
    (TcpStream::connect(address).await.unwrap(), listener.accept().await.unwrap().0)
}

/// Connections are accepted in order, so if this one is first, no other came.
async fn assert_untouched(listener: &TcpListener) {
    let probe = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    assert_eq!(listener.accept().await.unwrap().1, probe.local_addr().unwrap());
}

async fn until(stream: &mut TcpStream, end: &str) -> String {
    let mut read = Vec::new();
    while !read.ends_with(end.as_bytes()) {
        read.push(soon(stream.read_u8()).await.unwrap());
    }
    String::from_utf8(read).unwrap()
}

async fn head(stream: &mut TcpStream) -> String {
    until(stream, "\r\n\r\n").await
}

/// All that comes before the stream ends or is reset.
async fn rest(stream: &mut TcpStream) -> String {
    let mut read = Vec::new();
    let _ = soon(stream.read_to_end(&mut read)).await;
    String::from_utf8(read).unwrap()
}

#[track_caller]
fn assert_starts(text: &str, start: &str) {
    assert!(text.starts_with(start), "{text}");
}
