//! The fuzz target of the engine's end of the channel. It panics at a fault.

use futures_util::future::{join_all, join3};
use tokio::sync::{mpsc, watch};

use super::Link;
use crate::wire::{self, Id, MAX_OUTPUT_PIECE, Question, Reply};
use crate::{Command, Error, Event};

/// Whatever a supervisor sends, each request ends exactly once. It needs a runtime with timers.
pub async fn channel(bytes: &[u8]) {
    hear(bytes).await;

    // Few inputs start with a likely length, so the same bytes are also cut into short frames.
    let (mut framed, mut rest) = (Vec::new(), bytes);
    while let Some((length, after)) = rest.split_first() {
        let body;
        (body, rest) = after.split_at(after.len().min(usize::from(*length)));
        let frame = [&(body.len() as u32).to_be_bytes(), body].concat();
        check_framing(&frame);
        framed.extend(frame);
    }
    hear(&framed).await;
}

/// A frame is read to its end and no further, and what it says survives being written again.
fn check_framing(frame: &[u8]) {
    let mut stream = &[frame, b"next"].concat()[..];
    let message = wire::read::<(Id, Reply)>(&mut stream);
    assert_eq!(stream, b"next");
    if let Ok(message) = message {
        let again = wire::encode(&message).and_then(|frame| wire::read(&mut &frame[..]));
        assert_eq!(again.ok(), Some(message));
    }
}

/// Requests 0 and 1 are commands, and 2 to 5 are questions.
async fn hear(replies: &[u8]) {
    let (link, frames) = Link::new(false, watch::Sender::default());
    let commands = [(); 2].map(|()| {
        let command = Command { script: String::new(), cwd: None, variables: Vec::new() };
        follow(link.start(command).1)
    });
    let questions = [(); 4].map(|()| link.ask(Question::Usage { command: 0 }, Some));
    let conversation = async {
        link.converse(frames, None, tokio::io::sink(), replies).await;
        link.fail_all(Error::Lost).await;
    };
    join3(join_all(commands), join_all(questions), conversation).await;
    assert!(!link.is_open() && !link.is_busy() && !*link.0.screen.borrow());
}

async fn follow(mut events: mpsc::Receiver<Event>) {
    let mut has_ended = false;
    while let Some(event) = events.recv().await {
        assert!(!has_ended, "{event:?} came after the end");
        assert!(!matches!(&event, Event::Output(bytes) if bytes.len() > MAX_OUTPUT_PIECE));
        has_ended = matches!(event, Event::Gone { .. } | Event::Failed(_));
    }
    assert!(has_ended);
}
