use anybot_protocol::{Locks, Settings};

/// The settings that hold once an administrator's locks are applied.
pub fn pinned(mut settings: Settings, locks: Locks) -> Settings {
    if locks.direct_mode == Some(true) {
        settings.auto_review = true;
        settings.local_execution = true;
    }
    settings.local_execution = locks.local_execution.unwrap_or(settings.local_execution);
    // Locking local execution off ends direct mode, as turning it off does.
    settings.direct_mode =
        locks.direct_mode.unwrap_or(settings.direct_mode && locks.local_execution != Some(false));
    settings
}
