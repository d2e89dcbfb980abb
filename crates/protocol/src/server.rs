use crate::{BotId, Problem, Secret, ServerId, wire};

wire! {
    /// An MCP server. Its secrets never leave the engine.
    pub struct Server {
        pub id: ServerId,
        pub name: String,
        pub transport: Transport,
        /// The command line or the address, with whatever looks like a secret masked.
        pub summary: String,
        /// Of its environment variables or its headers.
        pub value_names: Vec<String>,
        /// The bots that it is switched on for.
        pub bots: Vec<BotId>,
        /// Tools that it marks as read-only run without asking.
        pub trusts_read_only: bool,
        /// `null` until its tools have been listed.
        pub tool_count: Option<u32>,
        pub signed_in: bool,
        pub state: ServerState,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Transport {
        /// A program, which runs with the person's rights and in no sandbox.
        Stdio,
        Http,
    }

    #[derive(Default)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum ServerState {
        /// It starts on next use.
        #[default]
        Idle,
        Starting,
        /// It answered when it was last used.
        Ready,
        /// The person's browser has yet to come back.
        SigningIn,
        /// It is tried again on next use.
        Failed { problem: Problem },
    }

    /// Any part of it may hold a key.
    #[serde(tag = "type", rename_all = "lowercase")]
    pub enum ServerTarget {
        /// `line` is split into words as a shell would, and nothing in it is expanded.
        Stdio { line: Secret, cwd: Option<String> },
        /// The client is for an authorisation server at which AnyBot cannot register itself.
        Http { url: Secret, client_id: Option<String>, client_secret: Option<Secret> },
    }

    /// An environment variable of a program, or a header for an address.
    pub struct ServerValue {
        pub name: String,
        /// `null` keeps the saved one.
        pub value: Option<Secret>,
    }

    /// All of it is the server's own word.
    pub struct ServerTool {
        pub name: String,
        pub title: Option<String>,
        pub description: String,
        pub read_only: bool,
    }

    /// One entry of pasted JSON. It was, or would be, added unless it has a problem.
    pub struct ImportedServer {
        /// Empty if it has none.
        pub name: String,
        /// `null`, like `summary`, if it could not be read.
        pub transport: Option<Transport>,
        pub summary: Option<String>,
        /// `null` in a preview too.
        pub id: Option<ServerId>,
        pub problem: Option<Problem>,
    }
}
