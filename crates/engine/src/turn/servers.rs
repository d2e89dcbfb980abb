//! The tools of MCP servers, and the search for them.

use std::time::Duration;

use anybot_providers::ToolSpec;
use anybot_store::Bounds;
use anybot_tools::Output;
use anybot_tools::server::{FindTools, ServerCall, UseTool, fenced};
use futures_util::future::join_all;

use super::Turn;
use crate::context::tokens;
use crate::servers::Catalogue;
use crate::{Result, pictures};

const MOST_FOUND: usize = 5;
/// Of the tools that a context has found, the latest stay with it.
const MOST_KEPT: usize = 20;
/// One server that will not start must not hold up every search among the others.
const LISTING_PATIENCE: Duration = Duration::from_secs(10);
const MOST_RESULT_TOKENS: u64 = 25_000;
/// For the fence and a note.
const FRAME_TOKENS: u64 = 50;

impl Turn<'_> {
    /// The tools, and their size in tokens. A helper has none.
    pub(super) fn server_tools(
        &mut self,
        context_tokens: u32,
        bounds: &Bounds,
    ) -> Result<(Vec<ToolSpec>, u64)> {
        if self.lane.helper().is_none() {
            self.catalogue.refresh(&self.worker.services, self.worker.id)?;
        }
        let tools = self.catalogue.shown(context_tokens, &bounds.found);
        let size = tools.iter().map(tokens::of_tool).sum();
        Ok((tools, size))
    }

    pub(super) async fn run_on_server(&self, call: ServerCall) -> Result<Output> {
        match call {
            ServerCall::Find(call) => self.find_tools(call).await,
            ServerCall::Use(call) => self.use_tool(call).await,
        }
    }

    async fn use_tool(&self, UseTool { server, tool, arguments, .. }: UseTool) -> Result<Output> {
        let services = &self.worker.services;
        // Found first, so that nothing can fail between the deed and its record.
        let room = self.result_room().await?.min(MOST_RESULT_TOKENS).saturating_sub(FRAME_TOKENS);
        // A server reads with the person's rights or logins.
        self.worker.mark_private(self.running)?;
        let answer = match services.link(server).call(&tool, arguments).await {
            Ok(answer) => answer,
            Err(setback) => return Ok(Output::failure(setback.for_model())),
        };
        let (count, mut sent) = (answer.pictures.len(), answer.pictures.into_iter());
        let first_sound = move |_: &_| Ok(sent.find_map(|it| pictures::fit(&it)));
        let picture = services.blocking(first_sound).await?.map(|picture| picture.bytes);
        let text = match (answer.text.trim().is_empty(), &picture) {
            (false, _) => fenced(&tokens::clip(answer.text, room)),
            (true, Some(_)) => "The tool returned a picture.".to_owned(),
            (true, None) => "The tool returned no text.".to_owned(),
        };
        let left_out = count - usize::from(picture.is_some());
        let mut output = Output { text, failed: answer.is_error, picture, ..Output::default() };
        if left_out > 0 {
            output.add_note(&format!("Pictures that could not be shown to you: {left_out}."));
        }
        Ok(output)
    }

    /// Returns a line for each server that could not be listed.
    async fn list_the_unlisted(&self) -> String {
        let patience = if self.catalogue.has_tools() { LISTING_PATIENCE } else { Duration::MAX };
        let trials = self.catalogue.unlisted().map(|server| async move {
            let link = self.worker.services.link(server.id);
            let trial = tokio::spawn(async move { link.discover().await });
            let why = match tokio::time::timeout(patience, trial).await {
                Ok(listed) => listed.ok()?.err()?.for_model(),
                Err(_) => "It is still starting. Search again later.".to_owned(),
            };
            Some(format!("\n{:?} is not available: {why}", server.name))
        });
        join_all(Vec::from_iter(trials)).await.into_iter().flatten().collect()
    }

    async fn find_tools(&self, FindTools { query }: FindTools) -> Result<Output> {
        let services = &self.worker.services;
        let troubles = self.list_the_unlisted().await;
        let mut catalogue = Catalogue::default();
        catalogue.refresh(services, self.worker.id)?;
        let context_tokens = services.choose(&self.wanted).await?.context_tokens;
        let found = catalogue.search(&query, MOST_FOUND, context_tokens);
        services.store.write(|tables| {
            let mut bounds = tables.bounds(self.lane)?;
            let earlier = bounds.found.into_iter().filter(|name| !found.contains(name));
            bounds.found = found.iter().cloned().chain(earlier).take(MOST_KEPT).collect();
            tables.save_bounds(self.lane, &bounds)
        })?;
        Ok(Output::success(match found.is_empty() {
            true => format!("No tool matches. Try other words, or a service's name.{troubles}"),
            false => format!("You can now call: {}.{troubles}", found.join(", ")),
        }))
    }
}
