//! Starting, reaching and ending the engine.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anybot_client::{Address, Client};
use anybot_platform::{Folders, program};
use anybot_protocol::request::{Quit, Restart};
use serde_json::json;

use crate::failure::Failure;
use crate::server::successor::engine_command;

const PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(10);

/// `None` when no engine runs, or the one that does is still starting or already quitting.
pub async fn connect_if_running(folders: &Folders) -> Result<Option<Client>, Failure> {
    let Some(address) = Address::of_running_engine(&folders.engine_file())? else {
        return Ok(None);
    };
    let connected = tokio::time::timeout(PATIENCE, Client::connect(&address)).await;
    Ok(connected.map_err(|_| unresponsive(address.pid))?.ok())
}

pub async fn connect(folders: &Folders) -> Result<Client, Failure> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(client) = connect_if_running(folders).await? {
            return Ok(client);
        }
        match Address::of_running_engine(&folders.engine_file())? {
            Some(address) if Instant::now() > deadline => return Err(unresponsive(address.pid)),
            Some(_) => tokio::time::sleep(POLL).await,
            None if Instant::now() > deadline => {
                return Err(Failure::Message("cli-engine-lost", json!({})));
            }
            // Another command may have started one at the same moment, which serves as well.
            None => match start(folders) {
                Err(failure) if Address::of_running_engine(&folders.engine_file())?.is_none() => {
                    return Err(failure);
                }
                _ => {}
            },
        }
    }
}

/// Returns once the engine's process has ended.
pub async fn quit(folders: &Folders, mut client: Client) -> Result<(), Failure> {
    // The engine may close the connection before it replies.
    let _ = client.call(Quit {}).await;
    let (pid, deadline) = (client.hello.pid, Instant::now() + PATIENCE);
    drop(client);
    while Address::of_running_engine(&folders.engine_file())?
        .is_some_and(|address| address.pid == pid)
    {
        if Instant::now() > deadline {
            return Err(unresponsive(pid));
        }
        tokio::time::sleep(POLL).await;
    }
    Ok(())
}

/// Returns once the next engine is up. One started from here would be outside the service.
pub async fn restart_service(folders: &Folders, mut client: Client) -> Result<(), Failure> {
    let old = Address::of_running_engine(&folders.engine_file())?;
    if let Err(anybot_client::Error::Refused(problem)) = client.call(Restart {}).await {
        return Err(problem.into());
    }
    let (pid, deadline) = (client.hello.pid, Instant::now() + 2 * PATIENCE);
    drop(client);
    loop {
        let now = Address::of_running_engine(&folders.engine_file())?;
        if now.is_some() && now != old {
            return Ok(());
        }
        if Instant::now() > deadline {
            let lost = Failure::Message("cli-engine-lost", json!({}));
            return Err(now.map_or(lost, |_| unresponsive(pid)));
        }
        tokio::time::sleep(POLL).await;
    }
}

/// Returns when the new engine has printed its address, or has ended.
fn start(folders: &Folders) -> Result<(), Failure> {
    let mut command = engine_command(&program::installed()?, folders);
    command.args(["serve", "--detached"]);
    let mut engine =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    if engine.stdout.take().and_then(|stdout| BufReader::new(stdout).lines().next()).is_some() {
        return Ok(());
    }
    let mut complaint = String::new();
    engine.stderr.take().map(|mut stderr| stderr.read_to_string(&mut complaint)).transpose()?;
    let status = engine.wait()?;
    Err(match complaint.trim() {
        "" => Failure::Message("cli-engine-lost", json!({ "detail": status.to_string() })),
        complaint => Failure::Relayed(complaint.to_owned()),
    })
}

fn unresponsive(pid: u32) -> Failure {
    Failure::Message("cli-engine-unresponsive", json!({ "pid": pid }))
}
