//! Tools as a request declares them. They are most of a short request and seldom change, so each
//! is written out once for a format.

use std::sync::{Arc, OnceLock};

use serde_json::json;

use crate::vendor::Format;
use crate::{ToolSpec, schema};

/// Cheap to clone, and its clones share what has been written.
#[derive(Debug, Clone)]
pub struct Tool(Arc<Declarations>);

#[derive(Debug)]
struct Declarations {
    spec: ToolSpec,
    chat: OnceLock<String>,
    responses: OnceLock<String>,
    messages: OnceLock<String>,
    gemini: OnceLock<String>,
}

impl From<ToolSpec> for Tool {
    fn from(spec: ToolSpec) -> Self {
        let [chat, responses, messages, gemini] = Default::default();
        Self(Arc::new(Declarations { spec, chat, responses, messages, gemini }))
    }
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
    }
}

impl Tool {
    pub fn spec(&self) -> &ToolSpec {
        &self.0.spec
    }

    fn declared(&self, format: Format) -> &str {
        let Declarations { spec, chat, responses, messages, gemini } = &*self.0;
        let (written, schema_key) = match format {
            Format::Chat | Format::Ollama => (chat, "parameters"),
            Format::Responses => (responses, "parameters"),
            Format::Messages => (messages, "input_schema"),
            Format::Gemini => (gemini, "parametersJsonSchema"),
        };
        written.get_or_init(|| {
            let mut tool = json!({ "name": spec.name, "description": spec.description });
            tool[schema_key] = schema::portable(&spec.schema);
            match format {
                Format::Chat | Format::Ollama => {
                    tool = json!({ "type": "function", "function": tool })
                }
                Format::Responses => {
                    tool["type"] = "function".into();
                    // Strict is the default, and makes the model fill optional arguments with blanks.
                    tool["strict"] = false.into();
                }
                Format::Messages | Format::Gemini => {}
            }
            tool.to_string()
        })
    }
}

/// The JSON of a request's `tools`.
pub(crate) fn declare(tools: &[Tool], format: Format) -> String {
    let list = Vec::from_iter(tools.iter().map(|tool| tool.declared(format))).join(",");
    match format {
        Format::Gemini => format!(r#"[{{"functionDeclarations":[{list}]}}]"#),
        _ => format!("[{list}]"),
    }
}
