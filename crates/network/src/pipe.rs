//! Carries bytes both ways. Each direction ends by itself, so a half-closed connection works.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

use crate::Link;

const BUFFER_BYTES: usize = 32 << 10;
/// Once one side has finished, it may be gone, and silence from the other ends the connection.
const HALF_CLOSED_SILENCE: Duration = Duration::from_secs(300);

pub async fn pipe(
    from_client: impl AsyncRead + Unpin,
    to_client: impl AsyncWrite + Unpin,
    link: Link,
) {
    let Link { mut stream, revoked } = link;
    let (from_server, to_server) = stream.split();
    let half_closed = CancellationToken::new();
    let up = pump(from_client, to_server, &half_closed);
    let down = pump(from_server, to_client, &half_closed);
    tokio::pin!(up, down);
    let both = async {
        tokio::select! {
            // A server that has stopped listening may still have an answer on its way.
            _ = &mut up => down.await,
            ended = &mut down => ended.and(Ok(up))?.await,
        }
    };
    tokio::select! {
        biased;
        () = revoked => {}
        _ = both => {}
    }
}

async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    half_closed: &CancellationToken,
) -> io::Result<()> {
    let _ended = half_closed.drop_guard_ref();
    let mut buffer = Vec::with_capacity(BUFFER_BYTES);
    loop {
        buffer.clear();
        let piece = async {
            // A reset is passed on as an end, so that the other side does not wait.
            let count = from.read_buf(&mut buffer).await;
            match count {
                Ok(1..) => to.write_all(&buffer).await?,
                _ => to.shutdown().await?,
            }
            count
        };
        let silence = async {
            half_closed.cancelled().await;
            tokio::time::sleep(HALF_CLOSED_SILENCE).await;
        };
        tokio::select! {
            biased;
            count = piece => if count? == 0 { return Ok(()) },
            () = silence => return Err(io::ErrorKind::TimedOut.into()),
        }
    }
}
