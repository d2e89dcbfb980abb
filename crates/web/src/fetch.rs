//! Gets a page, following its redirects, and reads it as text.

use std::path::Path;

use anybot_documents::is_pdf;
use anybot_network::Connector;
use hyper::StatusCode;
use hyper::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION};
use mime::Mime;
use url::Url;

use crate::html::Job;
use crate::http::{self, Request, Response};
use crate::{Error, MOST_BYTES, View, address, charset, helper};

const MOST_REDIRECTS: usize = 10;
const ACCEPTED: &str = "text/html, text/*;q=0.9, application/json;q=0.9, */*;q=0.5";
const TEXT_SUBTYPES: [&str; 9] =
    ["json", "xml", "x-ndjson", "javascript", "x-javascript", "yaml", "x-yaml", "toml", "x-sh"];
const SNIFFED_BYTES: usize = 1_024;

#[derive(Debug)]
pub struct Page {
    /// After redirects.
    pub url: Url,
    /// With an error status, the text is the server's word on it.
    pub status: StatusCode,
    pub text: String,
    /// There was more than could be read.
    pub is_cut: bool,
    /// It has scripts, and next to nothing to read.
    pub needs_script: bool,
    /// In place of the text, for [`View::Whole`]. It is for a sandbox to read.
    pub pdf: Option<Vec<u8>>,
}

/// `program` is the one that calls [`run_helper_if_asked`](crate::run_helper_if_asked).
pub async fn fetch(
    connector: &Connector,
    program: &Path,
    url: &Url,
    view: View,
) -> Result<Page, Error> {
    let (url, response) = http::in_time(connector, |timed| get(timed, url.clone())).await?;
    let (status, is_cut) = (response.status, response.is_cut);
    let mut page =
        Page { url, status, text: String::new(), is_cut, needs_script: false, pdf: None };
    let declared = media_type(&response);
    let charset = declared.as_ref().and_then(|it| it.get_param(mime::CHARSET));
    let text = |is_markup| charset::decode(&response.body, charset.map(Into::into), is_markup);
    // Servers send PDFs under any type, and log-in pages as PDFs.
    let kind = match kind(declared.as_ref()) {
        _ if is_pdf(&response.body) => Kind::Pdf,
        None | Some(Kind::Pdf) => sniff(&response.body),
        Some(kind) => kind,
    };
    match kind {
        Kind::Html => {
            let job = Job { url: page.url.to_string(), view, html: text(true) };
            let reading = helper::read(program, job).await?;
            (page.text, page.needs_script) = (reading.text, reading.needs_script);
            page.is_cut |= reading.is_cut;
        }
        Kind::Pdf | Kind::Other if !status.is_success() => {}
        Kind::Pdf if is_cut => {
            return Err(Error::NotText(format!("a PDF of over {} MB", MOST_BYTES / 1_000_000)));
        }
        Kind::Pdf if matches!(view, View::Whole) => page.pdf = Some(response.body),
        Kind::Pdf => return Err(Error::NotText("a PDF".into())),
        Kind::Other => return Err(Error::NotText(name_of(declared))),
        _ if status.is_success() && matches!(view, View::Selected(_)) => {
            return Err(Error::Unreadable("It is not HTML, so no selector applies.".into()));
        }
        kind => page.text = text(kind == Kind::Xml),
    }
    Ok(page)
}

async fn get(connector: Connector, mut url: Url) -> Result<(Url, Response), Error> {
    for _ in 0..=MOST_REDIRECTS {
        let headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static(ACCEPTED))]);
        let wants = |response: &Response| {
            location(response).is_none() && kind(media_type(response).as_ref()) != Some(Kind::Other)
        };
        let request = Request { url: url.clone(), headers, body: None, wants };
        let response = http::send(&connector, request).await?;
        let Some(location) = location(&response) else { return Ok((url, response)) };
        url = address::follow(&url, &location)
            .map_err(|why| Error::Refused(format!("Its redirect was not followed. {why}")))?;
    }
    Err(Error::Unreadable(format!("It redirects more than {MOST_REDIRECTS} times.")))
}

fn location(response: &Response) -> Option<String> {
    response.header(LOCATION).filter(|_| response.status.is_redirection())
}

fn media_type(response: &Response) -> Option<Mime> {
    let header = response.header(CONTENT_TYPE)?;
    header.parse().ok().or_else(|| header.split([';', ',']).next()?.trim().parse().ok())
}

/// The server's own words are shown outside any fence, so only a few of them.
fn name_of(declared: Option<Mime>) -> String {
    let name = declared.as_ref().map_or("binary", Mime::essence_str);
    name.chars().take(40).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Html,
    Xml,
    Text,
    Pdf,
    Other,
}

/// `None` where the server does not know either.
fn kind(declared: Option<&Mime>) -> Option<Kind> {
    let declared = declared.filter(|it| it.subtype() != mime::OCTET_STREAM)?;
    let form = declared.suffix().unwrap_or(declared.subtype());
    Some(match declared.subtype().as_str() {
        "html" | "xhtml" => Kind::Html,
        "pdf" | "x-pdf" => Kind::Pdf,
        _ if form == mime::XML => Kind::Xml,
        _ if declared.type_() == mime::TEXT || TEXT_SUBTYPES.contains(&form.as_str()) => Kind::Text,
        _ => Kind::Other,
    })
}

fn sniff(body: &[u8]) -> Kind {
    let head = &body[..body.len().min(SNIFFED_BYTES)];
    let is_binary = |byte: &u8| byte.is_ascii_control() && !b"\t\n\x0c\r\x1b".contains(byte);
    let text = String::from_utf8_lossy(head).to_ascii_lowercase();
    let text = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
    if head.iter().any(is_binary) {
        Kind::Other
    } else if text.starts_with("<!doctype html") || text.starts_with("<html") {
        Kind::Html
    } else if text.starts_with("<?xml") {
        Kind::Xml
    } else {
        Kind::Text
    }
}
