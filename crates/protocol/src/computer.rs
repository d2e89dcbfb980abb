use crate::wire;

/// The name of a bot's own sealed computer.
pub const OWN_COMPUTER: &str = "bot";
/// The name of the person's machine.
pub const HOST: &str = "host";

wire! {
    /// A computer that bots reach with the system's `ssh`.
    #[derive(Eq)]
    pub struct SshComputer {
        pub name: String,
        /// As `ssh` takes it: `host`, `user@host`, `ssh://user@host:port` or an alias.
        pub destination: String,
        /// An absolute path, read instead of `~/.ssh/config`.
        pub config: Option<String>,
    }
}
