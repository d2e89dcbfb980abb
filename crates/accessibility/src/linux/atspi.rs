//! The accessibility bus, and the programs' windows on it.

use anybot_platform::session::bus::{self, PROPERTIES, Service};
use tokio::time::timeout;
use zbus::Connection;
use zbus::zvariant::{DynamicType, ObjectPath, OwnedObjectPath, OwnedValue, Type};

use crate::tree::{ANSWER_WITHIN, Silent};

pub const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const LAUNCHER: Service = Service::new("org.a11y.Bus", "/org/a11y/bus");
const MOST_WINDOWS: usize = 200;

/// The name of its program on the bus, and its path.
pub type Node = (String, OwnedObjectPath);

/// The numbers of `AtspiStateType`.
#[derive(Clone, Copy)]
pub enum State {
    Active = 1,
    Busy = 3,
    Iconified = 15,
    MultiLine = 17,
    Showing = 25,
}

pub struct States(u32);

impl States {
    pub fn has(&self, state: State) -> bool {
        self.0 & 1 << state as u32 != 0
    }
}

pub struct Frame {
    pub node: Node,
    pub name: String,
    pub is_active: bool,
    pub is_showing: bool,
}

pub struct Bus(Connection);

impl Bus {
    /// `None` unless it runs already. No browser could be on one that started now.
    pub async fn connect() -> Option<Self> {
        let session =
            timeout(ANSWER_WITHIN, bus::connect(&bus::session_socket()?)).await.ok()?.ok()?;
        let address: String = LAUNCHER.ask(&session, "GetAddress", &()).await?;
        timeout(ANSWER_WITHIN, bus::connect(&bus::socket_at(&address)?)).await.ok()?.ok().map(Self)
    }

    /// Those with no name are pop-ups, and are left out. No other program is asked anything.
    pub async fn frames(&self, process: u32) -> Result<Vec<Frame>, Silent> {
        let fixed = |name: &str, path| {
            (name.to_owned(), ObjectPath::from_static_str_unchecked(path).into())
        };
        let registry = fixed("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root");
        let daemon = fixed("org.freedesktop.DBus", "/org/freedesktop/DBus");
        let mut frames = Vec::new();
        for program in self.children(&registry).await? {
            let its_process: u32 =
                self.ask(&daemon, &daemon.0, "GetConnectionUnixProcessID", &program.0).await?;
            if its_process != process {
                continue;
            }
            for node in self.children(&program).await?.into_iter().take(MOST_WINDOWS) {
                let (name, states) = tokio::try_join!(self.name(&node), self.states(&node))?;
                let is_showing = states.has(State::Showing) && !states.has(State::Iconified);
                frames.push(Frame { node, name, is_active: states.has(State::Active), is_showing });
            }
        }
        frames.retain(|frame| !frame.name.is_empty());
        Ok(frames)
    }

    pub async fn children(&self, node: &Node) -> Result<Vec<Node>, Silent> {
        self.ask(node, ACCESSIBLE, "GetChildren", &()).await
    }

    pub async fn name(&self, node: &Node) -> Result<String, Silent> {
        let name =
            self.try_ask::<OwnedValue>(node, PROPERTIES, "Get", &(ACCESSIBLE, "Name")).await?;
        Ok(name.and_then(|name| name.try_into().ok()).unwrap_or_default())
    }

    pub async fn states(&self, node: &Node) -> Result<States, Silent> {
        let words: Vec<u32> = self.ask(node, ACCESSIBLE, "GetState", &()).await?;
        Ok(States(words.first().copied().unwrap_or_default()))
    }

    /// The answer is empty if the node has gone, or lacks the interface.
    pub async fn ask<R: serde::de::DeserializeOwned + Type + Default>(
        &self,
        node: &Node,
        interface: &str,
        method: &str,
        arguments: &(impl serde::Serialize + DynamicType),
    ) -> Result<R, Silent> {
        self.try_ask(node, interface, method, arguments).await.map(Option::unwrap_or_default)
    }

    async fn try_ask<R: serde::de::DeserializeOwned + Type>(
        &self,
        (program, path): &Node,
        interface: &str,
        method: &str,
        arguments: &(impl serde::Serialize + DynamicType),
    ) -> Result<Option<R>, Silent> {
        let call =
            self.0.call_method(Some(program.as_str()), path, Some(interface), method, arguments);
        let reply = timeout(ANSWER_WITHIN, call).await.map_err(|_| Silent)?;
        Ok(reply.ok().and_then(|reply| reply.body().deserialize().ok()))
    }
}
