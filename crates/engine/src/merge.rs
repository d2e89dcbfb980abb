use anybot_protocol::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::Result;

/// `current`, with each field that an edit changed between `from` and `to`.
pub(crate) fn merge<T: Serialize + DeserializeOwned>(current: &T, from: &T, to: &T) -> Result<T> {
    let (mut merged, from, to) = (json!(current), json!(from), json!(to));
    for (field, value) in
        to.as_object().into_iter().flatten().filter(|(field, value)| from[field] != **value)
    {
        merged[field] = value.clone();
    }
    serde_json::from_value(merged).map_err(|error| Problem::Internal { detail: error.to_string() })
}
