//! Moves an engine's clock from outside, with Debian's `libfaketime`.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anybot_protocol::request::{GetSettings, SaveSettings};
use jiff::{SignedDuration, Timestamp};

use crate::{App, Install};

/// It keeps ticking, at a distance from the real one.
pub struct Clock {
    file: PathBuf,
    ahead: SignedDuration,
    /// Owns the library's shared memory, which an engine that is killed would leave behind. It
    /// ends, and removes that, when its input closes.
    _owner: Child,
}

impl Clock {
    /// Only the wall clock is moved, as sleep or the person moves it. `now` is RFC 3339.
    pub fn wall(install: &mut Install, now: &str) -> Self {
        let mut clock = Self::with_timers(install);
        install.set_env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        clock.set(now);
        clock
    }

    /// Timers see the time pass too, so move it only forwards. It starts at the real time.
    pub fn with_timers(install: &mut Install) -> Self {
        let arch = std::env::consts::ARCH;
        let library =
            PathBuf::from(format!("/usr/lib/{arch}-linux-gnu/faketime/libfaketimeMT.so.1"));
        assert!(library.exists(), "install the package libfaketime");
        let mut cat = Command::new("cat");
        cat.env("LD_PRELOAD", &library).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut owner = cat.spawn().unwrap();
        owner.stdin.as_mut().unwrap().write_all(b"?").unwrap();
        owner.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();

        let (file, pid) = (install.root().join("clock"), owner.id());
        install.set_env("LD_PRELOAD", library);
        install.set_env("FAKETIME_SHARED", format!("/faketime_sem_{pid} /faketime_shm_{pid}"));
        install.set_env("FAKETIME_TIMESTAMP_FILE", &file);
        install.set_env("FAKETIME_NO_CACHE", "1");
        install.set_env("NO_FAKE_STAT", "1");
        let mut clock = Self { file, ahead: SignedDuration::ZERO, _owner: owner };
        clock.pass(0);
        clock
    }

    pub fn now(&self) -> Timestamp {
        Timestamp::now() + self.ahead
    }

    pub fn set(&mut self, now: &str) {
        self.ahead = now.parse::<Timestamp>().unwrap().duration_since(Timestamp::now());
        self.pass(0);
    }

    pub fn pass(&mut self, seconds: i64) {
        self.ahead += SignedDuration::from_secs(seconds);
        // Renamed into place, since the engine may read it at any moment.
        let draft = self.file.with_extension("new");
        fs::write(&draft, format!("{:+.3}\n", self.ahead.as_secs_f64())).unwrap();
        fs::rename(draft, &self.file).unwrap();
    }
}

impl App {
    /// Saves the settings unchanged, which has routines read the clock now and not within 30 s.
    pub async fn notice_time(&mut self) {
        let settings = self.call(GetSettings {}).await;
        self.call(SaveSettings { settings, from: None }).await;
    }
}
