//! A real sshd on loopback, with its own keys, home folder and client config. The test holds the
//! listener and starts `sshd -i` for each connection, so it can count them and cut them.

use std::fs;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use anybot_protocol::SshComputer;
use tempfile::TempDir;

pub struct Server {
    pub folder: PathBuf,
    /// `HOME` on the far side.
    pub home: PathBuf,
    pub port: u16,
    connections: Arc<Mutex<Vec<Option<TcpStream>>>>,
    _root: TempDir,
}

impl Server {
    pub fn start() -> Self {
        // As root, sshd needs this empty folder. As anyone else, it neither needs nor can make it.
        let _ = fs::create_dir_all("/run/sshd");
        let root = tempfile::Builder::new().prefix("anybot-sshd-").tempdir().unwrap();
        let folder = root.path().canonicalize().unwrap();
        let home = folder.join("home");
        fs::create_dir(&home).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let server = Self { folder, home, port, connections: Arc::default(), _root: root };
        server.make_key("host", "ed25519");
        server.make_key("user", "ed25519");
        fs::copy(server.path("user.pub"), server.path("authorized")).unwrap();
        server.configure_server("");
        server.configure_client("");

        let (folder, connections) = (server.folder.clone(), server.connections.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                serve(&folder, stream.unwrap(), connections.clone());
            }
        });
        server
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn computer(&self, name: &str) -> SshComputer {
        let config = Some(self.path("config").to_str().unwrap().to_owned());
        SshComputer { name: name.into(), destination: "far".into(), config }
    }

    /// In both files, the first line for a setting wins.
    pub fn configure_server(&self, first: &str) {
        let folder = self.folder.display();
        let config = format!(
            "{first}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/authorized\n\
             SetEnv HOME={folder}/home\nStrictModes no\nPermitUserRC no\nUsePAM no\n\
             PasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        );
        fs::write(self.path("sshd_config"), config).unwrap();
    }

    pub fn configure_client(&self, first: &str) {
        let (folder, port) = (self.folder.display(), self.port);
        let config = format!(
            "{first}\nHost *\nHostName 127.0.0.1\nPort {port}\nIdentityFile {folder}/user\n\
             IdentitiesOnly yes\nUserKnownHostsFile {folder}/known_hosts\n\
             GlobalKnownHostsFile /dev/null\nKexAlgorithms curve25519-sha256\n"
        );
        fs::write(self.path("config"), config).unwrap();
    }

    pub fn make_key(&self, name: &str, kind: &str) {
        let _ = fs::remove_file(self.path(name));
        let mut keygen = Command::new("ssh-keygen");
        keygen.args(["-q", "-t", kind, "-N", "", "-f"]).arg(self.path(name));
        assert!(keygen.status().unwrap().success());
    }

    pub fn fingerprint(&self) -> String {
        let output = Command::new("ssh-keygen").arg("-lf").arg(self.path("host.pub")).output();
        String::from_utf8(output.unwrap().stdout).unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Puts the host's key in the person's own file.
    pub fn make_known(&self) {
        let key = fs::read_to_string(self.path("host.pub")).unwrap();
        fs::write(self.path("known_hosts"), format!("[127.0.0.1]:{} {key}", self.port)).unwrap();
    }

    pub fn sign_ins(&self) -> usize {
        fs::read_to_string(self.path("log")).unwrap_or_default().matches("Accepted ").count()
    }

    pub fn connections_ever(&self) -> usize {
        self.connections.lock().unwrap().len()
    }

    pub fn connections_now(&self) -> usize {
        self.connections.lock().unwrap().iter().flatten().count()
    }

    pub fn cut(&self) {
        for stream in self.connections.lock().unwrap().iter().flatten() {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// How many processes were started with this server's client config.
    pub fn clients(&self) -> usize {
        let listed = Command::new("ps").args(["-A", "-ww", "-o", "command="]).output().unwrap();
        let config = self.path("config");
        String::from_utf8_lossy(&listed.stdout).matches(config.to_str().unwrap()).count()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.cut();
    }
}

fn serve(folder: &Path, stream: TcpStream, connections: Arc<Mutex<Vec<Option<TcpStream>>>>) {
    stream.set_nodelay(true).unwrap();
    let end = || OwnedFd::from(stream.try_clone().unwrap());
    let mut sshd = Command::new("/usr/sbin/sshd");
    sshd.args(["-i", "-f"]).arg(folder.join("sshd_config")).arg("-E").arg(folder.join("log"));
    sshd.env_clear().stdin(end()).stdout(end());
    let index = {
        let mut connections = connections.lock().unwrap();
        connections.push(Some(stream));
        connections.len() - 1
    };
    std::thread::spawn(move || {
        sshd.status().unwrap();
        connections.lock().unwrap()[index] = None;
    });
}
