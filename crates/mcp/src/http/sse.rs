//! The transport before streamable HTTP, which the library has dropped: every answer comes on one
//! stream, whose first event says where to post.

use std::sync::Arc;

use futures_util::StreamExt;
use http::Method;
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;

use super::{Events, Failure, Headers, Http, has_events};
use crate::Error;
use crate::watch::read_message;

pub(crate) struct SseTransport {
    posts: Arc<Http>,
    events: Events,
}

impl SseTransport {
    /// `None` if the address has no such stream.
    pub async fn connect(http: Http) -> Result<Option<Self>, Error> {
        let response = http.send(|| http.request(Method::GET, None, Headers::new())).await?;
        if !response.status().is_success() || !has_events(&response) {
            return Ok(None);
        }
        let mut events = http.events(response);
        while let Some(Ok(event)) = events.next().await {
            if event.event.as_deref() == Some("endpoint") {
                let url = http.url.join(event.data.unwrap_or_default().trim()).ok();
                // Any other origin would get the headers.
                let url = url.filter(|url| url.origin() == http.url.origin());
                let url = url.ok_or_else(|| Error::protocol("it points to another site"))?;
                return Ok(Some(Self { posts: Arc::new(Http { url, ..http }), events }));
            }
        }
        Ok(None)
    }
}

impl Transport<RoleClient> for SseTransport {
    type Error = Failure;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Failure>> + Send + 'static {
        let http = self.posts.clone();
        async move {
            let request = || http.request(Method::POST, None, Headers::new()).json(&message);
            let status = http.send(request).await.map_err(Failure::Client)?.status();
            if status.is_success() {
                return Ok(());
            }
            // It may have lost the session without closing the stream.
            http.watch.doubt();
            Err(Failure::Client(Error::Status { status: status.as_u16() }))
        }
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let event = self.events.next().await?.ok()?;
            if let Some(message) = event.data.as_deref().and_then(read_message) {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> Result<(), Failure> {
        self.posts.watch.over.cancel();
        Ok(())
    }
}
