//! What a process's program and command line say about it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use url::Url;

use crate::{Opener, Own};

#[rustfmt::skip]
const CHROMIUMS: [&str; 20] = [
    "chrome", "chromium", "chromium-browser", "brave", "msedge", "opera", "vivaldi", "vivaldi-bin",
    "google chrome", "google chrome beta", "google chrome dev", "google chrome canary",
    "brave browser", "brave browser beta", "brave browser nightly",
    "microsoft edge", "microsoft edge beta", "microsoft edge dev", "microsoft edge canary", "arc",
];
const FIREFOXES: [&str; 6] =
    ["firefox", "firefox-bin", "firefox-esr", "librewolf", "zen", "zen-bin"];
const SAFARIS: [&str; 2] = ["safari", "safari technology preview"];

/// Helpers, and browsers with no window.
const UNSEEN: [&str; 4] = ["--type=", "-contentproc", "--headless", "-headless"];
/// Without the first, a second start fails where the first needed it. The others matter if the
/// browser quits at that moment, and the link starts it anew.
const KEPT_SWITCHES: [&str; 4] =
    ["--no-sandbox", "--proxy-server=", "--password-store=", "--disable-background-networking"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Chromium,
    Firefox,
    Safari,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Process {
    pub id: u32,
    pub program: PathBuf,
    /// With spaces between the arguments, since on Linux Chromium leaves no more than that.
    pub command_line: String,
    pub working_folder: PathBuf,
}

pub fn family_of(program: &Path) -> Option<Family> {
    let name = program.file_name()?.to_str()?.to_lowercase();
    let families = [
        (Family::Chromium, &CHROMIUMS[..]),
        (Family::Firefox, &FIREFOXES),
        (Family::Safari, &SAFARIS),
    ];
    families.into_iter().find(|(_, names)| names.contains(&name.as_str())).map(|(family, _)| family)
}

impl Process {
    pub fn family(&self) -> Option<Family> {
        family_of(&self.program)
    }

    pub fn is_the_persons_browser(&self, own: &Own) -> bool {
        let is_unseen = |word: &str| UNSEEN.iter().any(|switch| word.starts_with(switch));
        let is_own = |path: &Path| own.folders.iter().any(|folder| path.starts_with(folder));
        self.family().is_some()
            && !self.command_line.split(' ').any(is_unseen)
            && !is_own(&self.program)
            && !self
                .readings(" --user-data-dir=")
                .any(|folder| is_own(&self.working_folder.join(folder)))
    }

    /// A second start on the same profile folder passes its link to this one, and ends.
    pub fn opener(&self, url: &Url, is_folder: impl Fn(&Path) -> bool) -> Opener {
        let folder_after = |switch| {
            self.readings(switch).map(|it| self.working_folder.join(it)).find(|it| is_folder(it))
        };
        let mut arguments: Vec<OsString> = Vec::new();
        if self.family() == Some(Family::Chromium) {
            let is_kept = |word: &&str| {
                KEPT_SWITCHES.contains(&word.split_inclusive('=').next().unwrap_or_default())
            };
            arguments.extend(self.command_line.split(' ').filter(is_kept).map(OsString::from));
            let folder = folder_after(" --user-data-dir=");
            arguments.extend(
                folder.map(|it| OsString::from_iter(["--user-data-dir=".as_ref(), it.as_os_str()])),
            );
        } else if let Some(folder) =
            folder_after(" --profile ").or_else(|| folder_after(" -profile "))
        {
            arguments.extend(["--profile".into(), folder.into()]);
        } else if let Some(name) =
            self.readings(" -P ").last().filter(|name| !name.starts_with('-'))
        {
            arguments.extend(["-P".into(), name.into()]);
        }
        arguments.push(url.as_str().into());
        Opener(self.program.clone(), arguments)
    }

    /// All that the value after `switch` might be, longest first: it may hold spaces.
    fn readings(&self, switch: &str) -> impl Iterator<Item = &str> {
        let rest = self.command_line.rsplit_once(switch).map_or("", |(_, rest)| rest);
        let ends = [rest.len()].into_iter().chain(rest.rmatch_indices(' ').map(|(at, _)| at));
        ends.map(|end| &rest[..end]).filter(|value| !value.is_empty())
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::*;

    pub fn own() -> Own {
        Own { folders: vec!["/me/App Support/AnyBot".into(), "/me/AnyBot".into()], port: None }
    }

    pub fn process(id: u32, program: &str, arguments: &str) -> Process {
        let command_line = format!("{program} {arguments}");
        Process { id, program: program.into(), command_line, working_folder: "/me".into() }
    }

    #[test]
    fn only_a_browsers_main_process_outside_anybots_folders_counts() {
        let cases = [
            (true, "/opt/google/chrome/chrome", ""),
            (true, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "--restart"),
            (true, "/usr/lib/firefox/firefox", "http://shop.example/?headless"),
            (true, "/bin/chromium", "--user-data-dir=/me/AnyBotany --no-first-run"),
            (true, "/bin/chromium", "--user-data-dir=/me/work /me/AnyBot/bot-1/a.html"),
            (false, "/bin/chromium", "--user-data-dir=/me/App Support/AnyBot/profiles/1 --a"),
            (false, "/bin/chromium", "--user-data-dir=/me/App Support/AnyBot about:blank"),
            (false, "/bin/chromium", "--user-data-dir=AnyBot/bot-1/profile"),
            (false, "/bin/chromium", "--type=renderer"),
            (false, "/bin/chromium", "--headless=new"),
            (false, "/usr/lib/firefox/firefox", "-contentproc 7"),
            (false, "/me/AnyBot/bot-1/chromium", ""),
            (false, "/usr/lib/chromium/chrome_crashpad_handler", ""),
            (false, "/usr/bin/anybot-desktop", ""),
        ];
        for (counts, program, arguments) in cases {
            assert_eq!(
                process(1, program, arguments).is_the_persons_browser(&own()),
                counts,
                "{program} {arguments}"
            );
        }
    }

    #[test]
    fn a_link_goes_to_the_same_profile_as_one_argument() {
        const LINK: &str = "http://shop.example/a%20--b?$(c)";
        let cases: [(_, _, &[&str]); 5] = [
            ("/bin/chrome", "--incognito --app=x", &[LINK]),
            (
                "/bin/chrome",
                "--no-sandbox --user-data-dir=/me/my work about:blank",
                &["--no-sandbox", "--user-data-dir=/me/my work", LINK],
            ),
            (
                "/bin/chrome",
                "--user-data-dir=my work --proxy-server=p:1",
                &["--proxy-server=p:1", "--user-data-dir=/me/my work", LINK],
            ),
            (
                "/bin/firefox",
                "--profile /me/my work --new-window",
                &["--profile", "/me/my work", LINK],
            ),
            ("/bin/firefox", "-P work about:blank", &["-P", "work", LINK]),
        ];
        let url = Url::parse("http://shop.example/a --b?$(c)").unwrap();
        for (program, arguments, expected) in cases {
            let opener = process(1, program, arguments).opener(&url, |path| path == "/me/my work");
            assert_eq!(
                opener,
                Opener(program.into(), expected.iter().map(OsString::from).collect())
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn anybots_browser_is_known_whatever_its_folder_is_called(
            name in "[a-c龜 =-]{1,12}", before in "[a-c =-]{0,12}", after in "[a-c/ =-]{0,12}",
        ) {
            let own = Own { folders: vec![format!("/{name}").into()], port: None };
            let browser = process(1, "/bin/chrome", &format!("{before} --user-data-dir=/{name}/7 {after}"));
            prop_assert!(!browser.is_the_persons_browser(&own));
        }
    }
}
