//! Starts and ends the engine, through the `anybot` program.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anybot_client::{Address, Client, Error};
use anybot_platform::Folders;
use anybot_platform::program::companion;
use anybot_protocol::Language;
use anybot_protocol::request::Restart;
use url::{Host, Url};

use crate::failure::Failure;
use crate::renewal;

const PATIENCE: Duration = Duration::from_secs(45);
const LAST_COPY: &str = "restore --last-copy";

/// Starts the engine if it is not running.
pub fn signed_in_address() -> Result<Url, Failure> {
    let printed = run("url", Failure::EngineStart)?;
    local_address(&printed).ok_or(Failure::EngineStart(printed))
}

/// Returns once the engine has ended.
pub fn quit() -> Result<(), Failure> {
    run("quit", Failure::EngineQuit).map(drop)
}

/// Whether `anybot` named the command, as it does in every language when there is a good copy.
pub fn advises_last_copy(said: &str) -> bool {
    said.contains(LAST_COPY)
}

/// Returns what the person should know. It refuses unless the database is damaged.
pub fn restore_last_copy() -> Result<String, Failure> {
    run(LAST_COPY, Failure::Restore)
}

/// A running engine is asked itself, since it refuses to give way to a broken or older program.
pub fn restart(folders: &Folders, language: Option<Language>) -> Result<(), Failure> {
    let running = Address::of_running_engine(&folders.engine_file());
    let Some(address) = running.map_err(Failure::DataFolder)? else {
        return run("restart", Failure::EngineStart).map(drop);
    };
    let ask = async { Client::connect(&address).await?.call(Restart {}).await };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| Failure::EngineRestart(error.to_string()))?;
    let said = match runtime.block_on(async { tokio::time::timeout(PATIENCE, ask).await }) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(Error::Refused(problem))) => {
            anybot_words::Words::new(language, |_| "").problem(&problem)
        }
        Ok(Err(lost)) => lost.to_string(),
        Err(late) => late.to_string(),
    };
    Err(Failure::EngineRestart(said))
}

fn run(command: &str, failed: fn(String) -> Failure) -> Result<String, Failure> {
    let output = Command::new(program()).args(command.split(' ')).stdin(Stdio::null()).output();
    let output = output.map_err(Failure::ProgramMissing)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    Err(failed(match String::from_utf8_lossy(&output.stderr).trim() {
        "" => output.status.to_string(),
        said => said.to_owned(),
    }))
}

/// The copy beside this program comes first, since the two were built together.
fn program() -> PathBuf {
    companion(renewal::installed(), "anybot").unwrap_or_else(|| "anybot".into())
}

fn local_address(printed: &str) -> Option<Url> {
    let address = Url::parse(printed.lines().next()?).ok()?;
    let loopback = matches!(address.host()?, Host::Ipv4(ip) if ip.is_loopback());
    (address.scheme() == "http" && loopback).then_some(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_keeps_its_code() {
        let address = local_address("http://127.0.0.1:4100/#code=abc\n").unwrap();
        assert_eq!(address.as_str(), "http://127.0.0.1:4100/#code=abc");
    }

    #[test]
    fn only_a_loopback_page_is_an_address() {
        for printed in ["", "starting", "http://example.com/", "http://192.0.2.1/", "file:///a"] {
            assert_eq!(local_address(printed), None, "{printed}");
        }
    }
}
