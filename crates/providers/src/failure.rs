//! Names the cause of a failed request: by the body first, since vendors disagree on statuses.

use anybot_protocol::Problem;
use jiff::Timestamp;
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, LOCATION};
use serde_json::Value;

use crate::codec::Json;
use crate::retry::server_delay;
use crate::{Endpoint, Failure, Remedy};

const MAX_DETAIL_CHARS: usize = 500;
const RETRY: Remedy = Remedy::Retry { after: None };

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    TooLong,
    NoCredit,
    WrongKey,
    Forbidden,
    NotFound,
    Signature,
    Pictures,
    Declined,
    RateLimit,
    Overload,
    Server,
    Rejected,
}

/// Lower-case marks in an error's JSON. The first row that matches decides.
const MARKS: [(Cause, &[&str]); 7] = [
    // OpenRouter's one 402 that passes by waiting.
    (Cause::RateLimit, &["openrouter_in_flight_budget"]),
    (
        Cause::TooLong,
        &[
            "context_length_exceeded",
            "exceeds the context window",
            "prompt is too long",
            "exceed context limit",
            "request_too_large",
            "exceeds the maximum number of tokens",
            "input token count (",
            "maximum prompt length is",
            "maximum context length is",
            "than the context length",
            "exceeds the context length",
            "exceed_context_size_error",
            "exceeds the available context size",
            "context size has been exceeded",
        ],
    ),
    (
        Cause::NoCredit,
        &[
            "insufficient_quota",
            "credit_balance_exhausted",
            "spend_limit_exceeded",
            "usage_limit_exceeded",
            "spend_limit_reached",
            "billing_error",
            "credit balance is too low",
            "reached your specified",
            "prepayment credits are depleted",
            "perday",
            "limit: 0",
            "used all available credits",
            "free-models-per-day",
            "key limit exceeded",
            "budget limit exceeded",
            "insufficient balance",
        ],
    ),
    (
        Cause::WrongKey,
        &[
            "api_key_invalid",
            "api key not valid",
            "api key expired",
            "incorrect api key",
            "invalid_api_key",
            "authentication_error",
        ],
    ),
    (
        Cause::Signature,
        &[
            "invalid_encrypted_content",
            "could not decrypt",
            "thought_signature",
            "thought signature",
            "invalid `signature`",
            "`redacted_thinking` block",
            "bound to a different conversation",
            "must be passed back to the api",
            "required 'reasoning' item",
            "of type 'reasoning' was provided without",
            "items are not persisted",
            "'reasoning' is unsupported",
            "'reasoning_content' is unsupported",
        ],
    ),
    (
        Cause::Pictures,
        &[
            "support image",
            "support vision",
            "support multimodal",
            "image input is not supported",
            "image inputs are not supported",
            "image_url is only supported",
            "unknown variant `image_url`",
            "not a multimodal model",
            "missing data required for image input",
            "could not process image",
            "unable to process input image",
            "does not represent a valid image",
            "image exceeds",
            "image dimensions exceed",
        ],
    ),
    (Cause::Declined, &["content_policy_violation", "content_filter", "invalid_prompt"]),
];

/// For errors inside a stream, which have no status to tell these apart.
const MARKS_WITHOUT_STATUS: [(Cause, &[&str]); 4] = [
    (Cause::RateLimit, &["rate_limit", "rate limit", "resource_exhausted"]),
    (Cause::Forbidden, &["permission_error"]),
    (Cause::NotFound, &["not_found"]),
    (Cause::Rejected, &["invalid_request", "invalid argument"]),
];

/// The failure in a response whose status is not a success.
pub(crate) fn refusal(
    endpoint: &Endpoint,
    status: StatusCode,
    headers: &HeaderMap,
    body: &[u8],
) -> Failure {
    let text = String::from_utf8_lossy(body);
    let location = headers.get(LOCATION).and_then(|location| location.to_str().ok());
    let body: Value = serde_json::from_str(&text).unwrap_or_else(|_| {
        let words = match location {
            Some(location) if status.is_redirection() => location,
            _ => page_title(&text).unwrap_or(text.trim()),
        };
        if words.is_empty() || words == status.to_string() {
            format!("HTTP {status}").into()
        } else {
            format!("HTTP {status}: {words}").into()
        }
    });
    classify(endpoint, Some(status.as_u16()), headers, body.get(0).unwrap_or(&body))
}

/// The failure that an event reports, if it does, although the response's status was 200.
pub(crate) fn reported(endpoint: &Endpoint, event: &Value) -> Option<Failure> {
    let holders = [event, &event[0], &event["response"], &event["choices"][0]];
    let body = holders
        .into_iter()
        .find(|holder| holder["error"].is_object() || !holder["error"].text().is_empty())
        .or((event["type"] == "error" || event["object"] == "error").then_some(event))?;
    Some(classify(endpoint, None, &HeaderMap::new(), body))
}

fn classify(
    endpoint: &Endpoint,
    status: Option<u16>,
    headers: &HeaderMap,
    body: &Value,
) -> Failure {
    let error = body.get("error").filter(|error| error.is_object()).unwrap_or(body);
    let marked = error.to_string().to_lowercase();
    let find = |table: &[(Cause, &[&str])]| {
        let row = table.iter().find(|(_, marks)| marks.iter().any(|mark| marked.contains(mark)));
        row.map(|(cause, _)| *cause)
    };
    let code = error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
    let status = status.or(code.filter(|code| (400..600).contains(code)));
    let cause = find(&MARKS)
        .or(marked.contains("overloaded").then_some(Cause::Overload))
        .or(status.map(cause_of_status))
        .or_else(|| find(&MARKS_WITHOUT_STATUS))
        .unwrap_or(Cause::Server);
    let retry = match headers.get("x-should-retry") {
        Some(advice) if advice == "false" => Remedy::None,
        _ => Remedy::Retry { after: server_delay(headers, error, Timestamp::now()) },
    };
    let detail = endpoint.detail(&own_words(error));
    let (problem, remedy) = match cause {
        Cause::TooLong => {
            (Problem::ChatTooLong { detail }, Remedy::Shorten { limit: context_limit(&marked) })
        }
        Cause::NoCredit => (Problem::OutOfCredit { detail }, Remedy::None),
        Cause::WrongKey => (Problem::WrongKey { detail }, Remedy::None),
        Cause::Forbidden => (Problem::Forbidden { detail }, Remedy::None),
        Cause::NotFound => {
            (Problem::NotFound { address: endpoint.base_url.clone(), detail }, Remedy::None)
        }
        Cause::Signature => (Problem::Rejected { detail }, Remedy::DropReasoning),
        Cause::Pictures => (Problem::Rejected { detail }, Remedy::DropPictures),
        Cause::Declined => (Problem::Declined { detail }, Remedy::None),
        Cause::RateLimit => (Problem::RateLimited { detail }, retry),
        Cause::Overload => (Problem::Overloaded { detail }, retry),
        Cause::Server => (Problem::ServerError { detail }, retry),
        Cause::Rejected => (Problem::Rejected { detail }, Remedy::None),
    };
    Failure { problem, remedy }
}

fn cause_of_status(status: u16) -> Cause {
    match status {
        401 => Cause::WrongKey,
        402 => Cause::NoCredit,
        403 => Cause::Forbidden,
        // A redirect is never followed, so it too means that the address is wrong.
        300..=399 | 404 | 405 => Cause::NotFound,
        413 => Cause::TooLong,
        429 => Cause::RateLimit,
        503 | 529 => Cause::Overload,
        408 | 409 | 500.. => Cause::Server,
        _ => Cause::Rejected,
    }
}

fn own_words(error: &Value) -> String {
    let places = [error, &error["message"], &error["error"], &error["detail"]];
    let Some(words) = places.into_iter().map(Json::text).find(|words| !words.is_empty()) else {
        return error.to_string();
    };
    // OpenRouter keeps the upstream's words apart, and Ollama quotes its runner's whole body.
    match (error["metadata"]["raw"].as_str(), serde_json::from_str(words)) {
        (Some(upstream), _) => format!("{words}: {upstream}"),
        (None, Ok(quoted @ Value::Object(_))) => own_words(quoted.get("error").unwrap_or(&quoted)),
        (None, _) => words.to_owned(),
    }
}

/// The context size that an error names, as the number after one of the vendors' phrases.
fn context_limit(marked: &str) -> Option<u32> {
    const LEADS: [&str; 8] = [
        "\"n_ctx\":",
        "n_ctx: ",
        "context length is ",
        "prompt length is ",
        "tokens allowed",
        "context size (",
        "context length of only ",
        " > ",
    ];
    LEADS.iter().find_map(|lead| {
        let rest = marked.split_once(lead)?.1.trim_start_matches([' ', '(']);
        let number = rest.chars().take_while(|c| c.is_ascii_digit() || *c == ',');
        number.filter(|c| *c != ',').collect::<String>().parse().ok().filter(|limit| *limit > 0)
    })
}

/// The title of a web page, which is empty if it has none; `None` for any other text.
fn page_title(text: &str) -> Option<&str> {
    let page = text.trim_start();
    if !page.starts_with('<') {
        return None;
    }
    let start = page.to_ascii_lowercase().find("<title>");
    let title = start.and_then(|start| page[start + "<title>".len()..].split('<').next());
    Some(title.unwrap_or_default().trim())
}

/// The failure for a body that is not in the provider's format.
pub(crate) fn foreign(endpoint: &Endpoint, body: &[u8]) -> Failure {
    let text = String::from_utf8_lossy(body);
    let words = page_title(&text).map(|title| format!("a web page: {title}"));
    let words = words.as_deref().map_or(&*text, |words| words.trim_end_matches([':', ' ']));
    Failure::bad_reply(endpoint.detail(words))
}

pub(crate) fn unreachable(endpoint: &Endpoint, words: &str) -> Failure {
    let (address, detail) = (endpoint.base_url.clone(), endpoint.detail(words));
    Failure::retry(Problem::Unreachable { address, detail })
}

impl Failure {
    pub(crate) fn retry(problem: Problem) -> Self {
        Self { problem, remedy: RETRY }
    }

    pub(crate) fn bad_reply(detail: impl Into<String>) -> Self {
        Self { problem: Problem::BadReply { detail: detail.into() }, remedy: Remedy::None }
    }

    pub(crate) fn declined(detail: String) -> Self {
        Self { problem: Problem::Declined { detail }, remedy: Remedy::None }
    }
}

impl Endpoint {
    /// A server's words, made fit to show and store: one short line without the key.
    pub(crate) fn detail(&self, words: &str) -> String {
        // Local servers are given placeholders such as "x", which are no secret.
        let key = self.key.as_ref().map(|key| key.reveal()).filter(|key| key.len() > 3);
        let words = key.map_or_else(|| words.to_owned(), |key| words.replace(key, "[key]"));
        let words = words.split(|c: char| c.is_whitespace() || c.is_control());
        let mut line = words
            .filter(|word| !word.is_empty())
            .take(MAX_DETAIL_CHARS)
            .collect::<Vec<_>>()
            .join(" ");
        if let Some((end, _)) = line.char_indices().nth(MAX_DETAIL_CHARS) {
            line.replace_range(end.., "…");
        }
        line
    }
}
