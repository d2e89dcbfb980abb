//! From a tool's input struct to what a model is told of it, and to how its arguments are read.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

/// Every file, shell and screen tool takes it, so it is added here rather than in each struct.
pub const COMPUTER: &str = "computer";

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub required: bool,
    /// Its field has `#[schemars(length(min = 0))]`, so a blank text counts as given.
    pub may_be_blank: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Text,
    Boolean,
    Number,
    Integer,
    /// An integer of 0 or more.
    Count,
    Object,
    Texts,
    Objects,
}

impl Kind {
    fn of(property: &Value) -> Self {
        // An optional argument is derived as its type or null.
        match property["type"].get(0).unwrap_or(&property["type"]).as_str() {
            Some("boolean") => Self::Boolean,
            Some("number") => Self::Number,
            Some("integer") if property["minimum"] == 0 => Self::Count,
            Some("integer") => Self::Integer,
            Some("object") => Self::Object,
            Some("array") if property["items"]["type"] == "object" => Self::Objects,
            Some("array") => Self::Texts,
            _ => Self::Text,
        }
    }

    pub fn json_type(self) -> &'static str {
        match self {
            Self::Text => "string",
            Self::Boolean => "boolean",
            Self::Number => "number",
            Self::Integer | Self::Count => "integer",
            Self::Object => "object",
            Self::Texts | Self::Objects => "array",
        }
    }
}

/// The description, a schema in the subset that every provider accepts, and the parameters.
pub fn describe<T: JsonSchema>(takes_computer: bool) -> (String, Value, Vec<Parameter>) {
    let mut derived = schemars::schema_for!(T);
    RecursiveTransform(|schema: &mut Schema| _ = schema.remove("format")).transform(&mut derived);
    let mut derived = derived.to_value();
    if takes_computer {
        derived["properties"][COMPUTER] =
            json!({"type": "string", "description": "Such as bot or host"});
    }

    let (mut properties, mut parameters) = (Map::new(), Vec::new());
    for (name, property) in derived["properties"].as_object().into_iter().flatten() {
        let kind = Kind::of(property);
        let required =
            derived["required"].as_array().is_some_and(|all| all.iter().any(|it| it == name));
        let may_be_blank = property["minLength"] == 0;
        parameters.push(Parameter { name: name.clone(), kind, required, may_be_blank });
        properties.insert(name.clone(), flatten(property, kind));
    }
    let mut schema = json!({"type": "object", "properties": properties});
    if let Some(required) = derived.get("required") {
        schema["required"] = required.clone();
    }
    (description(&derived).unwrap_or_default(), schema, parameters)
}

fn flatten(property: &Value, kind: Kind) -> Value {
    let mut flat = json!({"type": kind.json_type()});
    for key in ["items", "properties", "required", "enum"] {
        if let Some(value) = property.get(key) {
            flat[key] = value.clone();
        }
    }
    if let Some(description) = description(property) {
        flat["description"] = description.into();
    }
    flat
}

fn description(schema: &Value) -> Option<String> {
    schema["description"].as_str().map(|text| text.replace('\n', " "))
}
