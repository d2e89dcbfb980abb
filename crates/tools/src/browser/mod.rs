//! The browser's tools. These are their inputs and effects; the engine carries them out.

mod act;
#[cfg(test)]
mod tests;

use anybot_permissions::{Action, AppAction};
use schemars::JsonSchema;
use serde::Deserialize;
use url::Url;

pub use act::BrowserAct;

use crate::{Definition, Group, Work, define};

/// In lower case and without spaces.
const YOUR_BROWSER: [&str; 5] =
    ["yourbrowser", "你的瀏覽器", "我的chrome", "你的chrome", "mychrome"];

pub enum BrowserCall {
    Open(BrowserOpen),
    Read(BrowserRead),
    Act(Box<BrowserAct>),
    Screenshot { profile: Option<String> },
    Profiles(BrowserProfiles),
    TakeOver(RequestTakeover),
}

/// Open a page in your own browser and read it. Use it for pages that need scripts, logins or
/// clicks, and for servers that you started (localhost).
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BrowserOpen {
    pub url: String,
    /// Leave out for the current one. "Your browser" is the person's own running browser
    pub profile: Option<String>,
}

/// Read the browser's current page: its text, and its controls with refs for browser_act.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BrowserRead {
    /// As in browser_open
    pub profile: Option<String>,
    /// To read on in a long page
    pub offset: Option<usize>,
}

/// See the browser's current page as a picture.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BrowserScreenshot {
    profile: Option<String>,
}

/// List, add or switch browser profiles. Each has its own logins, and other bots can share a named one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BrowserProfiles {
    /// list, add or use
    action: Option<String>,
    #[serde(alias = "profile")]
    name: Option<String>,
}

#[derive(Debug, PartialEq)]
pub enum ProfileTask<'a> {
    List,
    Add(&'a str),
    Use(&'a str),
}

/// Ask the person to take over your browser for a login, a code, a CAPTCHA or card details, and
/// wait until they hand it back. Open the page first. Never ask for these in the chat.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RequestTakeover {
    /// What they should do, in their language
    pub reason: String,
    /// Your own screen instead of the browser
    #[serde(default)]
    pub screen: bool,
}

pub(crate) fn definitions() -> Vec<Definition> {
    macro_rules! tool {
        ($name:literal, $input:ty, $call:expr) => {
            define::<$input>($name, Group::Browser, |arguments| {
                serde_json::from_value(arguments).map($call).map(Work::Browser)
            })
        };
    }
    vec![
        tool!("browser_open", BrowserOpen, BrowserCall::Open),
        tool!("browser_read", BrowserRead, BrowserCall::Read),
        tool!("browser_act", BrowserAct, BrowserCall::Act),
        tool!("browser_screenshot", BrowserScreenshot, |BrowserScreenshot { profile }| {
            BrowserCall::Screenshot { profile }
        }),
        tool!("browser_profiles", BrowserProfiles, BrowserCall::Profiles),
        tool!("request_takeover", RequestTakeover, BrowserCall::TakeOver),
    ]
}

/// Whether the name is one of those kept for the person's own browser.
pub fn is_your_browser(name: &str) -> bool {
    YOUR_BROWSER.contains(&&*name.to_lowercase().replace(char::is_whitespace, ""))
}

impl BrowserOpen {
    pub fn address(&self) -> Result<Url, String> {
        anybot_web::address(&self.url)
    }
}

impl BrowserProfiles {
    pub fn task(&self) -> Result<ProfileTask<'_>, String> {
        let action = self.action.as_deref().map(|action| action.trim().to_lowercase());
        match (action.as_deref(), self.name.as_deref()) {
            (None, None) | (Some("list"), _) => Ok(ProfileTask::List),
            (Some("add" | "use"), Some(name)) if is_your_browser(name) => Err(
                "That name means the person's own browser, which is never your current profile. \
                 Give it as `profile` to each browser_open or browser_read."
                    .into(),
            ),
            (Some("add"), Some(name)) => Ok(ProfileTask::Add(name)),
            (Some("use"), Some(name)) => Ok(ProfileTask::Use(name)),
            (Some("add" | "use"), None) => Err("Give the profile's `name`.".into()),
            _ => Err("`action` must be list, add or use.".into()),
        }
    }
}

impl BrowserCall {
    pub(crate) fn action(&self) -> Action {
        let browse = |profile: Option<&str>| Action::Browse {
            profile: profile.map(str::to_owned),
            acts: false,
        };
        match self {
            _ if self.is_on_host() => Action::ReadBrowser,
            Self::Open(BrowserOpen { profile, .. }) | Self::Read(BrowserRead { profile, .. }) => {
                browse(profile.as_deref())
            }
            Self::Act(call) => Action::Browse { profile: None, acts: call.may_submit() },
            Self::Profiles(call) => match call.task() {
                Ok(ProfileTask::Use(name)) => browse(Some(name)),
                Ok(ProfileTask::Add(_)) => Action::App(AppAction::Change),
                _ => Action::App(AppAction::Look),
            },
            Self::TakeOver(RequestTakeover { screen: true, .. }) => Action::SeeScreen,
            Self::Screenshot { profile } => browse(profile.as_deref()),
            Self::TakeOver(_) => browse(None),
        }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Open(call) => call.url.clone(),
            Self::Read(call) => call.profile.clone().unwrap_or_default(),
            Self::Act(call) => call.title(None),
            Self::Screenshot { profile } => profile.clone().unwrap_or_default(),
            Self::Profiles(call) => call.name.clone().unwrap_or_default(),
            Self::TakeOver(call) => call.reason.clone(),
        }
    }

    /// Finds what is wrong with a call before the person is asked about it.
    pub(crate) fn check(&self) -> Result<(), String> {
        match self {
            Self::Open(call) => call.address().map(drop),
            Self::Act(call) => call.act().map(drop),
            Self::Profiles(call) => call.task().map(drop),
            Self::TakeOver(call) if !(1..=500).contains(&call.reason.trim().chars().count()) => {
                Err("`reason` must say in one or two sentences what the person should do.".into())
            }
            Self::Screenshot { profile: Some(name) } if is_your_browser(name) => {
                Err("The person's own browser can only be read. Use browser_read.".into())
            }
            Self::Read(_) | Self::Screenshot { .. } | Self::TakeOver(_) => Ok(()),
        }
    }

    /// It is for the person's own browser, and so counts as `host`.
    pub(crate) fn is_on_host(&self) -> bool {
        self.is_for_the_persons(|| cfg!(target_os = "macos") && anybot_browser::find().is_none())
    }

    fn is_for_the_persons(&self, has_only_safari: impl FnOnce() -> bool) -> bool {
        match self {
            Self::Open(BrowserOpen { profile, .. }) | Self::Read(BrowserRead { profile, .. }) => {
                profile.as_deref().map_or_else(has_only_safari, is_your_browser)
            }
            _ => false,
        }
    }
}
