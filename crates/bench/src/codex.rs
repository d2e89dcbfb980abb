//! The peer: Codex CLI with its sandbox on, in a throw-away home, pointed at a scripted model.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anybot_protocol::ProviderKind;
use anybot_testkit::Ran;
use anybot_testkit::scripted::ScriptedModel;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::{Child, Command};

pub struct Codex {
    pub model: ScriptedModel,
    program: PathBuf,
    home: TempDir,
}

impl Codex {
    /// Codex refuses a home under `/tmp`, so `scratch` must lie elsewhere.
    pub async fn new(program: &Path, scratch: &Path) -> Self {
        let (model, home) = (ScriptedModel::start().await, tempfile::tempdir_in(scratch).unwrap());
        let config = format!(
            r#"model = "mock"
model_provider = "mock"
approval_policy = "never"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = {{ daemon_updates = false, plugins = false }}
model_providers.mock = {{ name = "mock", base_url = "{}", wire_api = "responses" }}
"#,
            model.base_url(ProviderKind::Openai)
        );
        for folder in [".codex", "work"] {
            fs::create_dir(home.path().join(folder)).unwrap();
        }
        fs::write(home.path().join(".codex/config.toml"), config).unwrap();
        Self { model, program: program.to_owned(), home }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command
            .env_clear()
            .env("HOME", self.home.path())
            .env("PATH", "/usr/local/bin:/usr/bin:/bin")
            .env("LANG", "C.UTF-8");
        command.current_dir(self.home.path().join("work")).stdin(Stdio::null()).kill_on_drop(true);
        command
    }

    pub async fn turn(&self) {
        let mut command = self.command();
        command
            .args(["exec", "--skip-git-repo-check", "go"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Ran::of(command.spawn().unwrap()).await.ok();
    }

    /// Returns once its engine is ready.
    pub async fn serve(&self) -> Child {
        let address = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap();
        let mut command = self.command();
        command
            .args(["app-server", "--listen", &format!("ws://{address}")])
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let is_ready = async || {
            let mut stream = TcpStream::connect(address).await.ok()?;
            stream
                .write_all(format!("GET /readyz HTTP/1.1\r\nHost: {address}\r\n\r\n").as_bytes())
                .await
                .ok()?;
            let mut status = [0; 12];
            stream.read_exact(&mut status).await.ok()?;
            status.ends_with(b"200").then_some(())
        };
        while is_ready().await.is_none() {
            assert!(server.try_wait().unwrap().is_none(), "Codex's engine ended");
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        server
    }
}
