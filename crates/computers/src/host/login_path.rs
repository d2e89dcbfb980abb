//! The `PATH` of the person's login shell. An engine started from the desktop has a bare one.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OnceCell;
use tokio::time::timeout;

use crate::sandbox::environment::inherited;
use crate::sandbox::{Layout, Link, Places, Plan};
use crate::wire::{Duties, Walls};
use crate::{Command, Event, Site};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_OUTPUT_BYTES: usize = 1 << 20;
const MARK: &[u8] = b"anybot-path:";
/// Interactive too, since version managers add themselves to `.bashrc` or `.zshrc`. Where `SHELL`
/// is not set, bash looks the user's up.
const SCRIPT: &str = r#"exec "$SHELL" -l -i -c 'printf "\nanybot-path:"; /usr/bin/printenv PATH'"#;
const VARIABLES: [&str; 7] =
    ["LANG", "LOGNAME", "PATH", "SHELL", "USER", "XDG_CONFIG_HOME", "ZDOTDIR"];

static FOUND: OnceCell<Vec<PathBuf>> = OnceCell::const_new();

/// Empty if the shell does not say.
pub async fn find(site: &Arc<Site>) -> &'static [PathBuf] {
    let find = async || {
        let found = timeout(TIME_LIMIT, ask_shell(site)).await.ok().flatten();
        if found.is_none() {
            tracing::warn!("the login shell did not give its PATH, so the engine's is used");
        }
        found.unwrap_or_default()
    };
    FOUND.get_or_init(find).await
}

/// Under a supervisor, which ends whatever the start-up files leave running.
async fn ask_shell(site: &Arc<Site>) -> Option<Vec<PathBuf>> {
    let (program, home) = (site.helper_program(), site.person_home.clone());
    let mut environment = inherited(&VARIABLES, &|name| std::env::var_os(name));
    environment.extend([("HOME", home.clone().into()), ("TERM", "dumb".into())]);
    let layout = Layout { program, home, walls: Walls::None, places: Places::new(), environment };
    let plan = Plan { layout, duties: Duties::default(), doors: None };

    let link = CloseOnDrop(Link::single_use(site.clone(), Box::pin(async { Ok(plan) })));
    let (_, mut events) =
        link.0.start(Command { script: SCRIPT.into(), cwd: None, variables: Vec::new() });
    let mut output = Vec::new();
    while output.len() < MAX_OUTPUT_BYTES {
        match events.recv().await? {
            Event::Started => {}
            Event::Output(bytes) => output.extend(bytes),
            _ => break,
        }
    }
    let path = output.split(|byte| *byte == b'\n').find_map(|line| line.strip_prefix(MARK))?;
    Some(std::env::split_paths(OsStr::from_bytes(path)).collect())
}

struct CloseOnDrop(Link);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close();
    }
}
