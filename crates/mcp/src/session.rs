//! One run of a server, from the handshake on.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResult, ClientCapabilities, ClientConfig, Implementation,
    PaginatedRequestParams, ProtocolVersion, SubscriptionFilter,
};
use rmcp::service::{
    ClientCacheConfig, ClientInitializeError, ClientLifecycleMode, RunningService,
    serve_client_with_lifecycle,
};
use rmcp::transport::{DynamicTransportError, Transport};
use rmcp::{Peer, RoleClient, ServiceError};
use serde_json::{Map, Value};
use tokio::sync::Mutex;
use tokio_util::sync::DropGuard;

use crate::config::Secrets;
use crate::stdio::Process;
use crate::watch::{Watch, Watched};
use crate::{Error, Tool, http};

const MAX_TOOLS: usize = 2_000;
const MAX_PAGES: usize = 500;
const MAX_LIST_BYTES: usize = 4 << 20;
const MAX_NAME_BYTES: usize = 512;
const RESUBSCRIBE_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub(crate) enum Greeting {
    /// Asks for the newest revision, and shakes hands if the server does not know the question.
    Newest,
    Handshake,
}

/// Dropping it ends the run.
pub(crate) struct Session {
    /// It offers no capability. Asked anyway, it refuses, or says that it has no roots.
    client: RunningService<RoleClient, ClientConfig>,
    pub watch: Arc<Watch>,
    process: Option<Process>,
    list: Mutex<Option<(u64, Arc<[Tool]>)>>,
    _end: DropGuard,
}

impl Session {
    pub async fn open(
        transport: impl Transport<RoleClient> + 'static,
        greeting: Greeting,
        watch: Arc<Watch>,
        process: Option<Process>,
    ) -> Result<Self, Error> {
        let end = watch.over.clone().drop_guard();
        let us = Implementation::new("AnyBot", env!("CARGO_PKG_VERSION"));
        let us = ClientConfig::new(ClientCapabilities::default(), us)
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE);
        let mode = match greeting {
            Greeting::Handshake => ClientLifecycleMode::Initialize,
            Greeting::Newest => ClientLifecycleMode::Auto {
                preferred_versions: vec![ProtocolVersion::LATEST],
                legacy_version: None,
            },
        };
        let opening = serve_client_with_lifecycle(us, Watched(transport, watch.clone()), mode);
        let client = match Box::pin(opening).await.map_err(failure_to_open) {
            Ok(client) => client,
            Err(error) => return Err(explain(error, &watch, process.as_ref()).await),
        };
        client.set_response_cache_config(ClientCacheConfig::disabled()).await;
        let session = Self { client, watch, process, list: Mutex::default(), _end: end };
        let tools = session.client.peer_info().and_then(|it| it.capabilities.tools.clone());
        if session.is_newest() && tools.is_some_and(|it| it.list_changed == Some(true)) {
            let following = follow_list(session.client.peer().clone(), session.watch.clone());
            tokio::spawn(session.watch.over.clone().run_until_cancelled_owned(following));
        }
        Ok(session)
    }

    pub fn is_newest(&self) -> bool {
        self.client.peer_info().is_some_and(|it| !it.protocol_version.has_initialize())
    }

    pub async fn tools(&self, secrets: &Secrets) -> Result<Arc<[Tool]>, Error> {
        let mut list = self.list.lock().await;
        let version = self.watch.list_version();
        match &*list {
            Some((read_at, tools)) if *read_at == version => Ok(tools.clone()),
            _ => Ok(list.insert((version, self.read_list(secrets).await?.into())).1.clone()),
        }
    }

    async fn read_list(&self, secrets: &Secrets) -> Result<Vec<Tool>, Error> {
        let (mut tools, mut names, mut cursors) = (Vec::new(), HashSet::new(), HashSet::new());
        let (mut cursor, mut bytes) = (None, 0);
        let offers_tools =
            self.client.peer_info().is_some_and(|it| it.capabilities.tools.is_some());
        loop {
            let from = PaginatedRequestParams::default().with_cursor(cursor);
            let page = match self.ask(self.client.list_tools(Some(from))).await {
                Err(Error::Refused { .. }) if !offers_tools => return Ok(tools),
                page => page?,
            };
            bytes += serde_json::to_vec(&page).map_err(Error::protocol)?.len();
            let named =
                page.tools.into_iter().filter(|it| (1..=MAX_NAME_BYTES).contains(&it.name.len()));
            let new = named.filter(|tool| names.insert(tool.name.clone()));
            tools.extend(new.map(|tool| Tool::of(tool, secrets)));
            if tools.len() > MAX_TOOLS || bytes > MAX_LIST_BYTES || cursors.len() >= MAX_PAGES {
                return Err(Error::protocol("its list of tools is too long"));
            }
            cursor = page.next_cursor.filter(|next| !next.is_empty());
            match &cursor {
                None => return Ok(tools),
                Some(next) if cursors.insert(next.clone()) => {}
                Some(_) => return Err(Error::protocol("its list of tools goes round in a circle")),
            }
        }
    }

    pub async fn call(
        &self,
        tool: &str,
        arguments: Map<String, Value>,
    ) -> Result<CallToolResult, Error> {
        let call = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        self.ask(Box::pin(self.client.call_tool(call))).await
    }

    /// The library tells the server when a request is dropped.
    async fn ask<T>(
        &self,
        request: impl Future<Output = Result<T, ServiceError>>,
    ) -> Result<T, Error> {
        let error = tokio::select! {
            biased;
            answer = request => match answer {
                Ok(answer) => return Ok(answer),
                // Over HTTP, only this answer's stream has closed.
                Err(ServiceError::TransportClosed) if self.process.is_none() => {
                    Error::protocol("it broke off")
                }
                Err(error) => failure_to_answer(error),
            },
            () = self.watch.over.cancelled() => Error::ended(),
        };
        if matches!(error, Error::Unreachable { .. } | Error::Protocol { .. }) {
            self.watch.doubt();
        }
        Err(explain(error, &self.watch, self.process.as_ref()).await)
    }
}

/// On the newest revision, changes are told only to those who ask.
async fn follow_list(server: Peer<RoleClient>, watch: Arc<Watch>) {
    loop {
        let wanted = SubscriptionFilter::builder().tools_list_changed().build();
        match server.listen(wanted).await {
            Ok(mut subscription) => {
                // It may have changed while nobody listened.
                watch.list_changed();
                while let Ok(Some(_)) = subscription.next().await {}
            }
            Err(ServiceError::McpError(_)) => return,
            Err(_) => {}
        }
        tokio::time::sleep(RESUBSCRIBE_TIME).await;
    }
}

/// The library sees only that the connection closed.
async fn explain(error: Error, watch: &Watch, process: Option<&Process>) -> Error {
    match (watch.failure().unwrap_or(error), process) {
        (Error::Ended { .. }, Some(process)) => {
            watch.over.cancel();
            process.gone().await;
            Error::Ended { last_words: process.last_words() }
        }
        (error, _) => error,
    }
}

fn failure_to_open(error: ClientInitializeError) -> Error {
    use ClientInitializeError as Opening;
    match error {
        Opening::LegacyFallbackFailed { fallback, .. } => failure_to_open(*fallback),
        Opening::TransportError { error, .. } => failure_to_send(error),
        Opening::ConnectionClosed(_) => Error::ended(),
        Opening::JsonRpcError(error) => Error::Refused { message: error.message.into() },
        Opening::NoCompatibleProtocolVersion { .. } => {
            Error::protocol("it speaks no revision of MCP that AnyBot knows")
        }
        _ => Error::protocol("it is not MCP"),
    }
}

fn failure_to_answer(error: ServiceError) -> Error {
    match error {
        ServiceError::McpError(error) => Error::Refused { message: error.message.into() },
        ServiceError::TransportSend(error) => failure_to_send(error),
        ServiceError::TransportClosed => Error::ended(),
        error => Error::protocol(error),
    }
}

fn failure_to_send(error: DynamicTransportError) -> Error {
    match error.error.downcast::<http::Failure>().map(|failure| *failure) {
        Ok(http::Failure::Client(error)) => error,
        Ok(http::Failure::TransportChannelClosed) | Err(_) => Error::ended(),
        Ok(failure) => Error::protocol(failure),
    }
}
