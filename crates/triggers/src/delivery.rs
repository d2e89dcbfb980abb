//! What a genuine delivery says: its kind of event, what tells it from others, and its gist.

use anybot_protocol::WebhookSource;
use ring::digest::{Context, SHA256};
use serde_json::Value;

use crate::excerpt::{self, clip};

const KIND_BYTES: usize = 200;

/// Names are in lower case.
#[derive(Debug, Clone, Default)]
pub struct Headers(pub Vec<(String, String)>);

impl Headers {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(found, _)| found == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }
}

pub struct Delivery<'a> {
    source: WebhookSource,
    headers: &'a Headers,
    body: &'a [u8],
    /// `Null` for a body that is not JSON.
    json: Value,
}

impl<'a> Delivery<'a> {
    pub fn new(source: WebhookSource, headers: &'a Headers, body: &'a [u8]) -> Self {
        // GitHub's default is a form with the JSON in one field.
        let in_form = || {
            let (_, json) =
                url::form_urlencoded::parse(body).find(|(name, _)| name == "payload")?;
            serde_json::from_str(&json).ok()
        };
        let json = serde_json::from_slice(body).ok().or_else(in_form).unwrap_or_default();
        Self { source, headers, body, json }
    }

    /// From the general to the particular, such as `workflow_run.completed.failure`.
    pub fn kind(&self) -> String {
        let (json, header) = (&self.json, |name| self.headers.get(name));
        let parts = match self.source {
            WebhookSource::Github => {
                let event = header("x-github-event");
                let conclusion = event.and_then(|event| json[event]["conclusion"].as_str());
                vec![event, json["action"].as_str(), conclusion]
            }
            WebhookSource::Sentry => vec![header("sentry-hook-resource"), json["action"].as_str()],
            WebhookSource::Pagerduty => vec![json["event"]["event_type"].as_str()],
            WebhookSource::Bearer => {
                vec![header("x-event-type").or(json["event"].as_str()).or(json["type"].as_str())]
            }
        };
        let kind = parts.into_iter().flatten().collect::<Vec<_>>().join(".");
        clip(&kind.to_lowercase(), KIND_BYTES)
    }

    /// An entry of `events` takes in every kind beneath it. A sender's ping is never wanted.
    pub fn is_wanted(&self, events: &[String]) -> bool {
        let kind = self.kind();
        let covers = |event: &str| {
            kind.strip_prefix(event).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let is_ping = match self.source {
            WebhookSource::Github => covers("ping"),
            WebhookSource::Pagerduty => covers("pagey.ping"),
            WebhookSource::Sentry | WebhookSource::Bearer => false,
        };
        !is_ping && (events.is_empty() || events.iter().any(|event| covers(event)))
    }

    /// A delivery is a repeat if any of these has been seen. A signature covers only the body, so
    /// whoever replays one can give it a fresh id. A bearer may well send the same body again.
    pub fn marks(&self) -> Vec<Vec<u8>> {
        let id = match self.source {
            WebhookSource::Github => self.headers.get("x-github-delivery"),
            WebhookSource::Sentry => self.headers.get("request-id"),
            WebhookSource::Pagerduty => self.json["event"]["id"].as_str(),
            WebhookSource::Bearer => self.headers.get("idempotency-key"),
        };
        let of_body = (self.source != WebhookSource::Bearer).then(|| mark("body", self.body));
        id.map(|id| mark("id", id.as_bytes())).into_iter().chain(of_body).collect()
    }

    /// For the model.
    pub fn describe(&self) -> String {
        let sender = match self.source {
            WebhookSource::Github => "GitHub",
            WebhookSource::Sentry => "Sentry",
            WebhookSource::Pagerduty => "PagerDuty",
            WebhookSource::Bearer => "a holder of the webhook's secret",
        };
        let event = match self.kind() {
            kind if kind.is_empty() => String::new(),
            kind => format!(" Event: {}.", Value::from(kind)),
        };
        let body = match &self.json {
            Value::Null if self.body.is_empty() => "It has no body.".to_owned(),
            Value::Null => excerpt::of_text(&String::from_utf8_lossy(self.body)),
            json => excerpt::of_json(json),
        };
        format!("A delivery from {sender}.{event}\n{body}")
    }
}

fn mark(sort: &str, bytes: &[u8]) -> Vec<u8> {
    let mut digest = Context::new(&SHA256);
    digest.update(sort.as_bytes());
    digest.update(bytes);
    digest.finish().as_ref().to_vec()
}
