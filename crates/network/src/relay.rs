//! Passes one plain HTTP request on, over a connection of its own.

use anybot_permissions::address::Destination;
use hyper::body::Incoming;
use hyper::client::conn::http1;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Request, Response, Uri, Version};
use hyper_util::rt::TokioIo;
use tokio_util::sync::CancellationToken;

use crate::proxy::HEAD_BYTES;
use crate::{Failure, Link};

const HOP_BY_HOP: [&str; 9] = [
    "connection",
    "expect",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "proxy-connection",
    "te",
    "transfer-encoding",
    "upgrade",
];

/// `session` is cancelled when the client's connection ends, and cancelling it ends that.
pub async fn relay(
    mut request: Request<Incoming>,
    to: &Destination,
    Link { stream, revoked }: Link,
    session: CancellationToken,
) -> Result<Response<Incoming>, Failure> {
    let broken = |error| Failure::Unreachable(format!("No answer from {to}: {error}"));
    let (mut sender, connection) = http1::Builder::new()
        .preserve_header_case(true)
        .title_case_headers(true)
        .max_header_size(HEAD_BYTES)
        .handshake(TokioIo::new(stream))
        .await
        .map_err(broken)?;
    tokio::spawn(async move {
        tokio::select! {
            biased;
            () = session.cancelled() => {}
            () = revoked => session.cancel(),
            _ = connection => {}
        }
    });

    remove_hop_by_hop(request.headers_mut());
    // The client's own Host could pick another site on a shared server than the one checked.
    let host = if to.port == 80 { to.host.to_string() } else { to.to_string() };
    let host = HeaderValue::try_from(host).map_err(|_| Failure::BadRequest("Bad host"))?;
    request.headers_mut().insert(header::HOST, host);
    let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
    let target = Uri::try_from(format!("{}{query}", request.uri().path()));
    *request.uri_mut() = target.map_err(|_| Failure::BadRequest("Bad path"))?;
    *request.version_mut() = Version::HTTP_11;

    let mut response = sender.send_request(request).await.map_err(broken)?;
    remove_hop_by_hop(response.headers_mut());
    *response.version_mut() = Version::HTTP_11;
    Ok(response)
}

fn remove_hop_by_hop(headers: &mut HeaderMap) {
    if headers.contains_key(header::TRANSFER_ENCODING) {
        headers.remove(header::CONTENT_LENGTH);
    }
    let lists = headers.get_all(header::CONNECTION).iter().filter_map(|list| list.to_str().ok());
    let listed: Vec<String> =
        lists.flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect();
    for name in listed.iter().map(String::as_str).chain(HOP_BY_HOP) {
        headers.remove(name);
    }
}
