//! Serves clients' connections: as an HTTP proxy, or straight to one port.

use std::convert::Infallible;
use std::io::Cursor;
use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anybot_permissions::address::{Destination, Host};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use http_body_util::{Either, Full};
use hyper::body::Incoming;
use hyper::ext::ReasonPhrase;
use hyper::header::{
    CONNECTION, CONTENT_TYPE, HeaderValue, PROXY_AUTHENTICATE, PROXY_AUTHORIZATION,
};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Method, Request, Response, StatusCode, Uri};
use hyper_util::rt::{TokioIo, TokioTimer};
use parking_lot::Mutex;
use rustix::process::{Resource, getrlimit};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use crate::pipe::pipe;
use crate::relay::relay;
use crate::{Connector, Failure, Link, Scheme};

pub(crate) const HEAD_BYTES: usize = 64 << 10;
const HEAD_TIME: Duration = Duration::from_secs(60);
/// For a client that is only to be told that there is no room.
const CROWDED_TIME: Duration = Duration::from_secs(1);
const MOST_CONNECTIONS: usize = 256;
const MOST_IN_ALL: u64 = 2048;
/// A client that has finished sending may be gone, or may be waiting for its answer.
const FINISHED_CLIENT_TIME: Duration = Duration::from_secs(5);

/// A connection takes two file descriptors, and the rest of the program keeps half of them.
static ROOM_IN_ALL: LazyLock<Semaphore> = LazyLock::new(|| {
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    Semaphore::new((files / 4).min(MOST_IN_ALL) as usize)
});

type Reply = Response<Either<Incoming, Full<Bytes>>>;

/// Where a proxy gets its connections.
pub trait Dialer: Send + Sync {
    fn dial<'a>(
        &'a self,
        scheme: Scheme,
        to: &'a Destination,
    ) -> BoxFuture<'a, Result<Link, Failure>>;
}

impl Dialer for Connector {
    fn dial<'a>(
        &'a self,
        scheme: Scheme,
        to: &'a Destination,
    ) -> BoxFuture<'a, Result<Link, Failure>> {
        Box::pin(self.connect(scheme, to))
    }
}

pub struct Proxy {
    dialer: Arc<dyn Dialer>,
    /// The `Proxy-Authorization` that every request must carry.
    authorization: Option<String>,
    room: Semaphore,
}

/// One client's connection.
struct Session<'a> {
    /// `None` where there is no room for it.
    proxy: Option<&'a Proxy>,
    own_address: Option<SocketAddr>,
    ended: CancellationToken,
    tunnel: Mutex<Option<(OnUpgrade, Link)>>,
}

impl Proxy {
    pub fn new(connector: Connector) -> Self {
        let room = Semaphore::new(MOST_CONNECTIONS);
        Self { dialer: Arc::new(connector), authorization: None, room }
    }

    /// For a listener that other programs can reach. A client can log in ahead of time by asking
    /// for the listener's own address, which has no content.
    pub fn with_password(dialer: Arc<dyn Dialer>, user: &str, password: &str) -> Self {
        let token = BASE64_STANDARD.encode(format!("{user}:{password}"));
        let room = Semaphore::new(MOST_CONNECTIONS);
        Self { dialer, authorization: Some(format!("Basic {token}")), room }
    }

    /// Speaks HTTP with the client until either side ends. Every request is checked afresh.
    pub async fn serve(&self, client: TcpStream) {
        let _ = client.set_nodelay(true);
        let place = self.take_place();
        let session = Session {
            proxy: place.is_some().then_some(self),
            own_address: client.local_addr().ok(),
            ended: CancellationToken::new(),
            tunnel: Mutex::default(),
        };
        let _ending = session.ended.drop_guard_ref();
        let service = service_fn(|request| async {
            Ok::<_, Infallible>(session.answer(request).await.unwrap_or_else(explain))
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(if place.is_some() { HEAD_TIME } else { CROWDED_TIME })
            .max_header_size(HEAD_BYTES)
            .preserve_header_case(true)
            .auto_date_header(false)
            .serve_connection(TokioIo::new(client), service)
            .with_upgrades();
        session.ended.run_until_cancelled(connection).await;
        let tunnel = session.tunnel.lock().take();
        if let Some((upgrade, link)) = tunnel
            && let Ok(client) = upgrade.await
        {
            let (from_client, to_client) = tokio::io::split(TokioIo::new(client));
            pipe(from_client, to_client, link).await;
        }
    }

    /// Joins the client to a port of this machine's loopback, whatever they speak.
    pub async fn forward(&self, port: u16, mut client: TcpStream) {
        let Some(_place) = self.take_place() else { return };
        let _ = client.set_nodelay(true);
        let (mut from_client, to_client) = client.split();
        let to = Destination { host: Host::localhost(), port };
        let mut early = Vec::new();
        let link = tokio::select! {
            link = self.dialer.dial(Scheme::Http, &to) => link,
            () = leaving(&mut from_client, &mut early) => return,
        };
        if let Ok(link) = link {
            pipe(Cursor::new(early).chain(from_client), to_client, link).await;
        }
    }

    fn take_place(&self) -> Option<[SemaphorePermit<'_>; 2]> {
        Some([self.room.try_acquire().ok()?, ROOM_IN_ALL.try_acquire().ok()?])
    }
}

impl Session<'_> {
    async fn answer(&self, mut request: Request<Incoming>) -> Result<Reply, Failure> {
        let Proxy { dialer, authorization, .. } = self.proxy.ok_or(Failure::Crowded)?;
        if let Some(wanted) = authorization {
            let given = request.headers().get(PROXY_AUTHORIZATION);
            if !given.is_some_and(|given| is_same_secret(given.as_bytes(), wanted.as_bytes())) {
                let mut reply = empty(StatusCode::PROXY_AUTHENTICATION_REQUIRED);
                let challenge = HeaderValue::from_static("Basic realm=\"AnyBot\"");
                reply.headers_mut().insert(PROXY_AUTHENTICATE, challenge);
                return Ok(reply);
            }
            let asked = request.uri().authority().and_then(|it| it.as_str().parse().ok());
            if request.method() == Method::GET && asked.is_some() && asked == self.own_address {
                return Ok(empty(StatusCode::NO_CONTENT));
            }
        }
        if request.method() == Method::CONNECT {
            let to = destination(request.uri(), None)?;
            let link = dialer.dial(Scheme::Https, &to).await?;
            *self.tunnel.lock() = Some((hyper::upgrade::on(&mut request), link));
            return Ok(empty(StatusCode::OK));
        }
        if request.uri().scheme_str() != Some("http") {
            let hint = "This is a proxy. Ask it for a whole http:// URL, or use CONNECT for HTTPS.";
            return Err(Failure::BadRequest(hint));
        }
        let to = destination(request.uri(), Some(80))?;
        let link = dialer.dial(Scheme::Http, &to).await?;
        Ok(relay(request, &to, link, self.ended.clone()).await?.map(Either::Left))
    }
}

/// Takes as long wherever they differ.
fn is_same_secret(given: &[u8], wanted: &[u8]) -> bool {
    let difference = given.iter().zip(wanted).fold(0, |all, (given, wanted)| all | given ^ wanted);
    given.len() == wanted.len() && difference == 0
}

fn empty(status: StatusCode) -> Reply {
    let mut reply = Response::new(Either::Right(Full::default()));
    *reply.status_mut() = status;
    reply
}

fn destination(uri: &Uri, usual_port: Option<u16>) -> Result<Destination, Failure> {
    let parsed = uri.authority().and_then(|authority| {
        let written = authority.as_str().rsplit('@').next()?;
        Destination::parse(written)
            .or_else(|| Destination::parse(&format!("{written}:{}", usual_port?)))
    });
    parsed.ok_or(Failure::BadRequest("That is not a valid host and port."))
}

/// The reason goes in the status line too, which is all that most programs show of a CONNECT.
fn explain(failure: Failure) -> Reply {
    let reason = format!("AnyBot: {failure}");
    let mut reply = Response::new(Either::Right(Full::from(format!("{reason}\n"))));
    *reply.status_mut() = failure.status();
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain"));
    reply.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    if let Ok(reason) = ReasonPhrase::try_from(reason) {
        reply.extensions_mut().insert(reason);
    }
    reply
}

/// Ends once the client seems to be gone. Its end lies behind what it sent, so that is kept.
async fn leaving(client: &mut (impl AsyncRead + Unpin), early: &mut Vec<u8>) {
    while early.len() < HEAD_BYTES {
        if !matches!(client.read_buf(early).await, Ok(1..)) {
            return tokio::time::sleep(FINISHED_CLIENT_TIME).await;
        }
    }
    std::future::pending().await
}
