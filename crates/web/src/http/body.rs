//! Reads a response's body up to the limit, which holds before and after unpacking.

use std::error::Error as _;
use std::io::{self, ErrorKind, Read};

use flate2::read::{GzDecoder, ZlibDecoder};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::header::{CONTENT_ENCODING, CONTENT_LENGTH, TRANSFER_ENCODING};

use super::Response;
use crate::{Error, MOST_BYTES};

pub(super) async fn read(
    mut response: Response,
    mut incoming: Incoming,
) -> Result<Response, Error> {
    let has_length =
        [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|name| response.headers.contains_key(name));
    while response.body.len() <= MOST_BYTES {
        match incoming.frame().await {
            Some(Ok(frame)) => {
                response.body.extend_from_slice(&frame.into_data().unwrap_or_default());
            }
            // Old servers end such a body by hanging up, without TLS's goodbye.
            Some(Err(error)) if !has_length && has_hung_up(&error) => break,
            Some(Err(error)) => return Err(error.into()),
            None => break,
        }
    }
    let unpacked = tokio::task::spawn_blocking(move || unpack(response)).await;
    unpacked.map_err(|error| Error::Unreadable(error.to_string()))?
}

fn has_hung_up(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == ErrorKind::UnexpectedEof)
}

fn unpack(mut response: Response) -> Result<Response, Error> {
    let packed = std::mem::take(&mut response.body);
    let encoding = response.header(CONTENT_ENCODING).filter(|_| !packed.is_empty());
    let reader: Box<dyn Read> = match encoding.unwrap_or_default().to_ascii_lowercase().as_str() {
        "gzip" | "x-gzip" => Box::new(GzDecoder::new(&packed[..])),
        "deflate" => Box::new(ZlibDecoder::new(&packed[..])),
        "br" | "zstd" => {
            return Err(Error::Unreadable(
                "It is compressed in a way that was not asked for.".into(),
            ));
        }
        _ => Box::new(&packed[..]),
    };
    let ended = reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut response.body);
    response.is_cut = packed.len().max(response.body.len()) > MOST_BYTES;
    response.body.truncate(MOST_BYTES);
    match ended {
        Err(_) if !response.is_cut => Err(Error::Unreadable("Its compression is damaged.".into())),
        _ => Ok(response),
    }
}
