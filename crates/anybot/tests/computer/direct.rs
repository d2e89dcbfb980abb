//! A workstation with no engine round it, whose way out only says which door was used.

use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use anybot_computers::{Caller, Computer, Network, Site, WayOut, Workstation};
use anybot_permissions::{Action, Decision, Effect, Findings, Rights, Situation, decide};
use anybot_protocol::{BotId, ItemId, OWN_COMPUTER, TurnId};
use anybot_testkit::PATIENCE;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::*;

pub struct Direct {
    pub workstation: Workstation,
    pub computer: Arc<dyn Computer>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "its tests are for Linux"))]
    pub way_out: Arc<Greeter>,
    pub install: Install,
    calls: AtomicI64,
}

#[derive(Default)]
pub struct Greeter {
    pub forwarded: Mutex<Vec<u16>>,
    /// Each connection that is being served holds a clone.
    pub serving: Arc<()>,
    pub served: AtomicUsize,
}

impl Direct {
    pub fn new() -> Self {
        let install = install(User::Current);
        let site = Site {
            program: install.program.clone(),
            running: anybot_computers::RunningProgram::open(&install.program),
            person_home: install.person_home.clone(),
            hidden: vec![install.data.clone()],
            scratch: install.data.join("scratch"),
            caches: install.data.join("caches"),
            lent: install.data.join("lent"),
        };
        let way_out = Arc::new(Greeter::default());
        let network = Network { own: way_out.clone(), host: way_out.clone() };
        let workstation =
            Workstation::new(Arc::new(site), BotId(1), install.data.join("bot"), network);

        let effect =
            Effect { computer: OWN_COMPUTER.into(), action: Action::Read { path: ".".into() } };
        let rights = vec![Rights { computer_tools: true, ..Rights::default() }];
        let findings = Findings { sandbox: Some(Ok(())), ..Findings::default() };
        let decision = decide(&effect, &Situation { rights, ..Situation::default() }, &findings);
        let Decision::Allow(permit) = decision else { panic!("{decision:?}") };
        let computer = workstation.computer(&permit);
        Self { workstation, computer, way_out, install, calls: AtomicI64::new(1) }
    }

    /// Waits for the shell to exit, and returns what it printed.
    pub async fn run(&self, script: &str) -> String {
        let caller = Caller { turn: TurnId(1), computer: OWN_COMPUTER.into() };
        let call = ItemId(self.calls.fetch_add(1, SeqCst));
        let terminal = self.workstation.start(&*self.computer, caller, call, script.into(), None);
        let terminal = terminal.unwrap();
        terminal.wait(PATIENCE, |_| {}).await;
        terminal.page(0).unwrap().text
    }
}

impl Greeter {
    fn greet(&self, door: String, mut client: TcpStream) -> BoxFuture<'static, ()> {
        self.served.fetch_add(1, SeqCst);
        let serving = self.serving.clone();
        Box::pin(async move {
            let _ = client.write_all(format!("{door}\n").as_bytes()).await;
            // A client that sends a byte is kept for ever, as by a site that never answers.
            if client.read_u8().await.is_ok() {
                std::future::pending::<()>().await;
            }
            drop(serving);
        })
    }
}

impl WayOut for Greeter {
    fn proxy(&self, client: TcpStream) -> BoxFuture<'static, ()> {
        self.greet("proxy".into(), client)
    }

    fn forwarded_ports(&self) -> Vec<u16> {
        self.forwarded.lock().unwrap().clone()
    }

    fn forward(&self, port: u16, client: TcpStream) -> BoxFuture<'static, ()> {
        self.greet(format!("port {port}"), client)
    }
}
