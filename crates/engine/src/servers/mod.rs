//! MCP servers: what is known of each, and what clients are told.
//!
//! Only clients' requests reach `editing`. No tool does, so a bot cannot add or change a server.

mod catalogue;
mod editing;
mod link;
mod problems;
mod setup;
mod sign_in;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anybot_mcp::Tool;
use anybot_permissions::ServerTerms;
use anybot_protocol::{Event, Problem, Server, ServerId, ServerState, ServerTool, Transport};
use anybot_store::{ServerOutline, ServerRecord};
use futures_util::future::join_all;
use parking_lot::Mutex;

use crate::services::Services;
use crate::{Engine, Result};
pub(crate) use catalogue::Catalogue;
use link::Link;
pub(crate) use problems::Setback;

#[derive(Default)]
pub(crate) struct Servers {
    /// Those that have been used since the engine started.
    links: Mutex<HashMap<ServerId, Arc<Link>>>,
    /// Grows whenever a bot's tools may have changed.
    version: AtomicU64,
    editing: tokio::sync::Mutex<()>,
}

impl Servers {
    /// Returns once their processes have gone.
    pub async fn shut_down(&self) {
        let links: Vec<_> = self.links.lock().values().cloned().collect();
        join_all(links.iter().map(|link| link.retire())).await;
    }

    /// The next use reads its set-up again. Until its processes have gone, none can start.
    async fn disconnect(&self, id: ServerId) {
        let Some(link) = self.links.lock().get(&id).cloned() else { return };
        link.retire().await;
        self.links.lock().retain(|_, other| !Arc::ptr_eq(other, &link));
    }
}

impl Engine {
    pub fn servers(&self) -> Result<Vec<Server>> {
        self.services.servers()
    }

    pub fn find_server(&self, name: String) -> Result<Server> {
        let found = self.services.store.read(|tables| tables.find_server(&name))?;
        Ok(self.services.describe_server(found.ok_or(Problem::UnknownServer { name })?))
    }

    pub fn server_tools(&self, id: ServerId) -> Result<Vec<ServerTool>> {
        let tools = self.services.store.read(|tables| tables.server_tools(tables.server(id)?.id));
        let shown = |Tool { name, title, description, read_only, .. }| ServerTool {
            name,
            title,
            description,
            read_only,
        };
        Ok(tools?.into_iter().map(shown).collect())
    }

    pub async fn test_server(&self, id: ServerId) -> Result<Vec<ServerTool>> {
        self.services.server_record(id)?;
        let link = self.services.link(id);
        link.close().await;
        link.try_out().await?;
        self.server_tools(id)
    }

    /// A server that was on only for that bot need not run any longer.
    pub(crate) async fn forget_servers_of_removed_bot(&self) -> Result<()> {
        let records = self.services.store.read(|tables| tables.servers())?;
        for record in records.iter().filter(|record| record.bots.is_empty()) {
            self.services.servers.disconnect(record.id).await;
        }
        if !records.is_empty() {
            self.services.announce_servers();
        }
        Ok(())
    }
}

impl Services {
    pub fn link(self: &Arc<Self>, id: ServerId) -> Arc<Link> {
        let mut links = self.servers.links.lock();
        links.entry(id).or_insert_with(|| Arc::new(Link::new(self, id))).clone()
    }

    /// `None` if it has been removed.
    pub fn server_terms(&self, id: ServerId) -> Option<ServerTerms> {
        let ServerRecord { name, outline, trusts_read_only, bots, .. } =
            self.server_record(id).ok()?;
        let is_program = outline.transport == Transport::Stdio;
        Some(ServerTerms { name, is_program, trusts_read_only, bots })
    }

    fn server_record(&self, id: ServerId) -> Result<ServerRecord> {
        self.store.read(|tables| tables.server(id))
    }

    fn servers(&self) -> Result<Vec<Server>> {
        let records = self.store.read(|tables| tables.servers())?;
        Ok(records.into_iter().map(|record| self.describe_server(record)).collect())
    }

    fn describe_server(&self, record: ServerRecord) -> Server {
        let ServerOutline { transport, summary, value_names } = record.outline;
        let link = self.servers.links.lock().get(&record.id).cloned();
        Server {
            id: record.id,
            name: record.name,
            transport,
            summary,
            value_names,
            bots: record.bots,
            trusts_read_only: record.trusts_read_only,
            tool_count: record.tool_count,
            signed_in: record.token_handle.is_some(),
            state: match record.key_handle {
                Some(_) => link.map(|link| link.state()).unwrap_or_default(),
                None => ServerState::Failed { problem: Problem::ServerSetupMissing },
            },
        }
    }

    /// A program runs outside every sandbox, so the administrator's lock on `host` covers it too.
    fn check_lock(&self, transport: Transport) -> Result<()> {
        match transport == Transport::Stdio && self.locks().local_execution == Some(false) {
            true => Err(Problem::Locked { field: "local_execution".into() }),
            false => Ok(()),
        }
    }

    /// Running turns and open requests take it up too.
    fn servers_changed(&self) {
        self.servers.version.fetch_add(1, Ordering::SeqCst);
        self.rules_changed.send_replace(());
        self.announce_servers();
    }

    fn announce_servers(&self) {
        let _announcing = self.announcing.lock();
        match self.servers() {
            Ok(servers) => self.hub.publish(Event::Servers { servers }),
            Err(problem) => tracing::error!(?problem, "cannot list the MCP servers"),
        }
    }
}
