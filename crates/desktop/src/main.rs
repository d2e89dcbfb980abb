//! AnyBot's native shell: a web view on the engine's address, menus and a tray icon.
//!
//! The engine is a separate process, so closing the window leaves the bots working.

mod command;
mod engine;
mod failure;
mod geometry;
mod instance;
mod links;
mod renewal;
mod shell;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
mod system;
mod team;
mod tray;
mod watch;
mod window;
mod words;

use std::process::ExitCode;
use std::thread;

use anybot_platform::Folders;
use anybot_protocol::BotId;
use tauri::RunEvent;
use tauri::http::Response;

use crate::command::Command;
use crate::failure::Failure;
use crate::instance::{Instance, Wish};
use crate::shell::{Inbox, Message, Shell};
use crate::words::Words;

fn main() -> ExitCode {
    if is_given(renewal::VERSION) {
        println!("anybot-desktop {}", env!("CARGO_PKG_VERSION"));
        return ExitCode::SUCCESS;
    }
    run().unwrap_or_else(|failure| {
        system::alert(&failure.report(&Words::new(None)));
        ExitCode::FAILURE
    })
}

fn is_given(flag: &str) -> bool {
    std::env::args_os().any(|argument| argument == flag)
}

fn run() -> Result<ExitCode, Failure> {
    // Read first, since GTK takes it out of the environment.
    let activation = std::env::var("XDG_ACTIVATION_TOKEN").ok();
    renewal::installed();
    let has_window = !is_given(renewal::NO_WINDOW);
    // A click on a notification names its bot.
    let bot = std::env::args_os()
        .find_map(|argument| argument.to_str()?.strip_prefix("--bot=")?.parse().ok())
        .map(BotId);
    let folders = Folders::find().map_err(Failure::DataFolder)?;
    let Some(instance) = Instance::claim(&folders.data, &Wish { activation, bot })? else {
        return Ok(ExitCode::SUCCESS);
    };
    system::prepare()?;
    // The page gets no IPC: no transport script, no `ipc:` address, no command and no capability.
    let app = tauri::Builder::default()
        .invoke_system("")
        .register_uri_scheme_protocol("ipc", |_, _| Response::new(Vec::new()))
        .build(tauri::generate_context!())?;

    let (inbox, messages) = Inbox::new();
    inbox.send(if has_window { Message::Show { activation: None } } else { Message::Team(None) });
    if let Some(bot) = bot {
        inbox.send(Message::Page(Command::OpenBot { bot }));
    }
    instance.answer_later_starts(inbox.clone());
    watch::start(folders.engine_file(), inbox.clone());
    let shell = Shell::new(app.handle().clone(), folders, inbox.clone());
    let mut waiting = Some((shell, messages));

    let status = app.run_return(move |_, event| match event {
        RunEvent::Ready => {
            if let Some((shell, messages)) = waiting.take() {
                thread::spawn(move || shell.run(&messages, has_window));
            }
        }
        // The shell decides whether it outlives its window.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        event => system::handle(event, &inbox),
    });
    renewal::carry_out().map_err(|error| Failure::Window(error.to_string()))?;
    Ok(if status == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
