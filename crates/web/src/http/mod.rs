//! HTTP/1.1 over a [`Connector`]: one connection for each request, and no cookies.

mod body;
mod patience;
mod tls;

use anybot_network::{Connector, Failure, Link, Scheme};
use anybot_permissions::address::{Destination, Host};
use bytes::Bytes;
use http_body_util::Full;
use hyper::header::{ACCEPT_ENCODING, HOST, HeaderMap, HeaderName, HeaderValue, USER_AGENT};
use hyper::{Method, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use url::{Position, Url};

use crate::Error;
pub(crate) use patience::in_time;

/// Many servers turn away a name that does not start like a browser's.
const AGENT: &str = concat!("Mozilla/5.0 (compatible; AnyBot/", env!("CARGO_PKG_VERSION"), ")");

pub(crate) struct Request {
    pub url: Url,
    pub headers: HeaderMap,
    /// Makes it a `POST`.
    pub body: Option<String>,
    /// Whether the body of such a response is worth waiting for.
    pub wants: fn(&Response) -> bool,
}

pub(crate) struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Unpacked.
    pub body: Vec<u8>,
    pub is_cut: bool,
}

impl Response {
    pub fn header(&self, name: HeaderName) -> Option<String> {
        Some(String::from_utf8_lossy(self.headers.get(name)?.as_bytes()).trim().to_owned())
    }
}

pub(crate) async fn send(connector: &Connector, request: Request) -> Result<Response, Error> {
    let url = &request.url;
    let to = destination(url)?;
    let scheme = if url.scheme() == "https" { Scheme::Https } else { Scheme::Http };
    let Link { stream, revoked } = connector.connect(scheme, &to).await?;
    let talk = async {
        match scheme {
            Scheme::Http => exchange(stream, request).await,
            Scheme::Https => exchange(tls::secure(stream, &to.host).await?, request).await,
        }
    };
    tokio::select! {
        biased;
        () = revoked => {
            Err(Error::Refused(format!("The connection to {to} was cut: it is no longer allowed.")))
        }
        response = talk => response,
    }
}

/// Puts the guard's questions for an address, and sends nothing there.
pub async fn check(connector: &Connector, url: &Url) -> Result<(), Error> {
    let scheme = if url.scheme() == "https" { Scheme::Https } else { Scheme::Http };
    Ok(connector.check(scheme, &destination(url)?).await?)
}

pub fn destination(url: &Url) -> Result<Destination, Error> {
    let host = url.host_str().and_then(Host::parse);
    let place = host.zip(url.port_or_known_default().filter(|port| *port != 0));
    let (host, port) = place.ok_or(Error::Refused("That is not a usable host.".into()))?;
    Ok(Destination { host, port })
}

async fn exchange(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    Request { url, mut headers, body, wants }: Request,
) -> Result<Response, Error> {
    headers.insert(USER_AGENT, HeaderValue::from_static(AGENT));
    headers.insert(ACCEPT_ENCODING, HeaderValue::from_static("gzip"));
    let mut request = hyper::Request::builder()
        .method(if body.is_some() { Method::POST } else { Method::GET })
        .uri(&url[Position::BeforePath..Position::AfterQuery])
        .header(HOST, &url[Position::BeforeHost..Position::AfterPort])
        .body(Full::new(Bytes::from(body.unwrap_or_default())))
        .map_err(|error| Error::Refused(format!("That address cannot be asked for: {error}.")))?;
    request.headers_mut().extend(headers);

    let (mut sender, connection) = hyper::client::conn::http1::Builder::new()
        .title_case_headers(true)
        .allow_spaces_after_header_name_in_responses(true)
        .ignore_invalid_headers_in_responses(true)
        .handshake(TokioIo::new(stream))
        .await?;
    let receive = async {
        let (head, incoming) = sender.send_request(request).await?.into_parts();
        let (status, headers) = (head.status, head.headers);
        let response = Response { status, headers, body: Vec::new(), is_cut: false };
        if wants(&response) { body::read(response, incoming).await } else { Ok(response) }
    };
    // Driven here and not spawned, so that dropping this closes it. Its errors reach `receive`.
    let drive = async {
        let _ = connection.await;
        std::future::pending().await
    };
    tokio::select! {
        response = receive => response,
        never = drive => never,
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(reason) => Self::Refused(reason),
            other => Self::Unreachable(other.to_string()),
        }
    }
}

impl From<hyper::Error> for Error {
    fn from(error: hyper::Error) -> Self {
        Self::Unreachable(format!("The server gave no whole answer: {error}."))
    }
}
