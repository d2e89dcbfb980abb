//! Adding, changing and removing servers.

use std::sync::Arc;

use anybot_mcp::{Config, Entry};
use anybot_protocol::{
    BotId, ImportedServer, Problem, Secret, Server, ServerId, ServerState, ServerTarget,
    ServerValue,
};
use anybot_store::{ServerOutline, Tables};
use futures_util::StreamExt;

use super::link::Link;
use super::{problems, setup};
use crate::providers::discard_key;
use crate::services::Services;
use crate::{Engine, Result, validate};

const MOST_SERVERS: usize = 100;
const TRIALS_AT_ONCE: usize = 4;

impl Engine {
    pub async fn add_server(
        &self,
        name: String,
        target: ServerTarget,
        values: Vec<ServerValue>,
        bots: Vec<BotId>,
    ) -> Result<Server> {
        let config = setup::build(None, Some(target), Some(values))?;
        let _editing = self.services.servers.editing.lock().await;
        let name = self.services.vet_server(&name, &config, &[], None)?;
        let id = self.services.blocking(move |it| it.save_server(&name, &config, &bots)).await?;
        self.try_out([id]);
        self.edited(id).await
    }

    pub async fn import_servers(
        &self,
        json: Secret,
        bots: Vec<BotId>,
        preview: bool,
    ) -> Result<Vec<ImportedServer>> {
        let entries = anybot_mcp::parse(json.reveal()).map_err(problems::of_flaw)?;
        let _editing = self.services.servers.editing.lock().await;
        let (mut report, mut previewed, mut to_try) = (Vec::new(), Vec::new(), Vec::new());
        for Entry { name, enabled, config } in entries {
            let (name, outline) =
                (name.unwrap_or_default(), config.as_ref().ok().map(setup::outline));
            let added = async {
                let config = config.map_err(problems::of_flaw)?;
                let wanted = validate::line("name", &name)?;
                let bare = self.services.blocking(move |it| it.bare_server(&wanted)).await?;
                let name = self.services.vet_server(&name, &config, &previewed, bare)?;
                if preview {
                    previewed.push(name);
                    return Ok(None);
                }
                let bots = if enabled { bots.clone() } else { Vec::new() };
                let save = move |services: &Services| match bare {
                    Some(id) => services.refill_server(id, &config, &bots).map(|()| id),
                    None => services.save_server(&name, &config, &bots),
                };
                self.services.blocking(save).await.map(Some)
            };
            let added = added.await;
            let id = added.clone().ok().flatten();
            to_try.extend(id.filter(|_| enabled));
            let (transport, summary) = outline.map(|it| (it.transport, it.summary)).unzip();
            report.push(ImportedServer { name, transport, summary, id, problem: added.err() });
        }
        if !preview {
            self.try_out(to_try);
            self.services.servers_changed();
        }
        Ok(report)
    }

    pub async fn update_server(
        &self,
        id: ServerId,
        name: Option<String>,
        target: Option<ServerTarget>,
        values: Option<Vec<ServerValue>>,
    ) -> Result<Server> {
        let name = name.map(|name| validate::line("name", &name)).transpose()?;
        let _editing = self.services.servers.editing.lock().await;
        let change = move |services: &Services| services.change_server(id, name, target, values);
        if self.services.blocking(change).await? {
            self.services.servers.disconnect(id).await;
            self.try_out([id]);
        }
        self.edited(id).await
    }

    pub async fn remove_server(&self, id: ServerId) -> Result<()> {
        let _editing = self.services.servers.editing.lock().await;
        let removed = self.services.store.write(|tables| {
            let record = tables.server(id)?;
            tables.remove_server(id).map(|()| record)
        })?;
        self.services.servers_changed();
        self.services.servers.disconnect(id).await;
        let keys = [removed.key_handle, removed.token_handle];
        self.services.blocking(move |services| services.discard_keys(keys)).await
    }

    pub async fn switch_server(&self, id: ServerId, bot: BotId, on: bool) -> Result<Server> {
        let _editing = self.services.servers.editing.lock().await;
        self.services.store.write(|tables| tables.switch_server(id, bot, on))?;
        if self.services.server_record(id)?.bots.is_empty() {
            self.services.servers.disconnect(id).await;
        }
        self.edited(id).await
    }

    pub async fn trust_server(&self, id: ServerId, read_only: bool) -> Result<Server> {
        self.services.store.write(|tables| tables.trust_server(id, read_only))?;
        self.edited(id).await
    }

    async fn edited(&self, id: ServerId) -> Result<Server> {
        self.services.servers_changed();
        self.services.sync().await?;
        Ok(self.services.describe_server(self.services.server_record(id)?))
    }

    /// Lists their tools in the background. Their states tell the outcome.
    fn try_out(&self, ids: impl IntoIterator<Item = ServerId>) {
        let links: Vec<_> = ids.into_iter().map(|id| self.services.link(id)).collect();
        links.iter().for_each(|link| link.set_state(ServerState::Starting));
        let trial = |link: Arc<Link>| async move { drop(link.try_out().await) };
        tokio::spawn(futures_util::stream::iter(links).for_each_concurrent(TRIALS_AT_ONCE, trial));
    }
}

impl Services {
    /// The name as it would be stored. `others` are about to be added too, and `bare` is refilled.
    fn vet_server(
        &self,
        name: &str,
        config: &Config,
        others: &[String],
        bare: Option<ServerId>,
    ) -> Result<String> {
        let name = validate::line("name", name)?;
        self.check_lock(setup::outline(config).transport)?;
        setup::as_key(config)?;
        let (all, same) = self.store.read(|it| Ok((it.servers()?, it.find_server(&name)?)))?;
        let is_taken = same.is_some() && bare.is_none();
        if is_taken || others.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            return Err(Problem::NameTaken { name });
        }
        if bare.is_none() && all.len() + others.len() >= MOST_SERVERS {
            return Err(Problem::TooMany { field: "servers".into(), limit: MOST_SERVERS as u64 });
        }
        Ok(name)
    }

    /// The server of this name, if it has no set-up, as after a restore.
    fn bare_server(&self, name: &str) -> Result<Option<ServerId>> {
        let Some(record) = self.store.read(|it| it.find_server(name))? else { return Ok(None) };
        let loaded = setup::load(self, &record);
        Ok(matches!(loaded, Err(Problem::ServerSetupMissing)).then_some(record.id))
    }

    fn refill_server(&self, id: ServerId, config: &Config, bots: &[BotId]) -> Result<()> {
        self.replace_setup(id, config, true, |tables| {
            bots.iter().try_for_each(|bot| tables.switch_server(id, *bot, true))
        })
    }

    fn save_server(&self, name: &str, config: &Config, bots: &[BotId]) -> Result<ServerId> {
        let id = self.with_setup(config, |tables, outline, key| {
            let id = tables.add_server(name, outline, key)?;
            bots.iter().try_for_each(|bot| tables.switch_server(id, *bot, true)).map(|()| id)
        })?;
        self.store.sync().map(|()| id)
    }

    /// Whether its set-up has changed.
    fn change_server(
        &self,
        id: ServerId,
        name: Option<String>,
        target: Option<ServerTarget>,
        values: Option<Vec<ServerValue>>,
    ) -> Result<bool> {
        let rename =
            |tables: &Tables<'_>| name.iter().try_for_each(|it| tables.rename_server(id, it));
        if target.is_none() && values.is_none() {
            return self.store.write(rename).map(|()| false);
        }
        let old = match setup::load(self, &self.server_record(id)?) {
            Err(Problem::ServerSetupMissing) => None,
            loaded => Some(loaded?),
        };
        let is_other = target.is_some();
        let config = setup::build(old.as_ref(), target, values)?;
        if !is_other && old.as_ref() == Some(&config) {
            return self.store.write(rename).map(|()| false);
        }
        self.check_lock(setup::outline(&config).transport)?;
        self.replace_setup(id, &config, is_other, rename).map(|()| true)
    }

    /// Another program or address inherits neither trust nor a sign-in.
    fn replace_setup(
        &self,
        id: ServerId,
        config: &Config,
        is_other: bool,
        also: impl FnOnce(&Tables<'_>) -> Result<()>,
    ) -> Result<()> {
        let replaced = self.with_setup(config, |tables, outline, key| {
            let record = tables.server(id)?;
            also(tables)?;
            tables.set_server_setup(id, outline, key)?;
            if is_other {
                tables.distrust_server(id)?;
            }
            Ok([record.key_handle, record.token_handle.filter(|_| is_other)])
        })?;
        self.discard_keys(replaced)
    }

    /// The key is stored before the record that names it, and removed again if that fails.
    fn with_setup<T>(
        &self,
        config: &Config,
        write: impl FnOnce(&Tables<'_>, &ServerOutline, &str) -> Result<T>,
    ) -> Result<T> {
        let key = self.keys.save(&setup::as_key(config)?)?;
        let written = self.store.write(|tables| write(tables, &setup::outline(config), &key));
        written.inspect_err(|_| discard_key(self, Some(&key)))
    }

    /// Only once no record on the disk names them.
    fn discard_keys(&self, handles: [Option<String>; 2]) -> Result<()> {
        self.store.sync()?;
        handles.iter().for_each(|handle| discard_key(self, handle.as_deref()));
        Ok(())
    }
}
