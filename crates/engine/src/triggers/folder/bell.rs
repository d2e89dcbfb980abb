//! Has the system say when a folder may have changed. What it says is only ever a reason to look.

use std::path::Path;
use std::sync::Arc;

use anybot_triggers::is_passed_over;
use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

/// Rings for as long as it lives.
pub(super) struct Bell {
    _watcher: RecommendedWatcher,
    /// The folder was there, and the system agreed to watch it.
    pub is_on_folder: bool,
}

impl Bell {
    /// Neither `home` nor what holds it is expected to move.
    pub fn hang(
        folder: &Path,
        home: &Path,
        rings: Arc<Notify>,
        moved: Arc<Notify>,
    ) -> Option<Self> {
        let (path, too_late) = (folder.to_owned(), moved.clone());
        let hear = move |event: notify::Result<Event>| match event {
            // Listing the folder is an access too.
            Ok(event) if event.kind.is_access() => {}
            Ok(event) if !event.need_rescan() => {
                let is_write = matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
                for place in &event.paths {
                    let name = place.file_name().unwrap_or_default().to_string_lossy();
                    if path.starts_with(place) {
                        moved.notify_one();
                    } else if place.parent() == Some(&path) && !(is_write && is_passed_over(&name))
                    {
                        rings.notify_one();
                    }
                }
            }
            _ => moved.notify_one(),
        };
        let mut watcher = notify::recommended_watcher(hear).ok()?;
        // The folder itself or, while it is missing or behind a link, the nearest that is real.
        let nearest =
            || folder.ancestors().find(|it| it.canonicalize().is_ok_and(|real| real == *it));
        let real = nearest()?;
        // A Mac reports all that happens beneath a folder, so there a missing one is only retried.
        if cfg!(target_os = "linux") {
            // Nothing is said to a folder when one above it is renamed. Busy ones are left out.
            let may_move = |above: &&Path| *above == real || !home.starts_with(above);
            for above in real.ancestors().filter(may_move).filter(|above| *above != folder) {
                let _ = watcher.watch(above, RecursiveMode::NonRecursive);
            }
        }
        let is_on_folder =
            real == folder && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok();
        if nearest() != Some(real) {
            too_late.notify_one();
        }
        Some(Self { _watcher: watcher, is_on_folder })
    }
}
