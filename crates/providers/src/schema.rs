//! Rewrites a tool's schema into the part of JSON Schema that every provider takes.
//!
//! The result may allow more than the original, never less: the tool checks its own input.

use serde_json::{Map, Value, json};

use crate::codec::Json;

/// References can nest so that inlining them all would never end.
const MAX_INLINED: usize = 256;
const MAX_NESTED_REFERENCES: usize = 8;

pub fn portable(schema: &Value) -> Value {
    let mut inliner = Inliner { root: schema, open: Vec::new(), inlined: 0 };
    let mut root = inliner.rewrite(schema);
    merge_branches(&mut root);
    root.insert("type".into(), "object".into());
    Value::Object(root)
}

struct Inliner<'a> {
    root: &'a Value,
    /// The references being inlined; one that recurs stands for any value.
    open: Vec<&'a str>,
    inlined: usize,
}

impl<'a> Inliner<'a> {
    fn rewrite(&mut self, schema: &'a Value) -> Map<String, Value> {
        let mut out = self.referenced(schema["$ref"].text()).unwrap_or_default();
        for (key, value) in schema.as_object().into_iter().flatten() {
            // Ollama drops `oneOf` and `const` but keeps their near twins.
            let (key, value) = match (key.as_str(), value) {
                ("$ref" | "$defs" | "definitions" | "$schema" | "$id", _) => continue,
                // Habits of older drafts, over which Anthropic refuses the whole request.
                ("required" | "exclusiveMinimum" | "exclusiveMaximum", Value::Bool(_)) => continue,
                ("const", _) => ("enum", json!([value])),
                ("oneOf", Value::Array(branches)) => ("anyOf", self.each(branches)),
                (key @ ("anyOf" | "allOf" | "prefixItems"), Value::Array(branches)) => {
                    (key, self.each(branches))
                }
                (key @ ("properties" | "patternProperties"), Value::Object(fields)) => {
                    (key, fields.iter().map(|(name, field)| (name, self.rewrite(field))).collect())
                }
                (key @ "items", _) | (key @ "additionalProperties", Value::Object(_)) => {
                    (key, self.rewrite(value).into())
                }
                (key, _) => (key, value.clone()),
            };
            out.insert(key.into(), value);
        }
        if schema["type"] == "array" || schema["type"].items().iter().any(|kind| kind == "array") {
            out.entry("items").or_insert(json!({}));
        }
        out
    }

    fn each(&mut self, schemas: &'a [Value]) -> Value {
        schemas.iter().map(|schema| self.rewrite(schema)).collect()
    }

    fn referenced(&mut self, reference: &'a str) -> Option<Map<String, Value>> {
        let target = self.root.pointer(reference.strip_prefix('#')?)?;
        if self.open.contains(&reference)
            || self.open.len() == MAX_NESTED_REFERENCES
            || self.inlined == MAX_INLINED
        {
            return None;
        }
        self.inlined += 1;
        self.open.push(reference);
        let schema = self.rewrite(target);
        self.open.pop();
        Some(schema)
    }
}

/// Replaces a choice of objects by one object with the properties of them all.
fn merge_branches(root: &mut Map<String, Value>) {
    let mut properties =
        root.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
    let mut required = root.get("required").map_or(&[][..], Json::items).to_vec();
    for keyword in ["allOf", "anyOf"] {
        let Some(Value::Array(branches)) = root.shift_remove(keyword) else { continue };
        for branch in branches {
            let Value::Object(mut branch) = branch else { continue };
            merge_branches(&mut branch);
            for (name, field) in branch["properties"].as_object().into_iter().flatten() {
                let known = properties.entry(name).or_insert_with(|| field.clone());
                if known != field {
                    match known.get_mut("anyOf").and_then(Value::as_array_mut) {
                        Some(choices) => choices.push(field.clone()),
                        None => *known = json!({ "anyOf": [known, field] }),
                    }
                }
            }
            if keyword == "allOf" {
                for name in branch.get("required").map_or(&[][..], Json::items) {
                    if !required.contains(name) {
                        required.push(name.clone());
                    }
                }
            }
        }
    }
    root.insert("properties".into(), properties.into());
    if !required.is_empty() {
        root.insert("required".into(), required.into());
    }
}
