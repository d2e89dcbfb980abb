//! Keeps `ui/src/protocol.ts` equal to the Rust types. `UPDATE_TYPESCRIPT=1` rewrites it.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::request::Replies;
use crate::{ClientFrame, ServerFrame};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n", T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_committed_typescript_is_current() {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<ClientFrame>();
    declarations.visit::<ServerFrame>();
    declarations.visit::<Replies>();
    declarations.visit::<crate::Request>();
    declarations.visit::<crate::LiveInput>();
    declarations.visit::<crate::LivePage>();
    let body: Vec<_> = declarations.by_name.into_values().collect();
    let generated =
        format!("// Generated from crates/protocol. Do not edit.\n\n{}", body.join("\n"));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/protocol.ts");
    if std::env::var_os("UPDATE_TYPESCRIPT").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed == generated, "run `UPDATE_TYPESCRIPT=1 cargo test -p anybot-protocol`");
}
