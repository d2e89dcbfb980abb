//! Asks the `anybot` program where the view is. That starts the engine if it is not running.

use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};

use url::{Host, Url};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot run `anybot`: {0}. Install it beside this program or on the PATH")]
    Missing(std::io::Error),
    #[error("`anybot url` failed ({0})")]
    Failed(ExitStatus),
    #[error("`anybot url` did not print an address on this computer")]
    NoAddress,
}

pub fn signed_in_address() -> Result<Url, Error> {
    let output = Command::new(program())
        .arg("url")
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output()
        .map_err(Error::Missing)?;
    if !output.status.success() {
        return Err(Error::Failed(output.status));
    }
    local_address(&String::from_utf8_lossy(&output.stdout)).ok_or(Error::NoAddress)
}

/// The copy beside this program comes first, since the two were built together.
fn program() -> PathBuf {
    let name = format!("anybot{}", std::env::consts::EXE_SUFFIX);
    std::env::current_exe()
        .map(|window| window.with_file_name(&name))
        .ok()
        .filter(|beside| beside.is_file())
        .unwrap_or_else(|| name.into())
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
