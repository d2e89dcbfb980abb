//! One run of the X server, with its window manager.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_protocol::Problem;
use anybot_screen::x11::Display;
use anybot_screen::x11::root::Root;
use anybot_screen::{PATIENCE, Player, failed};

use super::service::Service;
use super::{DISPLAY, SOCKET};
use crate::Command;
use crate::sandbox::system::SYSTEM_PATH;
use crate::screen::setup::{self, Programs};
use crate::supervisor::commands::Commands;
use crate::wire::{Id, NO_REQUEST};

const SERVER: Id = NO_REQUEST - 1;
pub const MANAGER: Id = NO_REQUEST - 2;
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// The server's own socket, past the door. A plain name would also be tried over TCP.
const DIRECT: &str = "unix/:20";
const LOCK: &str = "/tmp/.X20-lock";
/// Keeps the window manager's logs and caches out of the bot's folder.
const HOME: &str = "/tmp/.screen";
const OPENBOX_SETTINGS: &str = include_str!("openbox.xml");
const BACKGROUND: u32 = 0x3d_4a_5c;
/// xterm's own font is tiny, and has no Chinese.
const RESOURCES: &str = "Xft.dpi: 96\nXTerm*faceName: monospace\nXTerm*faceSize: 11\n";

pub struct Session {
    pub player: Arc<Player>,
    manager_program: PathBuf,
    manager: Option<Service>,
    server: Service,
}

impl Session {
    pub fn start(
        commands: &Arc<Commands>,
        (width, height): (u32, u32),
        ended: impl FnOnce() + Send + 'static,
    ) -> Result<Self, Problem> {
        let Programs { server, manager } = setup::programs()?;
        // `local` is the abstract socket, which is the door's.
        let script = format!(
            "rm -rf {LOCK} {SOCKET}; mkdir -p -m 1777 /tmp/.X11-unix; exec {} {DISPLAY} \
             -screen 0 {width}x{height}x24 -dpi 96 -nolisten tcp -nolisten local -noreset -s 0",
            server.display()
        );
        let server = Service::start(commands, SERVER, command(script), ended).map_err(failed)?;
        wait_for(&server, "Xvfb", || Root::open(DIRECT).ok())?.furnish(BACKGROUND, RESOURCES)?;
        let player = Arc::new(Player::new(|| Display::open(DIRECT)));
        Ok(Self { player, manager_program: manager, manager: None, server })
    }

    /// Without its socket, a server is of no more use.
    pub fn is_running(&self) -> bool {
        self.server.is_running() && Path::new(SOCKET).exists()
    }

    /// Starts the window manager, unless it is running.
    pub fn manage(&mut self, commands: &Arc<Commands>) -> Result<(), Problem> {
        self.manager.take_if(|manager| !manager.is_running());
        if self.manager.is_some() {
            return Ok(());
        }
        let settings = Path::new(HOME).join(".config/openbox");
        fs::create_dir_all(&settings).map_err(failed)?;
        fs::write(settings.join("rc.xml"), OPENBOX_SETTINGS).map_err(failed)?;
        // Openbox would parse the whole compose table again for every key that typing borrows.
        let variables = format!("DISPLAY={DISPLAY} XCOMPOSEFILE=/dev/null");
        let script = format!("{variables} exec {}", self.manager_program.display());
        let manager = Service::start(commands, MANAGER, command(script), || {}).map_err(failed)?;
        let mut root = Root::open(DIRECT)?;
        wait_for(&manager, "the window manager", || root.is_managed().ok()?.then_some(()))?;
        self.manager = Some(manager);
        Ok(())
    }
}

pub fn too_slow() -> Problem {
    failed("the screen did not start in time")
}

fn command(script: String) -> Command {
    let variables = vec![("HOME".into(), HOME.into()), ("PATH".into(), SYSTEM_PATH.join(":"))];
    Command { script, cwd: Some("/".into()), variables }
}

fn wait_for<T>(
    service: &Service,
    name: &str,
    mut ready: impl FnMut() -> Option<T>,
) -> Result<T, Problem> {
    let deadline = Instant::now() + PATIENCE;
    while service.is_running() {
        match ready() {
            Some(found) => return Ok(found),
            None if Instant::now() > deadline => return Err(too_slow()),
            None => std::thread::sleep(BETWEEN_LOOKS),
        }
    }
    Err(failed(format_args!("{name} did not start: {}", service.last_words())))
}
