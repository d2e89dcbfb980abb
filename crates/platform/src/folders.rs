use std::fs::DirBuilder;
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// Where one copy of AnyBot keeps things. All paths are absolute.
#[derive(Debug, Clone)]
pub struct Folders {
    pub person_home: PathBuf,
    pub data: PathBuf,
    /// Holds one folder for each bot's computer.
    pub bots: PathBuf,
    /// `ANYBOT_HOME` is set, so everything stays under `data`, the keys too.
    pub portable: bool,
}

impl Folders {
    pub fn find() -> io::Result<Self> {
        let system = etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?;
        let person_home = system.home_dir().to_owned();
        Ok(match std::env::var_os("ANYBOT_HOME").filter(|path| !path.is_empty()) {
            Some(path) => {
                let data = std::path::absolute(path)?;
                Self { person_home, bots: data.join("bots"), data, portable: true }
            }
            None => Self {
                data: system.data_dir().join(if cfg!(target_os = "macos") {
                    "AnyBot"
                } else {
                    "anybot"
                }),
                bots: person_home.join("AnyBot"),
                person_home,
                portable: false,
            },
        })
    }

    pub fn database(&self) -> PathBuf {
        self.data.join("anybot.db")
    }

    /// Locked by the running engine; holds its port and the command line's token.
    pub fn engine_file(&self) -> PathBuf {
        self.data.join("engine.json")
    }

    pub fn log(&self) -> PathBuf {
        self.data.join("engine.log")
    }

    /// A folder for each installed skill.
    pub fn skills(&self) -> PathBuf {
        self.data.join("skills")
    }

    /// For each bot, copies of the skills that it has used. They are made again when missing.
    pub fn lent(&self) -> PathBuf {
        self.data.join("lent")
    }

    /// Emptied whenever the engine starts.
    pub fn scratch(&self) -> PathBuf {
        self.data.join("anybot-scratch")
    }
}

/// Creates `path` and its missing parents so that only the user can enter them.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}
