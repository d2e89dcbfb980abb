//! Our script in one frame, in a world that the page's own scripts cannot reach.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::Error;
use crate::cdp::Cdp;

/// Each comes after those whose constants it uses as it loads.
const MODULES: [&str; 17] = [
    include_str!("script/text.js"),
    include_str!("script/known.js"),
    include_str!("script/tree.js"),
    include_str!("script/roles.js"),
    include_str!("script/secrets.js"),
    include_str!("script/names.js"),
    include_str!("script/describe.js"),
    include_str!("script/pieces.js"),
    include_str!("script/looks.js"),
    include_str!("script/tables.js"),
    include_str!("script/shape.js"),
    include_str!("script/outline.js"),
    include_str!("script/aim.js"),
    include_str!("script/fields.js"),
    include_str!("script/sending.js"),
    include_str!("script/quiet.js"),
    include_str!("script/main.js"),
];

static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let mut script = String::from("globalThis.anybot ??= (() => {\n");
    let mut in_import = false;
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    script + "return calls; })()"
});

/// It lasts as long as its document.
pub(super) struct World {
    pub cdp: Cdp,
    pub session: String,
    pub context: Value,
    calls: Value,
    pub document: Value,
    /// The same, as the page's own scripts see it.
    pub pages_document: OnceCell<Option<Value>>,
    /// The frame that shows it, in the page around.
    pub owner: Option<Remote>,
    pub refs: Mutex<Vec<Range<u64>>>,
    /// The nodes whose listeners the script has been told of.
    pub told: Mutex<HashSet<(u64, &'static str)>>,
}

/// An element or other object of a world.
pub(super) struct Remote {
    pub world: Arc<World>,
    pub id: Value,
}

impl World {
    pub async fn enter(
        cdp: &Cdp,
        session: &str,
        frame: &str,
        owner: Option<Remote>,
    ) -> Result<Arc<Self>, Error> {
        // Frames whose worlds have one name would share their objects.
        let world = json!({ "frameId": frame, "worldName": format!("anybot {frame}") });
        let made = cdp.call(Some(session), "Page.createIsolatedWorld", world).await?;
        let context = made["executionContextId"].clone();
        let script = json!({ "expression": *SCRIPT, "contextId": context });
        let document = json!({ "expression": "document", "contextId": context });
        let [calls, document] =
            [script, document].map(|it| cdp.call(Some(session), "Runtime.evaluate", it));
        let (calls, document) = (result(calls.await?)?, result(document.await?)?);
        Ok(Arc::new(Self {
            cdp: cdp.clone(),
            session: session.to_owned(),
            context,
            calls: calls["objectId"].clone(),
            document: document["objectId"].clone(),
            pages_document: OnceCell::new(),
            owner,
            refs: Mutex::default(),
            told: Mutex::default(),
        }))
    }

    pub async fn ask(&self, method: &str, params: Value) -> Result<Value, Error> {
        Ok(self.cdp.call(Some(&self.session), method, params).await?)
    }

    /// `how` says in what form the result comes back.
    pub async fn invoke(
        &self,
        name: &str,
        given: &[Value],
        mut how: Value,
    ) -> Result<Value, Error> {
        let function = format!("function (...given) {{ return this.{name}(...given); }}");
        how["functionDeclaration"] = function.into();
        how["objectId"] = self.calls.clone();
        how["arguments"] = given.into();
        how["awaitPromise"] = true.into();
        result(self.ask("Runtime.callFunctionOn", how).await?)
    }

    pub async fn call(&self, name: &str, given: &[Value]) -> Result<Value, Error> {
        Ok(self.invoke(name, given, json!({ "returnByValue": true })).await?["value"].take())
    }

    pub async fn pick(
        self: &Arc<Self>,
        name: &str,
        given: &[Value],
    ) -> Result<Option<Remote>, Error> {
        Ok(self.remote(&self.invoke(name, given, json!({})).await?))
    }

    pub fn remote(self: &Arc<Self>, object: &Value) -> Option<Remote> {
        Some(Remote { world: self.clone(), id: object.get("objectId")?.clone() })
    }

    pub fn gave(&self, number: u64) -> bool {
        self.refs.lock().iter().any(|range| range.contains(&number))
    }
}

impl Remote {
    pub fn argument(&self) -> Value {
        json!({ "objectId": self.id })
    }

    /// With itself as the first argument.
    pub async fn call(&self, name: &str, more: &[Value]) -> Result<Value, Error> {
        self.world.call(name, &[&[self.argument()], more].concat()).await
    }

    pub async fn describe(&self) -> Result<Value, Error> {
        let node = json!({ "objectId": self.id, "depth": 0 });
        Ok(self.world.ask("DOM.describeNode", node).await?["node"].take())
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let World { cdp, session, .. } = &*self.world;
        cdp.send(Some(session), "Runtime.releaseObject", self.argument());
    }
}

/// An argument that is passed by value.
pub(super) fn value(value: impl Into<Value>) -> Value {
    json!({ "value": value.into() })
}

/// An exception's words are left out, since they may be the page's.
pub(super) fn result(mut answer: Value) -> Result<Value, Error> {
    match answer.get("exceptionDetails") {
        Some(details) => {
            let line = &details["lineNumber"];
            Err(Error::Advice(format!("The page could not be examined (script line {line}).")))
        }
        None => Ok(answer["result"].take()),
    }
}
