//! Which tools a model is shown.

use std::sync::LazyLock;

use anybot_providers::{Tool, ToolSpec};
use anybot_store::Bounds;
use anybot_tools::app::LoadTools;
use anybot_tools::{Group, Output};

use super::Turn;
use crate::Result;
use crate::context::tokens;

/// Below this, a model gets the file and shell tools and loads the others on request.
const ROOMY_CONTEXT: u32 = 16_000;

static TOOLS: LazyLock<Vec<(Group, Tool, u64)>> = LazyLock::new(|| {
    let entry = |tool: &anybot_tools::Definition| {
        let (name, description) = (tool.name.to_owned(), tool.description.clone());
        let spec = ToolSpec { name, description, schema: tool.schema.clone() };
        let tokens = tokens::of_tool(&spec);
        (tool.group, spec.into(), tokens)
    };
    anybot_tools::definitions().iter().map(entry).collect()
});

impl Turn<'_> {
    /// The tools, and their size in tokens.
    pub(super) fn toolbox(&self, context_tokens: u32, bounds: &Bounds) -> (Vec<Tool>, u64) {
        let is_roomy = context_tokens >= ROOMY_CONTEXT;
        let is_shown = |group: Group| match group {
            Group::Computer => true,
            _ if self.lane.helper().is_some() => group == Group::Web,
            Group::Loader => true,
            Group::OwnSkills => self.has_skills,
            _ if bounds.groups.iter().any(|name| name == group.name()) => true,
            // Few tasks need a screen, and its tools are many.
            _ => is_roomy && group != Group::Screen,
        };
        let shown = TOOLS.iter().filter(|(group, ..)| is_shown(*group));
        (
            shown.clone().map(|(_, tool, _)| tool.clone()).collect(),
            shown.map(|(.., tokens)| tokens).sum(),
        )
    }

    pub(super) fn load_tools(&self, LoadTools { group }: LoadTools) -> Result<Output> {
        let Some(group) =
            Group::LOADABLE.into_iter().find(|it| it.name().eq_ignore_ascii_case(group.trim()))
        else {
            let names = Group::LOADABLE.map(Group::name).join(", ");
            return Ok(Output::failure(format!("There is no such group. Use one of: {names}.")));
        };
        self.worker.services.store.write(|tables| {
            let mut bounds = tables.bounds(self.lane)?;
            bounds.groups.retain(|name| name != group.name());
            bounds.groups.push(group.name().to_owned());
            tables.save_bounds(self.lane, &bounds)
        })?;
        let names =
            TOOLS.iter().filter(|(of, ..)| *of == group).map(|(_, tool, _)| &*tool.spec().name);
        Ok(Output::success(format!("You can now call: {}.", names.collect::<Vec<_>>().join(", "))))
    }
}
