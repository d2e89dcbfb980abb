//! Tool schemas.

use super::*;
use crate::schema::portable;

#[tokio::test]
async fn a_root_any_of_is_merged_into_one_object() {
    let schema = json!({
        "anyOf": [
            { "properties": { "by": { "const": "id" }, "id": { "type": "integer" } }, "required": ["id"] },
            { "properties": { "by": { "const": "name" } } },
        ],
        "allOf": [{ "properties": { "all": { "type": "boolean" } }, "required": ["all"] }],
    });
    assert_eq!(
        portable(&schema),
        json!({ "type": "object", "required": ["all"], "properties": {
            "all": { "type": "boolean" },
            "by": { "anyOf": [{ "enum": ["id"] }, { "enum": ["name"] }] },
            "id": { "type": "integer" },
        } })
    );
    let (server, mut prompt) = (ScriptedModel::start().await, hello());
    prompt.tools[0] = ToolSpec { schema, ..prompt.tools[0].spec().clone() }.into();
    for kind in KINDS {
        assert_eq!(ask(&at(&server, kind), &prompt).await.text, "ok", "{kind:?}");
    }
}

#[test]
fn references_are_inlined_and_arrays_get_items() {
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "properties": { "const": { "$ref": "#/$defs/Node", "description": "Own words" } },
        "$defs": { "Node": { "description": "A node", "properties": {
            "parent": { "$ref": "#/$defs/Node" },
            "tags": { "type": "array" },
        } } },
    });
    assert_eq!(
        portable(&schema),
        json!({ "type": "object", "properties": { "const": {
            "description": "Own words",
            "properties": { "parent": {}, "tags": { "type": "array", "items": {} } },
        } } })
    );
}

#[test]
fn the_switches_of_older_drafts_are_dropped() {
    let old = json!({ "minimum": 0, "exclusiveMinimum": true, "required": true });
    assert_eq!(
        portable(&json!({ "properties": { "required": old } })),
        json!({ "type": "object", "properties": { "required": { "minimum": 0 } } })
    );
}

#[test]
fn references_that_multiply_stay_small() {
    let level = |n: usize| {
        let next = json!({ "$ref": format!("#/$defs/{}", n + 1) });
        (n.to_string(), json!({ "anyOf": vec![next; 10] }))
    };
    let levels: Value = (0..30).map(level).collect();
    let schema = json!({ "properties": { "a": { "$ref": "#/$defs/0" } }, "$defs": levels });
    assert!(portable(&schema).to_string().len() < 20_000);
}

#[test]
fn a_schema_that_is_no_object_takes_no_arguments() {
    for schema in [json!(null), json!(true), json!({}), json!({ "properties": 3, "anyOf": [1] })] {
        assert_eq!(portable(&schema), json!({ "type": "object", "properties": {} }));
    }
}
