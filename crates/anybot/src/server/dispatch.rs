//! Hands each request to the engine.

use std::time::Instant;

use anybot_engine::Result;
use anybot_platform::login;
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
    engine.vet(&request)?;
    answers! { request;
        // The subscription belongs to the socket, which has made it.
        Subscribe { .. } => (),
        SubscribeOverview {} => (),
        GetSettings {} => engine.settings()?,
        SaveSettings { settings, from } => engine.save_settings(settings, from).await?,
        NewUrl {} => format!("{}/#code={}", server.address.url(), server.access.new_code(Instant::now())?),
        SignOutViews {} => engine.sign_out_views().await.map(|()| server.access.sign_out_views())?,
        Doctor {} => engine.doctor().await?,
        CopyDatabase {} => engine.copy_database().await?,
        Quit {} => server.quit_asked.cancel(),
        Restart {} => server.restart().await?,
        GetUpdate {} => server.updates.ready(),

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

        ListRequests {} => engine.requests(),
        AnswerRequest { request, answer } => engine.answer_request(request, answer).await?,
        ListGrants {} => engine.grants()?,
        SetGrant { grant, level } => engine.set_grant(grant, Some(level)).await?,
        RemoveGrant { grant } => engine.set_grant(grant, None).await?,
        ListLog { before } => engine.log(before)?,
        GetLocks {} => engine.locks()?,
        CheckSandbox {} => engine.check_sandbox().await,

        ListComputers {} => engine.computers()?,
        AddComputer { computer, accept_key } => engine.add_computer(computer, accept_key).await?,
        TestComputer { name } => engine.test_computer(name).await?,
        RemoveComputer { name } => engine.remove_computer(name).await?,

        ListProfiles {} => engine.profiles()?,
        FindProfile { name, bot } => engine.find_profile(name, bot)?,
        AddProfile { name } => engine.add_profile(name).await?,
        UseProfile { bot, profile } => engine.use_profile(bot, profile).await?,
        OpenProfileWindow { profile } => engine.open_profile_window(profile).await?,
        RemoveProfile { profile } => engine.remove_profile(profile).await?,
        TakeOver { bot, surface } => engine.take_over(bot, surface).await?,
        HandBack { bot } => engine.hand_back(bot).await?,
        GetSearchService {} => engine.search_service()?,
        SetSearchService { service, key } => engine.set_search_service(service, key).await?,

        ListNotes { bot } => engine.notes(bot)?,
        AddNote { bot, text } => engine.add_note(bot, &text).await?,
        EditNote { bot, note, text } => engine.edit_note(bot, note, &text).await?,
        RemoveNote { bot, note } => engine.remove_note(bot, note).await?,
        ExportChat { bot, after } => engine.export_chat(bot, after).await?,
        SaveChat { bot } => engine.save_chat(bot).await?,
        ShowExport { path } => engine.show_export(path).await?,

        ListServers {} => engine.servers()?,
        FindServer { name } => engine.find_server(name)?,
        AddServer { name, target, values, bots } => engine.add_server(name, target, values, bots).await?,
        ImportServers { json, bots, preview } => engine.import_servers(json, bots, preview).await?,
        UpdateServer { server, name, target, values } => engine.update_server(server, name, target, values).await?,
        RemoveServer { server } => engine.remove_server(server).await?,
        SwitchServer { server, bot, on } => engine.switch_server(server, bot, on).await?,
        TrustServer { server, read_only } => engine.trust_server(server, read_only).await?,
        ListServerTools { server } => engine.server_tools(server)?,
        TestServer { server } => engine.test_server(server).await?,
        SignInServer { server } => engine.sign_in_server(server).await?,
        SignOutServer { server } => engine.sign_out_server(server).await?,

        FindChanges { bot, turn } => engine.find_changes(bot, turn)?,
        ListChanges { bot, item, from } => engine.list_changes(bot, item, from).await?,
        ShowChange { bot, item, index } => engine.show_change(bot, item, index).await?,
        Undo { bot, item, redo } => engine.undo(bot, item, redo).await?,
        ListRecoveryPoints { bot } => engine.recovery_points(bot).await?,
        RecoverComputer { bot, turn } => engine.recover_computer(bot, turn).await?,

        ListRoutines {} => engine.routines()?,
        FindRoutine { name } => engine.find_routine(name)?,
        AddRoutine { bot, draft } => engine.save_routine(None, bot, draft, None).await?,
        UpdateRoutine { routine, bot, draft } => engine.save_routine(Some(routine), bot, draft, None).await?,
        PauseRoutine { routine, paused } => engine.pause_routine(routine, paused).await?,
        RunRoutine { routine } => engine.run_routine(routine, None).await?,
        RemoveRoutine { routine } => engine.remove_routine(routine).await?,
        ListRuns { routine, before } => engine.runs(routine, before)?,
        PreviewSchedule { schedule, created_ms, after_ms, count } => engine.preview_schedule(PreviewSchedule { schedule, created_ms, after_ms, count })?,
        SetWebhookSecret { routine, secret } => engine.set_webhook_secret(routine, secret).await?,

        ListSkills {} => engine.skills()?,
        AddSkills { source, bot, replace } => engine.add_skills(&source, bot, replace).await?,
        ReadSkill { name } => engine.read_skill(name).await?,
        SwitchSkill { name, bot, on } => engine.switch_skill(name, bot, on).await?,
        RemoveSkill { name } => engine.remove_skill(name).await?,

        ExportTemplate { bot } => engine.export_template(bot).await?,
        SaveTemplate { bot } => engine.save_template(bot).await?,
        PreviewTemplate { text } => engine.preview_template(text).await?,
        ImportTemplate { text, name, provider, model } => engine.import_template(text, name, provider, model).await?,

        // This too belongs to the socket.
        ReportFocus { .. } => (),
        CheckNotifications {} => server.notifier.check().await,
        GetStartAtLogin {} => login::is_on(&server.folders),
        SetStartAtLogin { on } => match on {
            true => login::turn_on(&server.folders, &server.program)?,
            false => login::turn_off(&server.folders)?,
        },
    }
}
