//! From an input struct to its schema, and from a model's arguments to the struct.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Number, Value, json};

use crate::{Definition, Group, Output, Prepared, Work, one_line};
use anybot_protocol::{HOST, OWN_COMPUTER};

/// Every file, shell and screen tool takes it, so it is handled here rather than in each struct.
const COMPUTER: &str = "computer";

/// The description and a schema, in the subset that every provider accepts.
pub fn describe<T: JsonSchema>(takes_computer: bool) -> (String, Value) {
    let mut derived = schemars::schema_for!(T);
    RecursiveTransform(|schema: &mut Schema| _ = schema.remove("format")).transform(&mut derived);
    let derived = derived.to_value();
    let words = |schema: &Value| schema["description"].as_str().map(|text| text.replace('\n', " "));

    let mut properties = Map::new();
    for (name, property) in derived["properties"].as_object().into_iter().flatten() {
        // An optional argument is derived as its type or null.
        let mut flat = json!({"type": property["type"].get(0).unwrap_or(&property["type"])});
        for key in ["items", "properties", "required", "enum"] {
            if let Some(value) = property.get(key) {
                flat[key] = value.clone();
            }
        }
        if let Some(description) = words(property) {
            flat["description"] = description.into();
        }
        properties.insert(name.clone(), flat);
    }
    if takes_computer {
        properties.insert(
            COMPUTER.into(),
            json!({"type": "string", "description": "Such as bot or host"}),
        );
    }

    let mut schema = json!({"type": "object", "properties": properties});
    if let Some(required) = derived.get("required") {
        schema["required"] = required.clone();
    }
    (words(&derived).unwrap_or_default(), schema)
}

pub fn parse(
    tool: &Definition,
    arguments: &str,
    default_computer: &str,
) -> Result<Prepared, String> {
    let parsed = tidy(&tool.schema, arguments).and_then(|mut arguments| {
        let (mut computer, kept) = if tool.group.is_on_a_computer() {
            let named = arguments.remove(COMPUTER).and_then(|name| name.as_str().map(one_line));
            // A bot has no screen of its own there.
            let is_hosts = tool.group == Group::Screen && cfg!(target_os = "macos");
            let default = if is_hosts { HOST } else { default_computer };
            (named.unwrap_or_else(|| default.to_owned()), Map::new())
        } else {
            (OWN_COMPUTER.to_owned(), arguments.clone())
        };
        let work = (tool.parse)(arguments.into()).map_err(|error| complaint(&error))?;
        if matches!(&work, Work::Browser(call) if call.is_on_host()) {
            computer = HOST.to_owned();
        }
        Ok(Prepared { name: tool.name, computer, arguments: kept, work })
    });
    let call = parsed.map_err(|fault| {
        let (name, expected) = (tool.name, expected(&tool.schema));
        format!("The arguments are not valid: {fault}. Call {name} again with a JSON object of: {expected}.")
    })?;
    match &call.work {
        Work::OnComputer(tool) => tool.check().map_err(|failure| Output::from(failure).text),
        Work::InApp(work) => work.check(),
        Work::Web(work) => work.check(),
        Work::Browser(work) => work.check(),
        Work::Screen(work) => work.check(),
        Work::Server(_) => Ok(()),
    }?;
    Ok(call)
}

fn tidy(schema: &Value, arguments: &str) -> Result<Map<String, Value>, String> {
    if arguments.trim().is_empty() {
        return Ok(Map::new());
    }
    let Value::Object(given) =
        serde_json::from_str(arguments).map_err(|error| complaint(&error))?
    else {
        return Err("they are not a JSON object".into());
    };
    let mut tidied = Map::new();
    for (name, value) in given {
        // Typing nothing empties a field, and a space is a key.
        let blank = value.as_str().is_some_and(|text| text.trim().is_empty() && name != "text")
            || value.as_object().is_some_and(Map::is_empty);
        if value.is_null() || blank && !is_required(schema, &name) {
            continue;
        }
        let property = &schema["properties"][&name];
        let kind = match property["type"].as_str() {
            Some("array") if property["items"]["type"] == "object" => Some("objects"),
            // It is kept within bounds rather than refused.
            Some("integer") if name == "amount" => Some("signed"),
            kind => kind,
        };
        let value = match kind {
            Some(kind) => convert(value, kind).ok_or(format!("`{name}` must be {}", noun(kind)))?,
            // The struct decides whether it knows this name.
            None => value,
        };
        tidied.insert(name, value);
    }
    Ok(tidied)
}

/// Models often quote a number, a boolean, a list or an object, and what they mean is plain.
fn convert(value: Value, kind: &str) -> Option<Value> {
    match (kind, value) {
        ("string", value @ Value::String(_)) | ("boolean", value @ Value::Bool(_)) => Some(value),
        ("integer", Value::Number(number)) => {
            let whole = number.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0)?;
            Some(number.as_u64().unwrap_or(whole as u64).into())
        }
        ("integer", Value::String(text)) => text.trim().parse::<u64>().ok().map(Value::from),
        ("signed", value) => {
            let number = convert(value, "number")?.as_f64()?;
            (number.fract() == 0.0).then(|| (number as i64).into())
        }
        ("number", Value::Number(number)) => Some(number.into()),
        ("number", Value::String(text)) => text.trim().parse::<Number>().ok().map(Value::from),
        ("object", Value::Object(fields)) => Some(fields.into()),
        ("object", Value::String(text)) => serde_json::from_str(&text).ok().map(Value::Object),
        ("boolean", Value::String(text)) => text.trim().parse::<bool>().ok().map(Value::from),
        ("objects", Value::Array(items)) => Some(items.into()),
        ("objects", Value::String(text)) => serde_json::from_str(&text).ok().map(Value::Array),
        ("array", Value::Array(items)) => items.iter().all(Value::is_string).then(|| items.into()),
        ("array", Value::String(text)) => {
            Some(serde_json::from_str::<Vec<String>>(&text).unwrap_or(vec![text]).into())
        }
        _ => None,
    }
}

pub fn complaint(error: &serde_json::Error) -> String {
    // What is expected is said afterwards, from the schema.
    let message = error.to_string();
    one_line(message.split(", expected ").next().unwrap_or_default())
}

fn noun(kind: &str) -> &'static str {
    match kind {
        "integer" => "a whole number, 0 or more",
        "signed" => "a whole number",
        "number" => "a number",
        "object" => "a JSON object",
        "boolean" => "true or false",
        "array" => "a list of strings",
        "objects" => "a list of JSON objects",
        _ => "a string",
    }
}

fn is_required(schema: &Value, name: &str) -> bool {
    schema["required"].as_array().is_some_and(|required| required.iter().any(|it| it == name))
}

fn expected(schema: &Value) -> String {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let described = properties.map(|(name, property)| {
        let need = if is_required(schema, name) { "required" } else { "optional" };
        format!("{name} ({need} {})", property["type"].as_str().unwrap_or_default())
    });
    described.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use anybot_permissions::{Action, Effect};

    fn prepare(name: &str, arguments: &str) -> Result<crate::Prepared, String> {
        crate::prepare(name, arguments, "bot")
    }

    #[test]
    fn a_bad_call_is_told_its_fault_and_what_is_expected() {
        for (arguments, fault) in [
            ("", "missing field `command`"),
            (r#"{"command": null}"#, "missing field `command`"),
            (r#"{"command": "ls", "workdir": "src"}"#, "unknown field `workdir`"),
            (r#"{"command": ["ls"]}"#, "`command` must be a string"),
            (
                r#"{"command": "ls", "wait_seconds": -1}"#,
                "`wait_seconds` must be a whole number, 0 or more",
            ),
            (r#"{"command": "ls"#, "EOF while parsing a string at line 1 column 15"),
            (r#""ls""#, "they are not a JSON object"),
        ] {
            let expected = format!(
                "The arguments are not valid: {fault}. Call shell again with a JSON object of: \
                 command (required string), cwd (optional string), wait_seconds (optional \
                 integer), wake (optional boolean), writes (optional array), outside_sandbox (optional boolean), \
                 computer (optional string)."
            );
            assert_eq!(prepare("shell", arguments).err(), Some(expected));
        }
    }

    #[test]
    fn an_unknown_tool_is_told_the_known_ones() {
        let advice = prepare("bash", "{}").err().unwrap();
        assert!(
            advice
                .starts_with("There is no tool named \"bash\". Use one of: shell, read_terminal,")
        );
    }

    #[test]
    fn blank_optionals_are_left_out_and_loosely_typed_values_are_understood() {
        let arguments = r#"{"command": "ls", "cwd": " ", "computer": null, "wait_seconds": "5", "writes": "a"}"#;
        let action = Action::Run {
            command: "ls".into(),
            cwd: None,
            writes: Some(vec!["a".into()]),
            outside_sandbox: false,
        };
        assert_eq!(
            prepare("shell", arguments).unwrap().effect(),
            Effect { computer: "bot".into(), action }
        );
    }

    #[test]
    fn the_named_computer_is_part_of_the_effect_and_a_required_text_may_be_empty() {
        let call = prepare("write_file", r#"{"path": "a", "content": "", "computer": "host"}"#);
        let action = Action::Write { path: "a".into() };
        assert_eq!(call.unwrap().effect(), Effect { computer: "host".into(), action });
    }
}
