//! How often one webhook may wake its bot.

use std::time::Duration;

/// Lets a burst through, and then one for each gap. Times count from any fixed moment.
#[derive(Debug, Default)]
pub struct Rate {
    /// When all that it has let through will have been paid off.
    clear_at: Duration,
}

impl Rate {
    pub const BURST: u32 = 30;
    pub const GAP: Duration = Duration::from_secs(10);

    /// Takes a place, or says how long until there is one.
    pub fn take(&mut self, now: Duration) -> Result<(), Duration> {
        let clear_at = self.clear_at.max(now) + Self::GAP;
        let wait = clear_at.saturating_sub(now + Self::GAP * Self::BURST);
        if !wait.is_zero() {
            return Err(wait);
        }
        self.clear_at = clear_at;
        Ok(())
    }
}
