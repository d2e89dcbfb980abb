//! Passing open descriptors over a Unix socket, one to a message.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use tokio::io::Interest;
use tokio::net::UnixStream;

pub fn send(channel: impl AsFd, descriptor: impl AsFd) -> io::Result<()> {
    send_with(channel, descriptor, 0)
}

/// The ticket tells the receiver which of its requests this answers.
pub fn send_with(channel: impl AsFd, descriptor: impl AsFd, ticket: u64) -> io::Result<()> {
    let ticket = ticket.to_be_bytes();
    let descriptors = [descriptor.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    retry_on_intr(|| {
        sendmsg(&channel, &[IoSlice::new(&ticket)], &mut control, SendFlags::NOSIGNAL)
    })?;
    Ok(())
}

pub fn receive(channel: impl AsFd) -> io::Result<OwnedFd> {
    receive_with_ticket(channel).map(|(descriptor, _)| descriptor)
}

/// Any further descriptors that came with the message are closed.
fn receive_with_ticket(channel: impl AsFd) -> io::Result<(OwnedFd, u64)> {
    let mut ticket = [0; 8];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    retry_on_intr(|| {
        recvmsg(
            &channel,
            &mut [IoSliceMut::new(&mut ticket)],
            &mut control,
            RecvFlags::CMSG_CLOEXEC,
        )
    })?;
    let descriptor = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    Ok((descriptor.ok_or(io::ErrorKind::UnexpectedEof)?, u64::from_be_bytes(ticket)))
}

pub async fn wait_for(channel: &UnixStream) -> io::Result<(OwnedFd, u64)> {
    channel.async_io(Interest::READABLE, || receive_with_ticket(channel)).await
}
