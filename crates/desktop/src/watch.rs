//! Follows whichever engine is running, without polling. It never starts one.

use std::convert::Infallible;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anybot_client::{Address, Client};
use anybot_protocol::Event;
use anybot_protocol::request::{GetSettings, ListBots, SubscribeOverview};
use notify::{RecursiveMode, Watcher};

use crate::shell::{Inbox, Message};
use crate::team::Team;

/// For when the engine's file cannot tell: it is missing, or its engine has dropped the connection.
const RETRY: Duration = Duration::from_secs(1);

pub fn start(engine_file: PathBuf, inbox: Inbox) {
    thread::spawn(move || {
        loop {
            if let Ok(address) = wait_for_engine(&engine_file) {
                let Err(_lost) = follow(&address, &inbox);
                inbox.send(Message::Team(None));
            }
            thread::sleep(RETRY);
        }
    });
}

fn wait_for_engine(engine_file: &Path) -> Result<Address, Box<dyn Error>> {
    if let Some(address) = Address::of_running_engine(engine_file)? {
        return Ok(address);
    }
    // An engine rewrites the file when it is ready.
    let (changed, changes) = mpsc::sync_channel(1);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = changed.try_send(());
        }
    })?;
    watcher.watch(engine_file, RecursiveMode::NonRecursive)?;
    // It may have done so before the watch began.
    if let Some(address) = Address::of_running_engine(engine_file)? {
        return Ok(address);
    }
    changes.recv()?;
    Ok(Address::of_running_engine(engine_file)?.ok_or("the file changed without an engine")?)
}

fn follow(address: &Address, inbox: &Inbox) -> Result<Infallible, Box<dyn Error>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut client = Client::connect(address).await?;
        client.call(SubscribeOverview {}).await?;
        loop {
            let settings = client.call(GetSettings {}).await?;
            let mut team = Team::new(address.port, settings, client.call(ListBots {}).await?);
            inbox.send(Message::Team(Some(team.clone())));
            loop {
                let event = client.event().await?;
                if matches!(event, Event::Resync) {
                    break;
                }
                if team.apply(event) {
                    inbox.send(Message::Team(Some(team.clone())));
                }
            }
        }
    })
}
