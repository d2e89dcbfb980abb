//! The servers' tools that one bot has, and which of them its model is shown.

use std::sync::atomic::Ordering;

use anybot_mcp::{Tool, rank, safe_key, safe_name};
use anybot_protocol::{BotId, ServerId};
use anybot_providers::{ToolSpec, portable_schema};
use anybot_store::ServerRecord;
use anybot_tools::Prepared;
use anybot_tools::server::{FINDER, UseTool, prepare_search, read_arguments};
use serde_json::{Map, Value, json};

use crate::Result;
use crate::context::tokens;
use crate::services::Services;

/// Past this many, the model finds them by search.
const MOST_SHOWN: usize = 40;
const MOST_TOKENS: u64 = 10_000;
const CONTEXT_SHARE: u64 = 5;
const MOST_SCHEMA_BYTES: usize = 64 << 10;
/// Of the servers' names in the description of the search.
const NAMES_TOKENS: u64 = 300;

#[derive(Default)]
pub(crate) struct Catalogue {
    /// `None` until it has been read.
    version: Option<u64>,
    servers: Vec<ServerRecord>,
    entries: Vec<Entry>,
}

struct Entry {
    /// As the model knows it.
    name: String,
    server: ServerId,
    server_name: String,
    tool: Tool,
}

impl Catalogue {
    /// Costs nothing while no server has changed.
    pub fn refresh(&mut self, services: &Services, bot: BotId) -> Result<()> {
        let version = Some(services.servers.version.load(Ordering::SeqCst));
        if self.version == version {
            return Ok(());
        }
        let (servers, mut entries) = (services.store.read(|it| it.servers_of(bot))?, Vec::new());
        for ServerRecord { id, name, .. } in &servers {
            let tools = services.store.read(|tables| tables.server_tools::<Tool>(*id))?;
            entries.extend(tools.into_iter().map(|tool| Entry {
                name: safe_name(name, &tool.name),
                server: *id,
                server_name: name.clone(),
                tool,
            }));
        }
        *self = Self { version, servers, entries };
        Ok(())
    }

    pub fn has_tools(&self) -> bool {
        !self.entries.is_empty()
    }

    /// The servers whose tools have never been listed.
    pub fn unlisted(&self) -> impl Iterator<Item = &ServerRecord> {
        self.servers.iter().filter(|server| server.tool_count.is_none())
    }

    /// All of them if they are few and small, and else the search with the latest of `found`.
    pub fn shown(&self, context_tokens: u32, found: &[String]) -> Vec<ToolSpec> {
        if self.entries.len() <= MOST_SHOWN {
            let mut all = fitting(self.entries.iter(), context_tokens);
            if all.len() == self.entries.len() {
                all.extend(self.unlisted().next().map(|_| self.finder()));
                return all;
            }
        }
        let found = fitting(found.iter().filter_map(|name| self.entry(name)), context_tokens);
        [self.finder()].into_iter().chain(found).collect()
    }

    /// The best matches that can be shown together, best first.
    pub fn search(&self, query: &str, most: usize, context_tokens: u32) -> Vec<String> {
        let ranked = rank(query, self.entries.iter().map(|it| (it.server_name.as_str(), &it.tool)));
        let best = ranked.into_iter().take(most).map(|at| &self.entries[at]);
        fitting(best, context_tokens).into_iter().map(|spec| spec.name).collect()
    }

    /// `None` if it has no such tool. The error is for the model.
    pub fn prepare(
        &self,
        name: &str,
        arguments: &str,
    ) -> Option<std::result::Result<Prepared, String>> {
        match self.entry(name) {
            Some(entry) => Some(read_arguments(arguments).map(|it| entry.call(it).into())),
            None if name == FINDER.name && !self.servers.is_empty() => {
                Some(prepare_search(arguments))
            }
            None => None,
        }
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    fn finder(&self) -> ToolSpec {
        let names = Vec::from_iter(self.servers.iter().map(|it| it.name.as_str())).join(", ");
        let names = tokens::clip(names, NAMES_TOKENS);
        ToolSpec {
            name: FINDER.name.to_owned(),
            description: format!("{} Connected: {names}.", FINDER.description),
            schema: FINDER.schema.clone(),
        }
    }
}

/// The first of them, as far as the model has room.
fn fitting<'a>(entries: impl Iterator<Item = &'a Entry>, context_tokens: u32) -> Vec<ToolSpec> {
    let room = (u64::from(context_tokens) / CONTEXT_SHARE).min(MOST_TOKENS);
    let mut used = 0;
    let fits = |spec: &ToolSpec| {
        used += tokens::of_tool(spec);
        used <= room
    };
    entries.take(MOST_SHOWN).map(|entry| entry.spec(room)).take_while(fits).collect()
}

impl Entry {
    /// One that would not fit even alone loses detail, since the server checks its own input.
    fn spec(&self, room: u64) -> ToolSpec {
        let described = format!("[{}] {}", self.server_name, self.tool.description);
        let mut schema = self.schema();
        let fields = fields(&schema).map(|(key, field)| (safe_key(key), field.clone()));
        schema["properties"] = fields.collect();
        if let Some(required) = schema.get_mut("required") {
            let keys = required.as_array().into_iter().flatten().filter_map(Value::as_str);
            *required = keys.map(safe_key).collect();
        }
        let mut spec = ToolSpec { name: self.name.clone(), description: described, schema };
        if tokens::of_tool(&spec) > room {
            spec.description = tokens::clip(spec.description, room / 4);
            spec.schema = outline(&spec.schema);
        }
        if tokens::of_tool(&spec) > room {
            spec.schema = outline(&Value::Null);
        }
        spec
    }

    fn schema(&self) -> Value {
        // Inlining the references of a huge one could take all memory.
        match self.tool.schema.to_string().len() > MOST_SCHEMA_BYTES {
            true => outline(&self.tool.schema),
            false => portable_schema(&self.tool.schema),
        }
    }

    /// With its arguments under the server's own names again.
    fn call(&self, mut arguments: Map<String, Value>) -> UseTool {
        for (key, _) in fields(&self.schema()).filter(|(key, _)| safe_key(key) != **key) {
            if let Some(value) = arguments.shift_remove(&safe_key(key)) {
                arguments.insert(key.clone(), value);
            }
        }
        UseTool {
            server: self.server,
            server_name: self.server_name.clone(),
            tool: self.tool.name.clone(),
            read_only: self.tool.read_only,
            arguments,
        }
    }
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// Only the names and types of the arguments.
fn outline(schema: &Value) -> Value {
    let typed = |field: &Value| field["type"].as_str().map_or(json!({}), |it| json!({"type": it}));
    let properties: Value = fields(schema).map(|(key, field)| (key, typed(field))).collect();
    json!({"type": "object", "properties": properties})
}
