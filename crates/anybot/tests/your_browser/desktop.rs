//! A private screen with a window manager, a session bus, and the person's Chromium on them.

use std::path::Path;
use std::process::Stdio;

use anybot_testkit::{Install, Ran, eventually, put};
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::site::Site;

/// Dropping it ends it, with all that it started.
pub struct Running(pub Child);

impl Running {
    pub fn of(mut command: Command) -> Self {
        Self(command.process_group(0).kill_on_drop(false).stderr(Stdio::null()).spawn().unwrap())
    }

    pub async fn first_line(&mut self) -> String {
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        lines.next_line().await.unwrap().unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        if let Some(pid) = self.0.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
            let _ = kill_process_group(pid, signal);
        }
    }
}

impl Drop for Running {
    /// Xvfb removes its socket only when it is asked to end.
    fn drop(&mut self) {
        self.signal(Signal::TERM);
        self.signal(Signal::CONT);
    }
}

pub struct Desktop {
    pub display: String,
    servers: Vec<Running>,
}

impl Desktop {
    /// Puts `install` on a bare screen.
    pub async fn screen(install: &mut Install) -> Self {
        let mut xvfb = install.command_for("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "800x600x24",
            "-noreset",
            "-extension",
            "GLX",
        ]);
        let mut xvfb = Running::of(xvfb);
        let display = format!(":{}", xvfb.first_line().await);
        install.set_env("DISPLAY", &display);
        Self { display, servers: vec![xvfb] }
    }

    pub async fn log_in(install: &mut Install) -> Self {
        let mut desktop = Self::screen(install).await;
        let root = install.root().to_owned();
        // It starts no services, so none of this computer's own takes part.
        let settings = format!(
            r#"<busconfig><type>session</type><listen>unix:path={}/bus</listen>
            <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
            <allow own="*"/></policy></busconfig>"#,
            root.display()
        );
        put(root.join("bus.conf"), settings);
        let mut bus = install.command_for("dbus-daemon");
        bus.arg("--print-address").arg("--config-file").arg(root.join("bus.conf"));
        let mut bus = Running::of(bus);
        let address = bus.first_line().await;
        install.set_env("DBUS_SESSION_BUS_ADDRESS", &address);
        install.set_env("DBUS_SYSTEM_BUS_ADDRESS", &address);
        install.set_env("XDG_RUNTIME_DIR", &root);

        let mut launcher = install.command_for("/usr/libexec/at-spi-bus-launcher");
        launcher.arg("--launch-immediately").env("GSETTINGS_BACKEND", "memory");
        desktop.servers.extend([
            bus,
            Running::of(launcher),
            Running::of(install.command_for("openbox")),
        ]);
        let ready = "xdotool get_num_desktops && \
            dbus-send --print-reply --dest=org.a11y.Bus /org/a11y/bus org.a11y.Bus.GetAddress";
        eventually("the desktop", async || install.shell(ready).await.status == Some(0)).await;
        desktop
    }
}

/// With a fresh profile in `folder`, and no way out but to `site`.
pub fn chromium(install: &Install, folder: &Path, site: &Site) -> Command {
    let mut command = install.command_for("chromium");
    command.env("TMPDIR", install.root()).stdout(Stdio::null());
    command.arg(format!("--user-data-dir={}", folder.display()));
    command.arg(format!("--proxy-server={}", site.address));
    command.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--no-first-run",
    ]);
    command.args(["--password-store=basic", "--disable-gpu"]);
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command
}

pub async fn xdotool(install: &Install, arguments: &str) -> Ran {
    Ran::of(install.command_for("xdotool").args(arguments.split(' ')).spawn().unwrap()).await
}

/// Waits for the window whose title starts with `word`, and gives it the focus.
pub async fn bring_to_front(install: &Install, word: &str) {
    eventually(word, async || {
        xdotool(install, &format!("search --name ^{word} windowactivate")).await;
        xdotool(install, "getactivewindow getwindowname").await.stdout.starts_with(word)
    })
    .await;
}
