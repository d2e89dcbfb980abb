//! How `ssh` is started: the person's config, under options that it cannot override.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anybot_protocol::{Problem, SshComputer};
use tokio::process::Command;
use tokio::time::timeout;

use super::{KnownHosts, failed};

const CONFIG_TIME: Duration = Duration::from_secs(20);

const FIXED: [&str; 19] = [
    "BatchMode=yes",
    "CheckHostIP=no",
    "ClearAllForwardings=yes",
    "ConnectTimeout=20",
    "ControlPersist=no",
    "EscapeChar=none",
    "FingerprintHash=sha256",
    "ForwardAgent=no",
    "ForwardX11=no",
    "LogLevel=ERROR",
    "NoHostAuthenticationForLocalhost=no",
    "PermitLocalCommand=no",
    "RemoteCommand=none",
    "RequestTTY=no",
    "ServerAliveCountMax=3",
    "ServerAliveInterval=10",
    "StrictHostKeyChecking=yes",
    "Tunnel=no",
    "UpdateHostKeys=no",
];

/// Not every `ssh` has these, and it refuses an option that it does not know.
const FIXED_WHERE_KNOWN: [(&str, &str); 4] = [
    ("forkafterauthentication", "no"),
    ("gssapidelegatecredentials", "no"),
    ("sessiontype", "default"),
    ("stdinnull", "no"),
];

/// Whether `ssh` can take it only for a destination. It also pastes the user and host into the
/// shell commands of a config file.
pub fn is_destination(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|c| c.is_alphanumeric() || "@._-:/[]%+".contains(c))
        && !text.split(['@', '/', '[']).any(|part| part.starts_with('-'))
}

pub struct Options {
    pub folder: PathBuf,
    /// The host's name in a file of known hosts.
    pub known_as: String,
    /// The kinds of host key that the config allows, without certificates.
    pub plain_kinds: String,
    program: PathBuf,
    computer: SshComputer,
    settings: Vec<String>,
}

impl Options {
    /// Asks `ssh` what the config says of this computer. `keys` is a file in `folder`.
    pub async fn read(computer: &SshComputer, folder: &Path, keys: &str) -> Result<Self, Problem> {
        KnownHosts::new(folder.to_owned()).create_folder().map_err(failed)?;
        let mut options = Self {
            folder: folder.to_owned(),
            known_as: String::new(),
            plain_kinds: String::new(),
            program: which::which("ssh").map_err(|_| Problem::SshMissing)?,
            computer: computer.clone(),
            settings: FIXED.map(str::to_owned).into(),
        };
        let mut ssh = options.command(&[], &["-G"]);
        let output = timeout(CONFIG_TIME, ssh.stdin(Stdio::null()).kill_on_drop(true).output());
        let output = output.await.map_err(failed)?.map_err(failed)?;
        if !output.status.success() {
            return Err(failed(String::from_utf8_lossy(&output.stderr).trim()));
        }
        let config = String::from_utf8_lossy(&output.stdout);
        let value =
            |name: &str| config.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));

        let known = FIXED_WHERE_KNOWN.iter().filter(|(name, _)| value(name).is_some());
        options.settings.extend(known.map(|(name, fixed)| format!("{name}={fixed}")));
        // Added to the system's files, which leaves the person's own as their config has them.
        let system = value("globalknownhostsfile").filter(|files| *files != "none");
        options
            .settings
            .push(format!("GlobalKnownHostsFile={keys} {}", system.unwrap_or_default()));
        let kinds = value("hostkeyalgorithms").unwrap_or_default().split(',');
        options.plain_kinds =
            kinds.filter(|kind| !kind.contains("-cert-")).collect::<Vec<_>>().join(",");
        let host = value("hostname").unwrap_or_default();
        options.known_as = match (value("hostkeyalias"), value("port")) {
            (Some(alias), _) => alias.to_owned(),
            (None, None | Some("22")) => host.to_owned(),
            (None, Some(port)) => format!("[{host}]:{port}"),
        };
        Ok(options)
    }

    pub fn with(mut self, setting: String) -> Self {
        self.settings.push(setting);
        self
    }

    /// `ssh` with these flags, up to its destination, as the last arguments of `wrapper`.
    pub fn command(&self, wrapper: &[&str], flags: &[&str]) -> Command {
        let mut words: Vec<OsString> = wrapper.iter().map(Into::into).collect();
        words.push(self.program.clone().into());
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(flags).current_dir(&self.folder);
        if let Some(config) = &self.computer.config {
            command.args(["-F", config]);
        }
        command.args(self.settings.iter().flat_map(|setting| ["-o", setting]));
        command.args(["--", &self.computer.destination]);
        // The `ssh` to a jump host gets none of these options, and must not prompt either.
        command.env("SSH_ASKPASS_REQUIRE", "force").env("SSH_ASKPASS", "false");
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_destination_is_never_an_option_or_shell_source() {
        for good in ["box", "me@my-box.example", "ssh://me@[::1]:2222", "a@b.c@host", "主機"] {
            assert!(is_destination(good), "{good}");
        }
        for bad in ["", "-v", "me@-v", "ssh://-v", "a b", "a\nb", "$(a)", "a;b", "`a`", "a'b"] {
            assert!(!is_destination(bad), "{bad}");
        }
    }
}
