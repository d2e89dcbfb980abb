//! From a model's arguments to a tool's input struct.

use anybot_protocol::{HOST, OWN_COMPUTER};
use serde_json::{Map, Number, Value};

use crate::schema::{COMPUTER, Kind, Parameter};
use crate::{Definition, Prepared, one_line};

pub fn parse(
    tool: &Definition,
    arguments: &str,
    default_computer: &str,
) -> Result<Prepared, String> {
    let call = read(tool, arguments, default_computer).map_err(|fault| {
        let (name, expected) = (tool.name, expected(&tool.parameters));
        format!("The arguments are not valid: {fault}. Call {name} again with a JSON object of: {expected}.")
    })?;
    call.work.check().map(|()| call)
}

fn read(tool: &Definition, arguments: &str, default_computer: &str) -> Result<Prepared, String> {
    let mut arguments = tidy(&tool.parameters, arguments)?;
    let (computer, kept) = if tool.group.is_on_a_computer() {
        let named = arguments.remove(COMPUTER).and_then(|name| name.as_str().map(one_line));
        (named.unwrap_or_else(|| tool.group.computer_or(default_computer).to_owned()), Map::new())
    } else {
        (OWN_COMPUTER.to_owned(), arguments.clone())
    };
    let work = (tool.parse)(arguments.into()).map_err(|error| complaint(&error))?;
    let computer = if work.is_always_on_host() { HOST.to_owned() } else { computer };
    Ok(Prepared { name: tool.name, computer, arguments: kept, work })
}

fn tidy(parameters: &[Parameter], arguments: &str) -> Result<Map<String, Value>, String> {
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
        let parameter = parameters.iter().find(|parameter| parameter.name == name);
        if stands_for_nothing(&value, parameter) {
            continue;
        }
        let value = match parameter.map(|parameter| parameter.kind) {
            Some(kind) => convert(value, kind).ok_or(format!("`{name}` must be {}", noun(kind)))?,
            // The struct decides whether it knows this name.
            None => value,
        };
        tidied.insert(name, value);
    }
    Ok(tidied)
}

/// Some models fill every argument that they do not need.
fn stands_for_nothing(value: &Value, parameter: Option<&Parameter>) -> bool {
    match value {
        Value::Null => true,
        _ if parameter.is_some_and(|parameter| parameter.required) => false,
        Value::String(text) => {
            text.trim().is_empty() && !parameter.is_some_and(|it| it.may_be_blank)
        }
        Value::Object(fields) => fields.is_empty(),
        _ => false,
    }
}

/// Models often quote a number, a boolean, a list or an object, and what they mean is plain.
fn convert(value: Value, kind: Kind) -> Option<Value> {
    match (kind, value) {
        (Kind::Text, value @ Value::String(_))
        | (Kind::Boolean, value @ Value::Bool(_))
        | (Kind::Number, value @ Value::Number(_))
        | (Kind::Object, value @ Value::Object(_))
        | (Kind::Objects, value @ Value::Array(_)) => Some(value),
        (Kind::Boolean, Value::String(text)) => text.trim().parse::<bool>().ok().map(Value::from),
        (Kind::Number, Value::String(text)) => text.trim().parse::<Number>().ok().map(Value::from),
        (Kind::Integer, value) => {
            let number = convert(value, Kind::Number)?;
            let whole = number.as_f64().filter(|number| number.fract() == 0.0)?;
            Some(number.as_i64().unwrap_or(whole as i64).into())
        }
        (Kind::Count, value) => convert(value, Kind::Integer).filter(Value::is_u64),
        (Kind::Object, Value::String(text)) => serde_json::from_str(&text).ok().map(Value::Object),
        (Kind::Objects, Value::String(text)) => serde_json::from_str(&text).ok().map(Value::Array),
        (Kind::Texts, Value::Array(items)) => {
            items.iter().all(Value::is_string).then(|| items.into())
        }
        (Kind::Texts, Value::String(text)) => {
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

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Text => "a string",
        Kind::Boolean => "true or false",
        Kind::Number => "a number",
        Kind::Integer => "a whole number",
        Kind::Count => "a whole number, 0 or more",
        Kind::Object => "a JSON object",
        Kind::Texts => "a list of strings",
        Kind::Objects => "a list of JSON objects",
    }
}

fn expected(parameters: &[Parameter]) -> String {
    let described = parameters.iter().map(|Parameter { name, kind, required, .. }| {
        let need = if *required { "required" } else { "optional" };
        format!("{name} ({need} {})", kind.json_type())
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
