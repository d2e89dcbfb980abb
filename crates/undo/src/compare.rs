//! What differs between two records of a folder.

use std::collections::BTreeMap;

use crate::format::{Change, ChangeMap, Node};
use crate::{Result, Spot, Vault};

impl Node {
    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder { .. })
    }
}

/// The same kind, contents and mode. What a folder holds does not count.
pub(crate) fn alike(one: Option<&Node>, other: Option<&Node>) -> bool {
    use Node::*;
    match (one, other) {
        (None, None) | (Some(Unkept), Some(Unkept)) => true,
        (Some(File { content: a, traits: x, .. }), Some(File { content: b, traits: y, .. })) => {
            a == b && x.mode == y.mode
        }
        (Some(Link { target: a, .. }), Some(Link { target: b, .. })) => a == b,
        (Some(Folder { traits: x, .. }), Some(Folder { traits: y, .. })) => x.mode == y.mode,
        _ => false,
    }
}

/// Alike, and for a file also of the same time and owner.
pub(crate) fn same(one: Option<&Node>, other: Option<&Node>) -> bool {
    alike(one, other)
        && match (one, other) {
            (Some(Node::File { traits: x, .. }), Some(Node::File { traits: y, .. })) => x == y,
            _ => true,
        }
}

/// Adds `later` to `changes`. Where someone else changed a file in between, their version becomes
/// the one to go back to.
pub(crate) fn compose(changes: &mut ChangeMap, later: ChangeMap) {
    for (spot, mut change) in later {
        if let Some(earlier) = changes.remove(&spot)
            && alike(earlier.after.as_ref(), change.before.as_ref())
        {
            change.before = earlier.before;
        }
        if !same(change.before.as_ref(), change.after.as_ref()) {
            changes.insert(spot, change);
        }
    }
}

impl Vault {
    /// Enters only the folders that differ.
    pub(crate) fn compare(
        &self,
        spot: &Spot,
        before: Option<Node>,
        after: Option<Node>,
    ) -> Result<ChangeMap> {
        let mut changes = ChangeMap::new();
        let mut pending = vec![(spot.clone(), Change { before, after })];
        while let Some((spot, mut change)) = pending.pop() {
            let trees = [&mut change.before, &mut change.after].map(|side| match side {
                Some(Node::Folder { tree, .. }) => Some(tree.take()),
                _ => None,
            });
            if trees[0] != trees[1] && !trees.contains(&Some(None)) {
                let mut children = BTreeMap::<_, [Option<Node>; 2]>::new();
                for (side, tree) in trees.iter().enumerate() {
                    let Some(Some(tree)) = tree else { continue };
                    for entry in self.read_tree(tree)? {
                        children.entry(entry.name).or_default()[side] = Some(entry.node);
                    }
                }
                let differing = children.into_iter().filter(|(_, [before, after])| before != after);
                pending.extend(
                    differing.map(|(name, [before, after])| {
                        (spot.child(&name), Change { before, after })
                    }),
                );
            }
            // A folder whose entries were never known cannot be brought back.
            if trees == [Some(None), None] {
                change.before = Some(Node::Unkept);
            }
            if !spot.path.is_empty() && !same(change.before.as_ref(), change.after.as_ref()) {
                changes.insert(spot, change);
            }
        }
        Ok(changes)
    }

    /// What stands at `inner`, where `node` stands at `outer`. Unkept if that is not known.
    pub(crate) fn find(
        &self,
        outer: &Spot,
        mut node: Option<Node>,
        inner: &Spot,
    ) -> Result<Option<Node>> {
        for name in inner.names().skip(outer.names().count()) {
            node = match node {
                Some(Node::Folder { tree: Some(tree), .. }) => {
                    self.read_tree(&tree)?.into_iter().find(|it| it.name == name).map(|it| it.node)
                }
                Some(Node::Folder { tree: None, .. }) => return Ok(Some(Node::Unkept)),
                _ => return Ok(None),
            };
        }
        Ok(node)
    }

    /// `node` and all that it holds.
    pub(crate) fn flatten(&self, spot: &Spot, node: Option<Node>) -> Result<BTreeMap<Spot, Node>> {
        let added = self.compare(spot, None, node)?.into_iter();
        Ok(added.filter_map(|(spot, change)| Some((spot, change.after?))).collect())
    }
}
