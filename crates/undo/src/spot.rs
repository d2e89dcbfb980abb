//! Paths as bytes.

use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};

use anybot_protocol::{HOST, OWN_COMPUTER};

use crate::{Place, Spot};

impl Spot {
    pub const BOT_FOLDER: Self = Self { place: Place::Bot, path: Vec::new() };

    /// `None` if `path` has `..` in it.
    pub fn new(place: Place, path: &Path) -> Option<Self> {
        let mut names = Vec::new();
        for component in path.components() {
            match component {
                Component::Normal(name) => names.push(name.as_bytes()),
                Component::RootDir | Component::CurDir => {}
                Component::ParentDir | Component::Prefix(_) => return None,
            }
        }
        Some(Self { place, path: names.join(&b'/') })
    }

    pub(crate) fn computer(&self) -> &'static str {
        match self.place {
            Place::Bot => OWN_COMPUTER,
            Place::Host => HOST,
        }
    }

    pub(crate) fn text(&self) -> String {
        let root = if self.place == Place::Host { "/" } else { "" };
        format!("{root}{}", String::from_utf8_lossy(&self.path))
    }

    /// Whether `other` is this, or inside it.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        let rest = other.path.strip_prefix(&self.path[..]).filter(|_| self.place == other.place);
        rest.is_some_and(|rest| self.path.is_empty() || matches!(rest, [] | [b'/', ..]))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.path.split(|&byte| byte == b'/').filter(|name| !name.is_empty())
    }

    pub(crate) fn child(&self, name: &[u8]) -> Self {
        Self { place: self.place, path: join(&self.path, name) }
    }

    pub(crate) fn parent(&self) -> Option<Self> {
        (!self.path.is_empty()).then(|| Self { place: self.place, path: self.split().0.to_vec() })
    }

    /// The parent's path and the last name. The top is `.` in itself.
    pub(crate) fn split(&self) -> (&[u8], &[u8]) {
        match self.path.iter().rposition(|&byte| byte == b'/') {
            Some(slash) => (&self.path[..slash], &self.path[slash + 1..]),
            None if self.path.is_empty() => (&[], b"."),
            None => (&[], &self.path),
        }
    }
}

pub(crate) fn join(parent: &[u8], name: &[u8]) -> Vec<u8> {
    match (parent, name) {
        (_, b".") => parent.to_vec(),
        ([], _) => name.to_vec(),
        _ => [parent, b"/", name].concat(),
    }
}
