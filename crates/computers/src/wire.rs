//! The channel between the engine and a supervisor: postcard frames, each led by its length.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use anybot_documents::Query;
use anybot_screen::Timed;
use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::hiding::Hiding;
use crate::{Command, Exit, Fault, Found, MAX_FILE_BYTES, Reading, Search, Usage};

/// The supervisor's first frame. The program on disk may have been updated since the engine
/// started. Raise the last number whenever a type below changes.
pub const GREETING: &str = concat!("anybot ", env!("CARGO_PKG_VERSION"), " supervisor 4");

pub const MAX_OUTPUT_PIECE: usize = 64 << 10;
const MAX_FRAME: usize = MAX_FILE_BYTES + (64 << 10);

/// Chosen by the engine for each request, and carried by every reply to it.
pub type Id = u64;
/// For a frame that has no reply, or is none.
pub const NO_REQUEST: Id = Id::MAX;

/// The engine answers the greeting with this and the [`Duties`], and is told whether they are met.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Walls {
    Sealed,
    Host,
    None,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Duties {
    /// Checked before anything runs.
    pub pins: Vec<Pin>,
    /// Files to remove if a command makes them.
    pub absent: Vec<OsString>,
    /// What file operations keep out of.
    pub hiding: Option<Hiding>,
    /// The size of the screen to start when one is needed.
    pub screen: Option<(u32, u32)>,
}

/// A mount that must be at this very path.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pin {
    pub path: OsString,
    /// `None` for a mask.
    pub identity: Option<(u64, u64)>,
}

impl Pin {
    pub fn identity(place: OwnedFd) -> io::Result<(u64, u64)> {
        File::from(place).metadata().map(|found| (found.dev(), found.ino()))
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Start(Command),
    Ask(Question),
    /// Hurries the request with the same id to its last reply. A command is stopped.
    Cancel,
    /// Binds these ports of a private loopback and hands them over. It has no reply.
    Listen(Vec<u16>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Read {
        path: String,
    },
    Write {
        path: String,
        content: Bytes,
    },
    Search(Search),
    Usage {
        command: Id,
    },
    /// Connects to a port of a private loopback, and hands the connection over with this ticket.
    Dial {
        port: u16,
        ticket: u64,
    },
    Screen(ScreenQuestion),
    Document {
        path: String,
        query: Query,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum ScreenQuestion {
    Start,
    Shot,
    Play(Vec<Timed>),
    Size,
    Glimpse { seen: Option<u64> },
    Release,
}

impl ScreenQuestion {
    pub fn starts_screen(&self) -> bool {
        matches!(self, Self::Start | Self::Shot | Self::Play(_) | Self::Size)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Started,
    Output(Bytes),
    Exited(Exit),
    Gone {
        cpu: Duration,
    },
    Answer(Answer),
    Failed(Fault),
    /// Unasked, whenever the screen starts or ends.
    Screen {
        is_running: bool,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Content(Bytes),
    Written,
    Found(Found),
    Usage(Usage),
    /// Whether anything listens there.
    Dialled(bool),
    Screen(ScreenAnswer),
    Reading(Reading),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum ScreenAnswer {
    Done,
    NotRunning,
    Size((u32, u32)),
    Picture(Picture),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub jpeg: Bytes,
    /// The screen's size, which a screenshot is scaled down from.
    pub screen: (u32, u32),
    pub mark: u64,
}

impl Answer {
    pub fn into_content(self) -> Option<Bytes> {
        if let Self::Content(content) = self { Some(content) } else { None }
    }

    pub fn into_reading(self) -> Option<Reading> {
        if let Self::Reading(reading) = self { Some(reading) } else { None }
    }

    pub fn into_written(self) -> Option<()> {
        if let Self::Written = self { Some(()) } else { None }
    }

    pub fn into_found(self) -> Option<Found> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }

    pub fn into_usage(self) -> Option<Usage> {
        if let Self::Usage(usage) = self { Some(usage) } else { None }
    }

    pub fn into_dialled(self) -> Option<bool> {
        if let Self::Dialled(answered) = self { Some(answered) } else { None }
    }

    pub fn into_screen(self) -> Option<ScreenAnswer> {
        if let Self::Screen(answer) = self { Some(answer) } else { None }
    }
}

pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(frame.len() - 4).unwrap_or(u32::MAX);
    checked_length(length)?;
    frame[..4].copy_from_slice(&length.to_be_bytes());
    Ok(frame)
}

pub fn write(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all(&encode(message)?)?;
    to.flush()
}

pub fn read<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut body = vec![0; checked_length(u32::from_be_bytes(length))?];
    from.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

pub async fn receive<T: DeserializeOwned>(from: &mut (impl AsyncRead + Unpin)) -> io::Result<T> {
    let mut body = vec![0; checked_length(from.read_u32().await?)?];
    from.read_exact(&mut body).await?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

fn checked_length(length: u32) -> io::Result<usize> {
    match length as usize {
        length @ ..=MAX_FRAME => Ok(length),
        _ => Err(io::Error::other("the message is too long")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_largest_file_fits_and_a_longer_frame_is_refused_unread() {
        let content = |size| (1, Reply::Answer(Answer::Content(vec![7; size].into())));
        let frame = encode(&content(MAX_FILE_BYTES)).unwrap();
        assert!(read::<(i32, Reply)>(&mut &frame[..]).unwrap() == content(MAX_FILE_BYTES));

        assert!(encode(&content(MAX_FRAME)).is_err());
        let error = read::<Reply>(&mut &[0xff; 4][..]).unwrap_err();
        assert_eq!(error.to_string(), "the message is too long");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn frames_arrive_whole_or_not_at_all(id: Id, output: Vec<u8>, cut: prop::sample::Index) {
            let message = (id, Reply::Output(output.into()));
            let frame = encode(&message).unwrap();
            prop_assert_eq!(read::<(Id, Reply)>(&mut &frame[..]).unwrap(), message);
            prop_assert!(read::<(Id, Reply)>(&mut &frame[..cut.index(frame.len())]).is_err());
        }

        #[test]
        fn noise_is_read_to_the_end_of_its_frame_and_no_further(body: Vec<u8>) {
            let stream = [&(body.len() as u32).to_be_bytes()[..], &body, b"next"].concat();
            let mut rest = &stream[..];
            let _ = read::<(Id, Reply)>(&mut rest);
            prop_assert_eq!(rest, b"next");
        }
    }
}
