//! From an input struct to its schema, and from a model's arguments to the struct.

use schemars::JsonSchema;
use serde_json::{Map, Value, json};

use crate::{Definition, Tool, one_line};

/// Every tool takes it, so it is handled here rather than in each struct.
const COMPUTER: &str = "computer";

/// The description and a flat schema, in the subset that every provider accepts.
pub fn describe<T: JsonSchema>() -> (String, Value) {
    let derived = schemars::schema_for!(T).to_value();
    let words = |schema: &Value| schema["description"].as_str().map(|text| text.replace('\n', " "));

    let mut properties = Map::new();
    for (name, property) in derived["properties"].as_object().into_iter().flatten() {
        // An optional argument is derived as its type or null.
        let mut flat = json!({"type": property["type"].get(0).unwrap_or(&property["type"])});
        if let Some(description) = words(property) {
            flat["description"] = description.into();
        }
        properties.insert(name.clone(), flat);
    }
    properties.insert(COMPUTER.into(), json!({"type": "string", "description": "Default: bot"}));

    let mut schema = json!({"type": "object", "properties": properties});
    if let Some(required) = derived.get("required") {
        schema["required"] = required.clone();
    }
    (words(&derived).unwrap_or_default(), schema)
}

/// The computer that a call names, and the rest of it.
pub fn parse(
    tool: &Definition,
    arguments: &str,
) -> Result<(Option<String>, Box<dyn Tool>), String> {
    let parsed = tidy(&tool.schema, arguments).and_then(|mut arguments| {
        let computer = arguments.remove(COMPUTER).and_then(|name| name.as_str().map(one_line));
        let call = (tool.parse)(arguments.into()).map_err(|error| complaint(&error))?;
        Ok((computer, call))
    });
    parsed.map_err(|fault| {
        let (name, expected) = (tool.name, expected(&tool.schema));
        format!("The arguments are not valid: {fault}. Call {name} again with a JSON object of: {expected}.")
    })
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
        let blank = value.as_str().is_some_and(|text| text.trim().is_empty());
        if value.is_null() || blank && !is_required(schema, &name) {
            continue;
        }
        let value = match schema["properties"][&name]["type"].as_str() {
            Some(kind) => convert(value, kind).ok_or(format!("`{name}` must be {}", noun(kind)))?,
            // The struct decides whether it knows this name.
            None => value,
        };
        tidied.insert(name, value);
    }
    Ok(tidied)
}

/// Models often quote a number or a boolean, and what they mean is plain.
fn convert(value: Value, kind: &str) -> Option<Value> {
    match (kind, value) {
        ("string", value @ Value::String(_)) | ("boolean", value @ Value::Bool(_)) => Some(value),
        ("integer", Value::Number(number)) => {
            let whole = number.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0)?;
            Some(number.as_u64().unwrap_or(whole as u64).into())
        }
        ("integer", Value::String(text)) => text.trim().parse::<u64>().ok().map(Value::from),
        ("boolean", Value::String(text)) => text.trim().parse::<bool>().ok().map(Value::from),
        _ => None,
    }
}

fn complaint(error: &serde_json::Error) -> String {
    // What is expected is said afterwards, from the schema.
    let message = error.to_string();
    one_line(message.split(", expected ").next().unwrap_or_default())
}

fn noun(kind: &str) -> &'static str {
    match kind {
        "integer" => "a whole number, 0 or more",
        "boolean" => "true or false",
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

    use crate::prepare;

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
                 integer), computer (optional string)."
            );
            assert_eq!(prepare("shell", arguments).err(), Some(expected));
        }
    }

    #[test]
    fn an_unknown_tool_is_told_the_known_ones() {
        let expected = "There is no tool named \"bash\". Use one of: shell, read_terminal, \
                        read_file, write_file, edit_file, search.";
        assert_eq!(prepare("bash", "{}").err().unwrap(), expected);
    }

    #[test]
    fn blank_optionals_are_left_out_and_quoted_numbers_are_numbers() {
        let arguments = r#"{"command": "ls", "cwd": " ", "computer": null, "wait_seconds": "5", "writes": ["a"]}"#;
        let action = Action::Run { command: "ls".into(), cwd: None };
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
