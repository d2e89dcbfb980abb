//! A made-up internet: names, a name server, and a web server on every address.

use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::{env, fs, thread};

use anybot_protocol::ProviderKind;
use anybot_testkit::{App, Install, Ran, User, put};
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::UdpSocket;
use tokio::process::{Child, Command};

const INSIDE: &str = "ANYBOT_TEST_NAMESPACE";
/// The routes make whole ranges answer here, without their being this machine's own addresses.
const SET_UP: &str = r#"set -e; PATH=$PATH:/usr/sbin:/sbin
    ip link set lo up
    ip route add local 93.184.216.0/24 dev lo
    ip route add local 10.9.0.0/24 dev lo
    ip address add 151.101.7.7/32 dev lo
    for file in hosts resolv.conf nsswitch.conf; do mount --bind "$0/$file" "/etc/$file"; done
    exec "$@""#;
const HOSTS: &str = "127.0.0.1 localhost loop.test
93.184.216.34 site.test other.test docs.example.com pypi.org registry.npmjs.org
10.9.0.5 nas.test
";

pub struct World {
    /// What the web server serves.
    pub files: PathBuf,
    looked_up: Arc<Mutex<Vec<u8>>>,
    install: Install,
    _server: Child,
}

impl World {
    /// Runs the calling test again inside a namespace. There it gets its world; outside, `None`.
    pub async fn enter() -> Option<Self> {
        let install = Self::install();
        if env::var_os(INSIDE).is_some() {
            return Some(Self::start(install).await);
        }
        let etc = install.root();
        put(etc.join("hosts"), HOSTS);
        put(etc.join("resolv.conf"), "nameserver 127.0.0.1\n");
        put(etc.join("nsswitch.conf"), "passwd: files\ngroup: files\nhosts: files dns\n");
        let status = Command::new("unshare")
            .args(["--map-root-user", "--net", "--mount", "sh", "-c", SET_UP])
            .args([etc, &env::current_exe().unwrap()])
            .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
            .env(INSIDE, etc.join("entered"))
            .status();
        assert!(status.await.unwrap().success());
        assert!(etc.join("entered").exists(), "the test did not run");
        None
    }

    pub fn install() -> Install {
        Install::new(env!("CARGO_BIN_EXE_anybot"), User::Current)
    }

    pub async fn app(&self) -> App {
        App::start_in(Self::install(), ProviderKind::Compatible).await
    }

    /// Runs a script among the served files, outside any sandbox.
    pub async fn shell(&self, script: &str) -> String {
        let mut bash = self.install.command_for("bash");
        Ran::of(bash.args(["-ec", script]).current_dir(&self.files).spawn().unwrap()).await.ok()
    }

    /// The requests that have arrived since the last call, as `METHOD host target`.
    pub fn take_requests(&self) -> Vec<String> {
        let log = self.files.join("requests.log");
        let requests = fs::read_to_string(&log).unwrap_or_default();
        put(log, "");
        requests.lines().map(str::to_owned).collect()
    }

    /// Whether the name server was asked for a name with this label.
    pub fn was_looked_up(&self, label: &str) -> bool {
        String::from_utf8_lossy(&self.looked_up.lock()).contains(label)
    }

    async fn start(install: Install) -> Self {
        put(env::var_os(INSIDE).unwrap(), "");
        let files = install.person_home.clone();
        put(files.join("page"), "the page\n");
        let certificate = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
            -keyout key -out certificate -subj /CN=test \
            -addext subjectAltName=DNS:site.test,DNS:pypi.org,DNS:registry.npmjs.org";
        install.shell(certificate).await.ok();
        let mut python = install.command_for("python3");
        python.args(["-uc", include_str!("server.py")]).stderr(Stdio::inherit());
        let mut server = python.spawn().unwrap();
        let ready = BufReader::new(server.stdout.take().unwrap()).lines().next_line().await;
        assert_eq!(ready.unwrap().as_deref(), Some("ready"));
        let looked_up = Arc::default();
        let names = UdpSocket::bind("127.0.0.1:53").await.unwrap();
        tokio::spawn(know_no_names(names, Arc::clone(&looked_up)));
        Self { files, looked_up, install, _server: server }
    }
}

async fn know_no_names(socket: UdpSocket, heard: Arc<Mutex<Vec<u8>>>) {
    const NO_SUCH_NAME: [u8; 2] = [0x81, 0x83];
    let mut packet = [0; 512];
    loop {
        let (length, asker) = socket.recv_from(&mut packet).await.unwrap();
        heard.lock().extend(&packet[..length]);
        packet[2..4].copy_from_slice(&NO_SUCH_NAME);
        socket.send_to(&packet[..length], asker).await.unwrap();
    }
}
