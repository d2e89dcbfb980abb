//! Hands each request to the engine.

use std::time::Instant;

use anybot_engine::Result;
use anybot_protocol::request::*;
use serde_json::{Value, json};

use super::Server;

/// Holds each arm to the type of reply that the protocol promises for its request.
macro_rules! answers {
    ($request:expr; $($call:ident $fields:tt => $reply:expr,)*) => {
        match $request {
            $(Request::$call($call $fields) => {
                let reply: <$call as Call>::Reply = $reply;
                Ok(json!(reply))
            })*
        }
    };
}

pub async fn answer(server: &Server, request: Request) -> Result<Value> {
    let engine = &server.engine;
    answers! { request;
        // The subscription belongs to the socket, which has made it.
        Subscribe { .. } => (),
        SubscribeOverview {} => (),
        GetSettings {} => engine.settings()?,
        SaveSettings { settings, from } => engine.save_settings(settings, from).await?,
        NewUrl {} => format!("{}/#code={}", server.address.url(), server.access.new_code(Instant::now())?),
        SignOutViews {} => engine.sign_out_views().await.map(|()| server.access.sign_out_views())?,
        Doctor {} => engine.doctor().await?,
        Quit {} => server.quit_asked.cancel(),

        ListPresets {} => engine.presets(),
        Discover {} => engine.discover().await,
        AddDiscovered { name } => engine.add_discovered(name).await?,
        ListProviders {} => engine.providers()?,
        FindProvider { name } => engine.find_provider(name)?,
        AddProvider { settings, key } => engine.save_provider(None, settings, key).await?,
        UpdateProvider { provider, settings, key } => engine.save_provider(Some(provider), settings, key).await?,
        RemoveProvider { provider } => engine.remove_provider(provider).await?,
        ListModels { provider } => engine.models(provider).await?,

        ListBots {} => engine.bots()?,
        FindBot { name } => engine.find_bot(name)?,
        AddBot { settings } => engine.add_bot(settings).await?,
        UpdateBot { bot, settings, from } => engine.update_bot(bot, settings, from.as_deref()).await?,
        MakePrimary { bot } => engine.make_primary(bot).await?,
        RemoveBot { bot } => engine.remove_bot(bot).await?,
        RestartBot { bot } => engine.restart_bot(bot).await?,

        SendMessage { bot, text, attachments } => engine.send(bot, text, attachments).await?,
        GetDraft { bot } => engine.draft(bot)?,
        SaveDraft { bot, text } => engine.save_draft(bot, &text)?,
        MarkRead { bot } => engine.mark_read(bot)?,
        Search { query } => engine.search(query).await?,
        OpenFile { bot, path } => engine.open_file(bot, path).await?,
        ShowFile { bot, path } => engine.show_file(bot, path).await?,
        Resume { bot, offer } => engine.resume(bot, offer)?,
        RetryNow { bot } => engine.retry_now(bot)?,
        Stop { bot } => engine.stop(bot).await?,
        NewTopic { bot } => engine.new_topic(bot)?,
        History { bot, before, after, limit } => engine.history(bot, before, after, limit)?,
        ListTurns { bot, after } => engine.turns(bot, after)?,
        ListUsage { bot, days } => engine.usage(bot, days)?,
    }
}
