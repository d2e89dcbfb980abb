//! A layout as a macOS sandbox.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

#[cfg(target_os = "macos")]
use anybot_protocol::Problem;

use super::layout::{Access, Layout, Places, access};
use crate::wire::Walls;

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

/// How programs that use the system's TLS have a certificate checked.
const TRUST: &str = "(allow mach-lookup (global-name \"com.apple.trustd.agent\"))\n";

const KEEP_IN_PLACE: &str = "(deny file-write-unlink (literal @))";
const WRITE: [&str; 2] = [
    "(allow file-read* file-write* file-map-executable (subpath @))",
    // A folder that could be swapped for a link would steer the next sandbox.
    KEEP_IN_PLACE,
];
const UNIX_SOCKETS: [&str; 3] = [
    "(allow system-socket (socket-domain AF_UNIX))",
    "(allow network-bind network-inbound (local unix-socket (subpath @)))",
    "(allow network-outbound (remote unix-socket (subpath @)))",
];
const HIDE: &str = "(deny file-read* file-write* file-map-executable (subpath @))";

/// The command that starts the program in the sandbox. `scratch` is a new, empty folder, and
/// `ports` are all that it may reach, on this machine's loopback.
#[cfg(target_os = "macos")]
pub fn command(
    layout: &Layout,
    scratch: &Path,
    ports: &[u16],
) -> Result<std::process::Command, Problem> {
    let program = layout.program.canonicalize().map_err(super::launch::failed)?;
    let mut command = std::process::Command::new("/usr/bin/sandbox-exec");
    command.env_clear().envs(&layout.environment).env("TMPDIR", scratch);
    command.current_dir(&layout.home).args(arguments(layout, &program, scratch, ports));
    command.arg(program);
    Ok(command)
}

#[cfg(target_os = "macos")]
pub fn diagnose(detail: String) -> Problem {
    Problem::SandboxFailed { detail }
}

/// In a profile the last matching rule wins, which is the order that a layout is in.
fn arguments(layout: &Layout, program: &Path, temporary: &Path, ports: &[u16]) -> Vec<OsString> {
    let mut profile = Profile { text: BASE.to_owned(), arguments: Vec::new() };
    let extra = [(program, &Access::Read), (temporary, &Access::Write)];
    let places = layout.places.iter().map(|(path, access)| (path.as_path(), access)).chain(extra);

    let mut on_the_way = BTreeSet::new();
    for (path, access) in places {
        let rules: &[&str] = match access {
            Access::Read => &["(allow file-read* file-map-executable (subpath @))"],
            Access::Write if layout.walls == Walls::Sealed => &[&WRITE[..], &UNIX_SOCKETS].concat(),
            Access::Write => &WRITE,
            Access::Guarded | Access::Absent => &["(deny file-write* (subpath @))"],
            Access::Link(_) => &["(allow file-read-metadata (literal @))"],
            Access::Listed => &[HIDE, "(allow file-read* (literal @))"],
            Access::HiddenFolder | Access::HiddenFile | Access::Barred => {
                profile.add(&[HIDE], path);
                continue;
            }
        };
        profile.add(rules, path);
        on_the_way.extend(path.ancestors().skip(1));
    }
    for folder in on_the_way {
        profile.add(&["(allow file-read-metadata (literal @))"], folder);
    }
    for folder in holders(&layout.places) {
        profile.add(&[KEEP_IN_PLACE], folder);
    }
    for port in ports {
        profile.text += &format!("(allow network-outbound (remote tcp \"localhost:{port}\"))\n");
    }
    if !ports.is_empty() {
        profile.text += TRUST;
    }
    profile.arguments.extend(["-p".into(), profile.text.into(), "--".into()]);
    profile.arguments
}

/// The writable folders that hold another place. Unlike a mount, a rule goes by name, so moving
/// one of these would free what is hidden or guarded in it.
fn holders(places: &Places) -> BTreeSet<&Path> {
    let above = places.keys().flat_map(|path| path.ancestors().skip(1));
    above.filter(|folder| access(places, folder) == Some(&Access::Write)).collect()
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
            home: folder.into(),
            walls: Walls::Sealed,
            places: places.map(|(path, access)| (path.into(), access)).into(),
            environment: Default::default(),
        };
        let arguments = arguments(&layout, &layout.program, Path::new("/scratch"), &[]);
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

    #[test]
    fn on_host_only_the_given_ports_are_open_and_guards_follow_what_is_writable() {
        let places = [
            ("/Users/me", Access::Listed),
            ("/Users/me/app", Access::Write),
            ("/Users/me/app/.env", Access::HiddenFile),
            ("/Users/me/app/.git/hooks", Access::Guarded),
        ];
        let layout = Layout {
            program: "/anybot".into(),
            home: "/Users/me".into(),
            walls: Walls::Host,
            places: places.map(|(path, access)| (path.into(), access)).into(),
            environment: Default::default(),
        };
        let arguments = arguments(&layout, &layout.program, Path::new("/scratch"), &[4000, 5432]);
        let profile = arguments[arguments.len() - 2].to_str().unwrap();

        let rules: Vec<_> = profile.strip_prefix(BASE).unwrap().lines().take(6).collect();
        let expected = [
            r#"(deny file-read* file-write* file-map-executable (subpath (param "P0")))"#,
            r#"(allow file-read* (literal (param "P0")))"#,
            r#"(allow file-read* file-write* file-map-executable (subpath (param "P1")))"#,
            r#"(deny file-write-unlink (literal (param "P1")))"#,
            r#"(deny file-read* file-write* file-map-executable (subpath (param "P2")))"#,
            r#"(deny file-write* (subpath (param "P3")))"#,
        ];
        assert_eq!(rules, expected);
        let network: Vec<_> = (profile.lines())
            .filter(|rule| rule.contains("network") || rule.contains("socket"))
            .collect();
        let expected = [
            r#"(allow network-outbound (remote tcp "localhost:4000"))"#,
            r#"(allow network-outbound (remote tcp "localhost:5432"))"#,
        ];
        assert_eq!(network, expected);
    }

    #[test]
    fn no_folder_can_be_moved_from_under_a_rule() {
        let places = [
            ("/app", Access::Write),
            ("/app/a/b/.env", Access::HiddenFile),
            ("/c/d", Access::Read),
        ];
        let layout = Layout {
            program: "/anybot".into(),
            home: "/app".into(),
            walls: Walls::Host,
            places: places.map(|(path, access)| (path.into(), access)).into(),
            environment: Default::default(),
        };
        let arguments = arguments(&layout, &layout.program, Path::new("/scratch"), &[]);
        let profile = arguments[arguments.len() - 2].to_str().unwrap();
        let kept = arguments.iter().filter_map(|argument| {
            let (name, path) = argument.to_str()?.strip_prefix("-D")?.split_once('=')?;
            let rule = KEEP_IN_PLACE.replace('@', &format!("(param \"{name}\")"));
            profile.contains(&rule).then_some(path)
        });
        let expected = ["/app", "/app/a", "/app/a/b", "/scratch"];
        assert_eq!(kept.collect::<BTreeSet<_>>(), expected.into());
    }
}
