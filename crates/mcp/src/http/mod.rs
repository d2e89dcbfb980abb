//! A server at an address. The library runs the protocol; the requests are made here, so that
//! every byte is counted before it is parsed.

mod sse;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anybot_permissions::address::{Class, Host, classify};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use http::{HeaderMap, HeaderName, HeaderValue, Method};
use reqwest::{Client, ClientBuilder, RequestBuilder, Response, redirect};
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::common::client_side_sse::ExponentialBackoff;
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpClientTransport,
    StreamableHttpClientTransportConfig, StreamableHttpError, StreamableHttpPostResponse as Posted,
};
use sse_stream::{Sse, SseStream};
use url::Url;

pub(crate) use self::sse::SseTransport;
use crate::oauth::Account;
use crate::watch::{ERRAND_COST, MAX_MESSAGE_BYTES, Watch};
use crate::{Error, Remote};

const CONNECT_TIME: Duration = Duration::from_secs(20);
const MAX_REDIRECTS: usize = 5;
const MAX_REFUSAL_BYTES: usize = 64 << 10;
const SESSION: &str = "mcp-session-id";
const EVENTS: &str = "text/event-stream";

pub(crate) type Failure = StreamableHttpError<Error>;
type Headers = HashMap<HeaderName, HeaderValue>;
type Events = BoxStream<'static, Result<Sse, SseError>>;

#[derive(Clone)]
pub(crate) struct Http {
    client: Client,
    url: Url,
    headers: HeaderMap,
    /// None if the person gave credentials of their own.
    account: Option<Arc<Account>>,
    watch: Arc<Watch>,
}

pub(crate) fn client_for(url: &Url) -> ClientBuilder {
    // This fails only when a provider is installed already.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange but builds anywhere")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut builder = Client::builder()
        .user_agent(concat!("AnyBot/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .referer(false)
        // A call cannot be repeated, so it must not meet a connection that died while idle.
        .pool_max_idle_per_host(0)
        .connect_timeout(CONNECT_TIME);
    if url.scheme() != "https" {
        // Reading the system's root certificates is slow.
        builder = builder.tls_certs_only([]);
    }
    let fixed = url.host_str().and_then(Host::parse).and_then(|host| host.fixed_addresses());
    let is_here = fixed.iter().flatten().any(|it| classify(*it, &[]) == Class::ThisMachine);
    if is_here { builder.no_proxy() } else { builder }
}

pub(crate) async fn read_body(mut response: Response, most: usize) -> Result<Vec<u8>, Error> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(Error::unreachable)? {
        if body.len() + chunk.len() > most {
            return Err(Error::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

impl Http {
    pub fn new(
        remote: &Remote,
        account: Option<Arc<Account>>,
        watch: Arc<Watch>,
    ) -> Result<Self, Error> {
        let url = Url::parse(&remote.url).map_err(Error::protocol)?;
        let mut headers = HeaderMap::new();
        for (name, value) in &remote.headers {
            let mut value = HeaderValue::try_from(value.reveal()).map_err(Error::protocol)?;
            value.set_sensitive(true);
            headers.insert(HeaderName::try_from(name).map_err(Error::protocol)?, value);
        }
        headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        let account =
            account.filter(|_| !headers.contains_key(AUTHORIZATION) && url.username().is_empty());

        let origin = url.origin();
        let redirects = redirect::Policy::custom(move |attempt| {
            // Any other status would lose the message, and any other origin would get the headers.
            let is_safe = matches!(attempt.status().as_u16(), 307 | 308)
                && attempt.url().origin() == origin
                && attempt.previous().len() <= MAX_REDIRECTS;
            if is_safe { attempt.follow() } else { attempt.stop() }
        });
        let client = client_for(&url).redirect(redirects).build().map_err(Error::unreachable)?;
        Ok(Self { client, url, headers, account, watch })
    }

    pub fn streamable(self) -> StreamableHttpClientTransport<Self> {
        // The library may log the address that it is given, so it gets none.
        let mut config =
            StreamableHttpClientTransportConfig::with_uri("").reinit_on_expired_session(true);
        let mut retries = ExponentialBackoff::default();
        (retries.max_times, retries.base_duration) = (Some(3), Duration::from_millis(250));
        config.retry_config = Arc::new(retries);
        StreamableHttpClientTransport::with_client(self, config)
    }

    fn request(&self, method: Method, session: Option<&str>, headers: Headers) -> RequestBuilder {
        let request = self.client.request(method, self.url.clone()).headers(self.headers.clone());
        let request = request.headers(headers.into_iter().collect());
        session.into_iter().fold(request, |request, session| request.header(SESSION, session))
    }

    /// A token that is turned down is renewed once.
    async fn send(&self, request: impl Fn() -> RequestBuilder) -> Result<Response, Error> {
        let Some(account) = &self.account else {
            return request().send().await.map_err(Error::unreachable);
        };
        let mut token = account.token(None).await?;
        let mut may_renew = token.is_some();
        loop {
            let request = token.iter().fold(request(), |it, token| it.bearer_auth(token.reveal()));
            let response = request.send().await.map_err(Error::unreachable)?;
            let challenge = header(&response, WWW_AUTHENTICATE.as_str());
            match response.status().as_u16() {
                401 if std::mem::take(&mut may_renew) => token = account.token(token).await?,
                401 => return Err(account.challenged(challenge)),
                403 if challenge.is_some_and(|it| it.contains("insufficient_scope")) => {
                    return Err(account.challenged(challenge));
                }
                _ => return Ok(response),
            }
            if token.is_none() {
                return Err(account.challenged(challenge));
            }
        }
    }

    fn events(&self, response: Response) -> Events {
        let unparsed = Arc::new(AtomicUsize::new(0));
        let (watch, count) = (self.watch.clone(), unparsed.clone());
        let bytes = response.bytes_stream().map(move |chunk| {
            let chunk = chunk.map_err(Error::unreachable)?;
            match count.fetch_add(chunk.len(), Ordering::Relaxed) > MAX_MESSAGE_BYTES {
                true => Err(watch.fail(Error::TooLarge)),
                false => Ok(chunk),
            }
        });
        let watch = self.watch.clone();
        let events = SseStream::from_bytes_stream(bytes).map(move |event| {
            let event = event?;
            unparsed.store(0, Ordering::Relaxed);
            let admitted = watch.admit(event.data.as_deref().unwrap_or_default().as_bytes());
            admitted.map(|()| event).map_err(|error| SseError::Body(error.into()))
        });
        events.take_until(self.watch.over.clone().cancelled_owned()).boxed()
    }

    async fn refusal(
        &self,
        response: Response,
        sent: &ClientJsonRpcMessage,
        had_session: bool,
    ) -> Result<Posted, Failure> {
        let status = response.status().as_u16();
        let body = read_body(response, MAX_REFUSAL_BYTES).await.unwrap_or_default();
        // The standard says 404, but servers that follow the official example say 400.
        let names_session = || String::from_utf8_lossy(&body).to_lowercase().contains("session");
        if had_session && (status == 404 || status == 400 && names_session()) {
            self.watch.list_changed();
            return Err(Failure::SessionExpired);
        }
        match (serde_json::from_slice::<ServerJsonRpcMessage>(&body), sent) {
            (Ok(JsonRpcMessage::Error(it)), JsonRpcMessage::Request(request))
                if !matches!(status, 401 | 403) =>
            {
                Ok(Posted::Json(JsonRpcMessage::error(it.error, Some(request.id.clone())), None))
            }
            _ => Err(Failure::Client(Error::Status { status })),
        }
    }
}

impl StreamableHttpClient for Http {
    type Error = Error;

    async fn post_message(
        &self,
        _: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<Posted, Failure> {
        let request =
            || self.request(Method::POST, session.as_deref(), headers.clone()).json(&message);
        let response = self.send(request).await.map_err(Failure::Client)?;
        if !response.status().is_success() {
            return self.refusal(response, &message, session.is_some()).await;
        }
        if !matches!(message, JsonRpcMessage::Request(_)) || response.status() == 202 {
            return Ok(Posted::Accepted);
        }
        let session = header(&response, SESSION).map(str::to_owned);
        if has_events(&response) {
            return Ok(Posted::Sse(self.events(response), session));
        }
        let body = read_body(response, MAX_MESSAGE_BYTES).await.map_err(Failure::Client)?;
        self.watch.admit(&body).map_err(Failure::Client)?;
        let answer = serde_json::from_slice(&body).map_err(|_| Error::protocol("it is not MCP"));
        Ok(Posted::Json(answer.map_err(Failure::Client)?, session))
    }

    async fn get_stream(
        &self,
        _: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _: Option<String>,
        mut headers: Headers,
    ) -> Result<Events, Failure> {
        self.watch.spend(ERRAND_COST).map_err(Failure::Client)?;
        let last_event = last_event.and_then(|id| HeaderValue::try_from(id).ok());
        headers.extend(last_event.map(|id| (HeaderName::from_static("last-event-id"), id)));
        let sent =
            self.send(|| self.request(Method::GET, session.as_deref(), headers.clone())).await;
        // Without this stream, changes to the list would go unheard.
        let response = sent.inspect_err(|_| self.watch.doubt()).map_err(Failure::Client)?;
        match response.status().is_success() && has_events(&response) {
            true => Ok(self.events(response)),
            false => Err(Failure::ServerDoesNotSupportSse),
        }
    }

    async fn delete_session(
        &self,
        _: Arc<str>,
        session: Arc<str>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<(), Failure> {
        // Only a courtesy.
        let _ = self.send(|| self.request(Method::DELETE, Some(&session), headers.clone())).await;
        Ok(())
    }
}

fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

pub(crate) fn has_events(response: &Response) -> bool {
    header(response, CONTENT_TYPE.as_str()).is_some_and(|it| it.to_lowercase().starts_with(EVENTS))
}
