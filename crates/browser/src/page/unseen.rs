//! Tells the script what only DevTools can see: listeners, and closed shadow roots.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::world::{World, value};
use crate::Error;

/// Any more are left for the next read.
const MOST_AT_ONCE: usize = 1500;

type Facts = BTreeMap<u64, Vec<&'static str>>;

fn kind_of(event: &str) -> Option<&'static str> {
    match event {
        "click" | "dblclick" | "contextmenu" | "mousedown" | "mouseup" | "pointerdown"
        | "pointerup" => Some("press"),
        "drop" | "dragover" => Some("drop"),
        "mouseenter" | "mouseover" | "pointerenter" => Some("hover"),
        "change" => Some("change"),
        _ => None,
    }
}

impl World {
    pub async fn learn_listeners(self: &Arc<Self>) -> Result<(), Error> {
        let Some(document) = self.pages_document.get_or_try_init(|| self.find_document()).await?
        else {
            return Ok(());
        };
        let all = json!({ "objectId": document, "depth": -1, "pierce": true });
        let found = self.ask("DOMDebugger.getEventListeners", all).await?;
        let mut facts = Facts::new();
        for listener in found["listeners"].as_array().into_iter().flatten() {
            if let Some(kind) = listener["type"].as_str().and_then(kind_of)
                && let Some(node) = listener["backendNodeId"].as_u64()
                && facts.len() < MOST_AT_ONCE
                && !self.told.lock().contains(&(node, kind))
            {
                facts.entry(node).or_default().push(kind);
            }
        }
        self.learn(facts).await
    }

    /// Asked for listeners through our own world, the browser mixes the page's objects into it.
    async fn find_document(&self) -> Result<Option<Value>, Error> {
        let ours = json!({ "objectId": self.document, "depth": 0 });
        let node = self.ask("DOM.describeNode", ours).await?["node"]["backendNodeId"].take();
        let resolved = self.ask("DOM.resolveNode", json!({ "backendNodeId": node })).await;
        Ok(resolved.unwrap_or_default()["object"].get("objectId").cloned())
    }

    /// Whether any of the elements that the script suspects has one.
    pub async fn learn_closed_roots(self: &Arc<Self>) -> Result<bool, Error> {
        let nodes = json!({ "maxNodeDepth": 0, "includeShadowTree": "none" });
        let deep = json!({ "serialization": "deep", "additionalParameters": nodes });
        let suspects =
            self.invoke("takeSuspects", &[], json!({ "serializationOptions": deep })).await?;
        drop(self.remote(&suspects));
        let suspects = suspects["deepSerializedValue"]["value"].as_array().into_iter().flatten();
        let roots = suspects.filter_map(|node| {
            Some((node["value"]["shadowRoot"]["value"]["backendNodeId"].as_u64()?, vec!["root"]))
        });
        let facts: Facts = roots.collect();
        let found = !facts.is_empty();
        self.learn(facts).await.map(|()| found)
    }

    /// Whether the described node has one that is news to the script.
    pub async fn learn_root_of(self: &Arc<Self>, node: &Value) -> Result<bool, Error> {
        let root = &node["shadowRoots"][0];
        match root["backendNodeId"].as_u64().filter(|_| root["shadowRootType"] == "closed") {
            Some(root) if !self.told.lock().contains(&(root, "root")) => {
                self.learn(Facts::from([(root, vec!["root"])])).await.map(|()| true)
            }
            _ => Ok(false),
        }
    }

    async fn learn(self: &Arc<Self>, facts: Facts) -> Result<(), Error> {
        if facts.is_empty() {
            return Ok(());
        }
        let group = json!({ "objectGroup": "learnt" });
        let resolved = join_all(facts.keys().map(|node| {
            let mut node = json!({ "backendNodeId": node, "executionContextId": self.context });
            node["objectGroup"] = group["objectGroup"].clone();
            self.ask("DOM.resolveNode", node)
        }));
        let (mut kinds, mut nodes) = (Vec::new(), Vec::new());
        for (node, known) in resolved.await.iter().zip(facts.values()) {
            if let Some(id) = node.as_ref().ok().and_then(|node| node["object"].get("objectId")) {
                kinds.push(known.clone());
                nodes.push(json!({ "objectId": id }));
            }
        }
        nodes.insert(0, value(kinds));
        let learnt = self.call("learn", &nodes).await;
        self.cdp.send(Some(&self.session), "Runtime.releaseObjectGroup", group);
        learnt?;
        let mut told = self.told.lock();
        for (node, kinds) in facts {
            told.extend(kinds.into_iter().map(|kind| (node, kind)));
        }
        Ok(())
    }
}
