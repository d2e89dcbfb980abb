//! What can be done for a private network only from inside it. Descriptors travel over standard
//! input, which is a socket.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::time::Duration;

use rustix::thread::{LinkNameSpaceType, move_into_link_name_space};

use crate::descriptors;

/// Only a server with a full backlog takes any time.
const DIAL_TIME: Duration = Duration::from_secs(2);

/// A port that is in use is left to its user.
pub fn listen(ports: &[u16]) {
    for listener in ports.iter().flat_map(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, *port))) {
        let _ = descriptors::send(io::stdin(), listener);
    }
}

/// Gives the engine a connection to a server on loopback. False if there is none.
pub fn dial(port: u16, ticket: u64) -> bool {
    [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()]
        .into_iter()
        .flat_map(|address| TcpStream::connect_timeout(&(address, port).into(), DIAL_TIME))
        // With no server, a socket that happens to get that very port connects to itself.
        .find(|connection| connection.local_addr().is_ok_and(|own| own.port() != port))
        .is_some_and(|connection| descriptors::send_with(io::stdin(), connection, ticket).is_ok())
}

/// Gives the engine this process's network.
pub fn share() -> io::Result<()> {
    for namespace in ["/proc/self/ns/user", "/proc/self/ns/net"] {
        descriptors::send(io::stdin(), File::open(namespace)?)?;
    }
    Ok(())
}

/// Joins the network that the engine sends, and becomes `command`.
pub fn join(mut command: impl Iterator<Item = OsString>) -> io::Result<()> {
    for kind in [LinkNameSpaceType::User, LinkNameSpaceType::Network] {
        move_into_link_name_space(descriptors::receive(io::stdin())?.as_fd(), Some(kind))?;
    }
    let program = command.next().ok_or(io::ErrorKind::InvalidInput)?;
    Err(std::process::Command::new(program).args(command).exec())
}
