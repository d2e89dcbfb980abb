//! Where skills are installed from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anybot_protocol::Problem;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::Result;

const MOST_BYTES: usize = 2_000;

#[derive(Debug, Clone, PartialEq)]
pub enum Source {
    Folder(PathBuf),
    Git(Repository),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Repository {
    /// For git. It never starts with `-`, and its transport is HTTPS, SSH or a local file.
    pub remote: String,
    /// The address without a password or token.
    pub shown: String,
    /// A branch, tag or commit, and then a folder. Only the repository knows where the one ends.
    place: Vec<String>,
}

impl Source {
    /// Whether this is meant as an address rather than a path, be it a good one or not.
    pub fn is_address(text: &str) -> bool {
        let start = text.split('/').next().unwrap_or_default();
        start.contains(':') || start.trim() == "github.com"
    }

    pub fn parse(text: &str, home: &Path) -> Result<Self> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let source = match text.strip_prefix("~/") {
            _ if text.len() > MOST_BYTES || text.contains(char::is_control) => None,
            Some(inside) => Some(Self::Folder(home.join(inside))),
            None if text.starts_with('/') => Some(Self::Folder(text.into())),
            None => Repository::parse(text).map(Self::Git),
        };
        source.ok_or(Problem::BadSkillSource)
    }
}

impl Repository {
    fn parse(text: &str) -> Option<Self> {
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        let mut found = match address {
            _ if address.starts_with("github.com/") => Self::of_url(&format!("https://{address}")),
            _ if address.contains("://") => Self::of_url(address),
            _ => Self::of_login(address),
        }?;
        // A link to a heading or a line of a page says nothing of where the skill is.
        if found.place.is_empty() && !matches!(fragment, "" | "readme") {
            found.place = steps(fragment.split('/'))?;
            found.shown += &format!("#{fragment}");
        }
        let is_an_option = found.place.first().is_some_and(|name| name.starts_with(['-', '+']));
        (!is_an_option).then_some(found)
    }

    fn of_url(address: &str) -> Option<Self> {
        let mut url = Url::parse(address).ok()?;
        let is_known = matches!(url.scheme(), "https" | "ssh" | "file");
        let login = [url.username(), url.host_str().unwrap_or_default()];
        if !is_known || login.iter().any(|it| it.starts_with(['-', '%'])) {
            return None;
        }
        url.set_query(None);
        let (mut shown, mut place) = (url.clone(), Vec::new());
        _ = shown.set_password(None);
        if url.scheme() == "https" {
            _ = shown.set_username("");
            let parts = Vec::from_iter(shown.path_segments()?);
            // GitLab has `/-/` before `tree`, since its groups nest.
            let end = parts.iter().position(|part| *part == "-").unwrap_or(2);
            let page = parts.get(end..).unwrap_or_default();
            if let ["tree" | "blob", rest @ ..] = page.strip_prefix(&["-"]).unwrap_or(page) {
                place = steps(rest.iter().copied())?;
                url.set_path(&parts[..end].join("/"));
            }
        }
        Some(Self { remote: url.into(), shown: shown.into(), place })
    }

    /// `user@host:path`
    fn of_login(address: &str) -> Option<Self> {
        let (login, path) = address.split_once(':')?;
        let (user, host) = login.split_once('@')?;
        let is_plain = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_alphanumeric())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        (is_plain(user) && is_plain(host) && !path.is_empty() && !path.starts_with(['-', ':']))
            .then(|| Self { remote: address.into(), shown: address.into(), place: Vec::new() })
    }

    /// Names a skill at the top of the repository that gives no name itself.
    pub fn name(&self) -> Cow<'_, str> {
        let last = self.remote.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
        percent_decode_str(last.strip_suffix(".git").unwrap_or(last)).decode_utf8_lossy()
    }

    /// Whether [`locate`](Self::locate) has any use for the repository's references.
    pub fn is_ambiguous(&self) -> bool {
        self.place.len() > 1
    }

    /// What to fetch, and the folder in it. `references` are like `refs/heads/fix/forms`.
    pub fn locate(&self, references: &[&str]) -> (String, PathBuf) {
        if self.place.is_empty() {
            return ("HEAD".into(), PathBuf::new());
        }
        let exists = |end: &usize| {
            let name = self.place[..*end].join("/");
            ["heads", "tags"]
                .iter()
                .any(|kind| references.contains(&&*format!("refs/{kind}/{name}")))
        };
        let end = (1..=self.place.len()).rfind(exists).unwrap_or(1);
        (self.place[..end].join("/"), self.place[end..].iter().collect())
    }
}

fn steps<'a>(parts: impl Iterator<Item = &'a str>) -> Option<Vec<String>> {
    let step = |part| {
        let step = percent_decode_str(part).decode_utf8().ok()?;
        let is_odd = |c: char| c.is_control() || "/:*".contains(c);
        (!matches!(&*step, "." | "..") && !step.contains(is_odd)).then(|| step.into_owned())
    };
    parts.filter(|part| !part.is_empty()).map(step).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn repository(text: &str) -> Option<Repository> {
        match Source::parse(text, Path::new("/home")) {
            Ok(Source::Git(repository)) => Some(repository),
            _ => None,
        }
    }

    #[test]
    fn an_address_gives_a_remote_a_reference_and_a_folder() {
        let hub = "https://github.com/o/r";
        for (text, remote, reference, folder) in [
            (" https://github.com/o/r?tab=readme-ov-file#readme\n", hub, "HEAD", ""),
            ("github.com/o/r/tree/main/skills/pdf/", hub, "main", "skills/pdf"),
            ("https://github.com/o/r/tree/fix/forms/a%20b", hub, "fix/forms", "a b"),
            ("https://github.com/o/r/blob/0a1b/pdf/SKILL.md#L3", hub, "0a1b", "pdf/SKILL.md"),
            ("https://gitlab.com/g/s/r/-/tree/v1/pdf", "https://gitlab.com/g/s/r", "v1", "pdf"),
            ("git@github.com:o/r.git#v1/pdf", "git@github.com:o/r.git", "v1", "pdf"),
            ("file:///srv/r", "file:///srv/r", "HEAD", ""),
        ] {
            let found = repository(text).unwrap();
            assert!(Source::is_address(text));
            assert_eq!((&*found.remote, &*found.name()), (remote, "r"));
            assert_eq!(found.locate(&["refs/heads/fix/forms"]), (reference.into(), folder.into()));
        }
        assert_eq!(repository("file:///srv/報稅 表.git").unwrap().name(), "報稅 表");
    }

    #[test]
    fn a_token_is_not_shown() {
        for login in ["token@", "me:token@"] {
            let found = repository(&format!("https://{login}github.com/o/r")).unwrap();
            assert_eq!(found.shown, "https://github.com/o/r");
            assert!(found.remote.contains(login));
        }
    }

    #[test]
    fn options_other_transports_and_ways_out_are_refused() {
        for text in [
            "--upload-pack=x",
            "ext::sh -c x",
            "ext::a@b:c",
            "http://github.com/o/r",
            "git://github.com/o/r",
            "ssh://-oProxyCommand=x/r",
            "-o@github.com:r",
            "git@-o:r",
            "git@github.com:-r",
            "file:///srv/r#--upload-pack=x",
            "file:///srv/r#main/../..",
            "file:///srv/r#main:refs/x",
            "https://github.com/o/r/tree/main/..%2F..",
            "relative/folder",
            "",
        ] {
            assert_eq!(
                Source::parse(text, Path::new("/h")),
                Err(Problem::BadSkillSource),
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_place_is_an_option_or_leads_out(place in "(a|-|/|\\.|%2e|%2f|%2d){0,8}") {
            if let Some(found) = repository(&format!("file:///r#{place}")) {
                let (reference, folder) = found.locate(&[]);
                prop_assert!(!reference.starts_with('-'));
                prop_assert!(folder.is_relative() && folder.iter().all(|part| part != ".."));
            }
        }
    }
}
