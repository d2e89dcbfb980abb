//! The search services' APIs.

use anybot_network::Connector;
use anybot_protocol::{SearchKind, SearchService, Secret};
use hyper::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use serde_json::{Value, json};
use url::Url;

use crate::http::{self, Request};
use crate::{Error, address};

const MOST_HITS: usize = 8;
const TITLE_CHARACTERS: usize = 150;
const EXCERPT_CHARACTERS: usize = 300;
/// Brave's excerpts are HTML. Last comes the one that could spell the others.
const MARKUP: [(&str, &str); 8] = [
    ("<strong>", ""),
    ("</strong>", ""),
    ("&#x27;", "'"),
    ("&#39;", "'"),
    ("&quot;", "\""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

#[derive(Debug, PartialEq)]
pub struct Hit {
    pub title: String,
    pub url: Url,
    pub excerpt: String,
}

/// Where the service's searches go. `None` if it has no usable address.
pub fn search_address(service: &SearchService) -> Option<Url> {
    let (own, path) = match service.kind {
        SearchKind::Searxng => (None, "/search"),
        SearchKind::Brave => (Some("https://api.search.brave.com"), "/res/v1/web/search"),
        SearchKind::Tavily => (Some("https://api.tavily.com"), "/search"),
    };
    let mut url = address(service.base_url.as_deref().or(own)?).ok()?;
    let base = url.path().trim_end_matches('/');
    url.set_path(&format!("{}{path}", base.strip_suffix(path).unwrap_or(base)));
    url.query().or(url.fragment()).is_none().then_some(url)
}

/// No redirect is followed, so the key goes nowhere else. No error quotes the service, which may
/// repeat the key.
pub async fn search(
    connector: &Connector,
    service: &SearchService,
    key: Option<&Secret>,
    query: &str,
) -> Result<Vec<Hit>, Error> {
    let request = request(service, key, query)?;
    let send = |timed| async move { http::send(&timed, request).await };
    let response = http::in_time(connector, send).await?;
    let advice = match (response.status.as_u16(), service.kind) {
        (200..=299, kind) => return hits(kind, &response.body),
        (300..=399, _) => " It has moved to another address.",
        (403, SearchKind::Searxng) => " Its settings must list json under search.formats.",
        (401 | 403, _) => " Its key may be wrong.",
        (422, SearchKind::Brave) => " Its key may be wrong, or the query too long.",
        (402 | 429 | 432 | 433, _) => " It has had too many searches.",
        _ => "",
    };
    let status = response.status.as_u16();
    Err(Error::Unreachable(format!("The search service answered with status {status}.{advice}")))
}

fn request(service: &SearchService, key: Option<&Secret>, query: &str) -> Result<Request, Error> {
    let unusable = || Error::Refused("The search service's address or key is not usable.".into());
    let mut url = search_address(service).ok_or_else(unusable)?;
    let json = HeaderValue::from_static("application/json");
    let mut headers = HeaderMap::from_iter([(ACCEPT, json.clone())]);
    let (mut body, mut key_header) = (None, (AUTHORIZATION, "Bearer "));
    match service.kind {
        SearchKind::Searxng => {
            url.query_pairs_mut().extend_pairs([("q", query), ("format", "json")]);
        }
        SearchKind::Brave => {
            url.query_pairs_mut().extend_pairs([("q", query), ("count", &MOST_HITS.to_string())]);
            key_header = (HeaderName::from_static("x-subscription-token"), "");
        }
        SearchKind::Tavily => {
            headers.insert(CONTENT_TYPE, json);
            body = Some(json!({"query": query, "max_results": MOST_HITS}).to_string());
        }
    }
    if let Some(key) = key {
        let (name, lead) = key_header;
        let value = HeaderValue::try_from(format!("{lead}{}", key.reveal()));
        let mut value = value.map_err(|_| unusable())?;
        value.set_sensitive(true);
        headers.insert(name, value);
    }
    Ok(Request { url, headers, body, wants: |response| response.status.is_success() })
}

fn hits(kind: SearchKind, body: &[u8]) -> Result<Vec<Hit>, Error> {
    let reply: Value = serde_json::from_slice(body).unwrap_or_default();
    let (results, excerpt) = match kind {
        // It leaves `web` out when it has found nothing.
        SearchKind::Brave if reply["type"] == "search" && reply["web"].is_null() => {
            return Ok(Vec::new());
        }
        SearchKind::Brave => (&reply["web"]["results"], "description"),
        SearchKind::Searxng | SearchKind::Tavily => (&reply["results"], "content"),
    };
    let failed = |why: &str| Err(Error::Unreachable(format!("The search service {why}.")));
    let Some(results) = results.as_array() else { return failed("did not answer with results") };
    if results.is_empty() && !reply["unresponsive_engines"][0].is_null() {
        return failed("found nothing, and some of its engines did not answer");
    }
    let hit = |result: &Value| {
        Some(Hit {
            url: address(result["url"].as_str()?).ok()?,
            title: line(&result["title"], TITLE_CHARACTERS),
            excerpt: line(&result[excerpt], EXCERPT_CHARACTERS),
        })
    };
    Ok(results.iter().filter_map(hit).take(MOST_HITS).collect())
}

fn line(value: &Value, most: usize) -> String {
    let text = value.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    let text = MARKUP.iter().fold(text, |text, (markup, plain)| text.replace(markup, plain));
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
