//! Where programs find the display, whether it is running or not.
//!
//! X libraries try an abstract socket before the server's own. That one exists only on the
//! sandbox's private network, and no command can delete it. The first to connect starts the screen.

use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::sync::Arc;
use std::thread::Builder;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::sockopt::socket_peercred;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::session::MANAGER;
use super::{Desktop, SOCKET};

const PIECE_BYTES: usize = 64 << 10;
/// As many as libxcb sends at once.
const MAX_DESCRIPTORS: usize = 16;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub fn open(desktop: Arc<Desktop>) -> io::Result<()> {
    let door = UnixListener::bind_addr(&SocketAddr::from_abstract_name(SOCKET)?)?;
    Builder::new().spawn(move || {
        for client in door.incoming() {
            let desktop = desktop.clone();
            if client.and_then(|it| Builder::new().spawn(move || admit(&desktop, &it))).is_err() {
                std::thread::sleep(PAUSE_AFTER_ERROR);
            }
        }
    })?;
    Ok(())
}

fn admit(desktop: &Arc<Desktop>, client: &UnixStream) -> io::Result<()> {
    // The window manager connects while the start is waiting for it.
    let server = match desktop.commands.runs(MANAGER, socket_peercred(client)?.pid) {
        true => UnixStream::connect(SOCKET)?,
        false => connect(desktop)?,
    };
    std::thread::scope(|scope| {
        Builder::new().spawn_scoped(scope, || relay(&server, client))?;
        relay(client, &server);
        Ok(())
    })
}

fn connect(desktop: &Arc<Desktop>) -> io::Result<UnixStream> {
    let start = |broken| desktop.start(broken).map_err(|_| io::ErrorKind::ConnectionRefused);
    let player = start(None)?;
    // The server may have been killed a moment ago.
    UnixStream::connect(SOCKET).or_else(|_| {
        start(Some(player))?;
        UnixStream::connect(SOCKET)
    })
}

fn relay(from: &UnixStream, to: &UnixStream) {
    let mut piece = vec![0; PIECE_BYTES];
    while pass_on(from, to, &mut piece).is_ok() {}
    // What was sent can still be read, and the other direction's thread wakes up.
    let _ = to.shutdown(Shutdown::Both);
}

/// Descriptors go along, since toolkits share their pictures with the server that way.
fn pass_on(from: &UnixStream, mut to: &UnixStream, piece: &mut [u8]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_DESCRIPTORS))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(from, &mut [IoSliceMut::new(piece)], &mut control, RecvFlags::CMSG_CLOEXEC)
    })?;
    if received.bytes == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut descriptors: Vec<OwnedFd> = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(more) = message {
            descriptors.extend(more);
        }
    }
    drop(control);

    let piece = &piece[..received.bytes];
    let descriptors: Vec<_> = descriptors.iter().map(AsFd::as_fd).collect();
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
    }
    let sent =
        retry_on_intr(|| sendmsg(to, &[IoSlice::new(piece)], &mut control, SendFlags::NOSIGNAL))?;
    to.write_all(&piece[sent..])
}

#[test]
fn bytes_and_descriptors_are_passed_on() {
    use crate::descriptors;

    let ((mut program, from), (to, server)) =
        (UnixStream::pair().unwrap(), UnixStream::pair().unwrap());
    let (shared, mut writer) = io::pipe().unwrap();
    descriptors::send(&program, shared).unwrap();
    program.write_all(b"request").unwrap();
    writer.write_all(b"pixels").unwrap();
    drop((program, writer));
    relay(&from, &to);

    let shared = std::fs::File::from(descriptors::receive(&server).unwrap());
    assert_eq!(io::read_to_string(shared).unwrap(), "pixels");
    assert_eq!(io::read_to_string(server).unwrap(), "request");
}
