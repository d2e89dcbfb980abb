//! A layout as a macOS sandbox.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

#[cfg(target_os = "macos")]
use anybot_protocol::Problem;

use super::layout::{Access, Layout};

/// What programs need in order to run at all. The network, Apple Events, launching apps, the
/// pasteboard and the keychain stay denied.
const BASE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork)
(allow signal (target same-sandbox))
(allow process-info* (target same-sandbox))
(allow process-info-listpids)
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.argmax" "kern.hostname" "kern.maxfilesperproc" "kern.maxproc"
    "kern.usrstack64" "kern.version" "vm.loadavg"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow ipc-posix-sem)
(allow file-read* (literal "/" "/dev/random" "/dev/urandom"))
(allow file-read-metadata (literal "/dev" "/etc" "/tmp" "/var" "/private/etc/localtime"))
(allow file-read* file-write-data
  (literal "/dev/null" "/dev/zero" "/dev/stdin" "/dev/stdout" "/dev/stderr") (subpath "/dev/fd"))
"#;

/// The command that starts the program in the sandbox. `scratch` is a new, empty folder.
#[cfg(target_os = "macos")]
pub fn command(layout: &Layout, scratch: &Path) -> Result<std::process::Command, Problem> {
    let program = layout.program.canonicalize().map_err(super::launch::failed)?;
    let mut command = std::process::Command::new("/usr/bin/sandbox-exec");
    command.env_clear().envs(&layout.environment).env("TMPDIR", scratch);
    command.current_dir(&layout.folder).args(arguments(layout, &program, scratch)).arg(program);
    Ok(command)
}

#[cfg(target_os = "macos")]
pub fn diagnose(detail: String) -> Problem {
    Problem::SandboxFailed { detail }
}

/// In a profile the last matching rule wins, which is the order that a layout is in.
fn arguments(layout: &Layout, program: &Path, temporary: &Path) -> Vec<OsString> {
    let mut profile = Profile { text: BASE.to_owned(), arguments: Vec::new() };
    let extra = [(program, &Access::Read), (temporary, &Access::Write)];
    let places = layout.places.iter().map(|(path, access)| (path.as_path(), access)).chain(extra);

    let mut on_the_way = BTreeSet::new();
    for (path, access) in places {
        let rules: &[&str] = match access {
            Access::Read => &["(allow file-read* file-map-executable (subpath @))"],
            Access::Write => &[
                "(allow file-read* file-write* file-map-executable (subpath @))",
                // A folder that could be swapped for a link would steer the next sandbox.
                "(deny file-write-unlink (literal @))",
                "(allow system-socket (socket-domain AF_UNIX))",
                "(allow network-bind network-inbound (local unix-socket (subpath @)))",
                "(allow network-outbound (remote unix-socket (subpath @)))",
            ],
            Access::Link(_) => &["(allow file-read-metadata (literal @))"],
            Access::HiddenFolder | Access::HiddenFile => {
                profile
                    .add(&["(deny file-read* file-write* file-map-executable (subpath @))"], path);
                continue;
            }
        };
        profile.add(rules, path);
        on_the_way.extend(path.ancestors().skip(1));
    }
    for folder in on_the_way {
        profile.add(&["(allow file-read-metadata (literal @))"], folder);
    }
    profile.arguments.extend(["-p".into(), profile.text.into(), "--".into()]);
    profile.arguments
}

struct Profile {
    text: String,
    arguments: Vec<OsString>,
}

impl Profile {
    /// The path stands for `@` as a parameter, so that no name can be read as a rule.
    fn add(&mut self, rules: &[&str], path: &Path) {
        let name = format!("P{}", self.arguments.len());
        for rule in rules {
            self.text += &rule.replace('@', &format!("(param \"{name}\")"));
            self.text.push('\n');
        }
        let mut argument = OsString::from(format!("-D{name}="));
        argument.push(path);
        self.arguments.push(argument);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_parameters_and_inner_rules_follow_outer_ones() {
        let folder = r#"/opt/me/bot") (allow default"#;
        let places =
            [(folder, Access::Write), ("/opt/me", Access::HiddenFolder), ("/opt", Access::Read)];
        let layout = Layout {
            program: "/anybot".into(),
            folder: folder.into(),
            places: places.map(|(path, access)| (path.into(), access)).into(),
            environment: Default::default(),
        };
        let arguments = arguments(&layout, &layout.program, Path::new("/scratch"));
        let arguments: Vec<_> = arguments.iter().map(|it| it.to_str().unwrap()).collect();
        let [parameters @ .., "-p", profile, "--"] = &arguments[..] else {
            panic!("{arguments:?}")
        };

        assert_eq!(parameters[..3], ["-DP0=/opt", "-DP1=/opt/me", &format!("-DP2={folder}")]);
        assert!(profile.starts_with("(version 1)\n(deny default)\n"));
        assert!(!profile.contains("allow default"));
        assert_eq!(profile.matches('(').count(), profile.matches(')').count());
        let rules: Vec<_> = profile.strip_prefix(BASE).unwrap().lines().take(4).collect();
        let expected = [
            r#"(allow file-read* file-map-executable (subpath (param "P0")))"#,
            r#"(deny file-read* file-write* file-map-executable (subpath (param "P1")))"#,
            r#"(allow file-read* file-write* file-map-executable (subpath (param "P2")))"#,
            r#"(deny file-write-unlink (literal (param "P2")))"#,
        ];
        assert_eq!(rules, expected);
        assert!(
            profile.lines().all(|rule| !rule.contains("network") || rule.contains("unix-socket"))
        );
    }
}
