//! HTTP: connections, keys and the bytes of a response.

use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryFutureExt};
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Method, RequestBuilder, StatusCode, redirect};
use url::Url;

use crate::endpoint::is_this_machine;
use crate::{Endpoint, Prompt, ReplyStream};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);

pub(crate) enum Arrival {
    Head(StatusCode, HeaderMap),
    Bytes(Bytes),
}

/// One response as it arrives. An error is in the words of the system that saw it.
pub(crate) type Wire = BoxStream<'static, Result<Arrival, String>>;

/// Keeps connections open between requests. Clones share them.
#[derive(Debug, Clone, Default)]
pub struct Client {
    /// By whether the address uses TLS, then by whether it is on this machine.
    pools: Arc<[[Pool; 2]; 2]>,
}

type Pool = OnceLock<reqwest::Client>;

impl Client {
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for a reply. The request leaves at the first [`ReplyStream::next`], and dropping the
    /// stream abandons it.
    pub fn stream(&self, endpoint: &Endpoint, prompt: &Prompt) -> ReplyStream {
        let path = endpoint.vendor().format.path(&prompt.model.id);
        let (client, target) = (self.clone(), endpoint.clone());
        let send = move |body| client.send(&target, &path, Some(body));
        ReplyStream::new(endpoint, prompt, Box::new(send))
    }

    /// Posts `body` to `path` under the endpoint's address, or gets that path.
    pub(crate) fn send(&self, endpoint: &Endpoint, path: &str, body: Option<Bytes>) -> Wire {
        let request = self.request(endpoint, path, body).map_err(|error| root_cause(&*error));
        let response = async move {
            let mut response = request?.send().await.map_err(|error| root_cause(&error))?;
            let head = Arrival::Head(response.status(), std::mem::take(response.headers_mut()));
            let body = response
                .bytes_stream()
                .map(|chunk| chunk.map(Arrival::Bytes).map_err(|error| root_cause(&error)));
            Ok(stream::iter([Ok(head)]).chain(body))
        };
        response.try_flatten_stream().fuse().boxed()
    }

    fn request(
        &self,
        endpoint: &Endpoint,
        path: &str,
        body: Option<Bytes>,
    ) -> Result<RequestBuilder, Box<dyn Error>> {
        let url = Url::parse(&format!("{}{path}", endpoint.base_url))?;
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let mut request = self.pool(&url)?.request(method, url);
        let vendor = endpoint.vendor();
        for (name, value) in vendor.headers {
            request = request.header(*name, *value);
        }
        if let Some(key) = &endpoint.key {
            let (name, lead) = vendor.key_header;
            let mut value = HeaderValue::try_from(format!("{lead}{}", key.reveal()))?;
            value.set_sensitive(true);
            request = request.header(name, value);
        }
        if let Some(body) = body {
            request = request.header(CONTENT_TYPE, "application/json").body(body);
        }
        Ok(request)
    }

    fn pool(&self, url: &Url) -> reqwest::Result<&reqwest::Client> {
        let (secure, direct) = (url.scheme() == "https", is_this_machine(url));
        let pool = &self.pools[usize::from(secure)][usize::from(direct)];
        if let Some(client) = pool.get() {
            return Ok(client);
        }
        // This fails only when a provider is installed already.
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange but builds anywhere")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("AnyBot/", env!("CARGO_PKG_VERSION")))
            // A redirect would carry the key to wherever it points.
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_LIMIT)
            .tcp_nodelay(true);
        if !secure {
            // Reading the system's root certificates takes longer than a whole local step.
            builder = builder.tls_certs_only([]);
        }
        if direct {
            builder = builder.no_proxy();
        }
        let client = builder.build()?;
        Ok(pool.get_or_init(|| client))
    }
}

/// The outer errors only say that a request failed.
fn root_cause(mut error: &dyn Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}
