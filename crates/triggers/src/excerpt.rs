//! Fits a body into what is worth a model's time.

use serde_json::Value;

const BYTES: usize = 12_000;

/// How much of a value is kept.
#[derive(Clone, Copy)]
struct Allowance {
    text: usize,
    entries: usize,
    depth: usize,
}

/// Tried in turn. Thinning everything keeps the outline, where a cut would lose whatever is last.
const ALLOWANCES: [Allowance; 5] = [
    Allowance { text: 8_000, entries: 100, depth: 16 },
    Allowance { text: 2_000, entries: 20, depth: 10 },
    Allowance { text: 500, entries: 5, depth: 6 },
    Allowance { text: 200, entries: 3, depth: 4 },
    Allowance { text: 100, entries: 2, depth: 2 },
];

pub(crate) fn of_text(text: &str) -> String {
    clip(text, BYTES)
}

pub(crate) fn of_json(json: &Value) -> String {
    let mut text = json.to_string();
    if text.len() <= BYTES {
        return text;
    }
    for allowance in ALLOWANCES {
        text = thinned(json, allowance).to_string();
        if text.len() <= BYTES {
            break;
        }
    }
    format!("It is long, so parts are left out.\n{}", clip(&text, BYTES))
}

fn thinned(value: &Value, allowance: Allowance) -> Value {
    let inner = Allowance { depth: allowance.depth.saturating_sub(1), ..allowance };
    match value {
        Value::String(text) => clip(text, allowance.text).into(),
        Value::Array(_) | Value::Object(_) if allowance.depth == 0 => "…".into(),
        Value::Array(entries) => {
            let kept = entries.iter().take(allowance.entries).map(|entry| thinned(entry, inner));
            let rest = entries.len().saturating_sub(allowance.entries);
            kept.chain((rest > 0).then(|| format!("… {rest} more").into())).collect()
        }
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(name, value)| !is_filler(name, value));
            kept.map(|(name, value)| (name.clone(), thinned(value, inner))).collect()
        }
        other => other.clone(),
    }
}

/// Most of a body from GitHub is links into its API, which follow from the ids.
fn is_filler(name: &str, value: &Value) -> bool {
    let is_api_link =
        value.as_str().is_some_and(|link| link.starts_with("https://api.github.com/"));
    value.is_null() || is_api_link && name != "logs_url" || matches!(name, "node_id" | "avatar_url")
}

pub(crate) fn clip(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(bytes)])
}
