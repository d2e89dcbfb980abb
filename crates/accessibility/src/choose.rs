//! Which browser is the person's.

use crate::Own;
use crate::process::Process;

#[derive(Debug, Clone, PartialEq)]
pub struct Window {
    pub process: u32,
    /// On the screen, and not a menu, a panel or the like.
    pub is_ordinary: bool,
    pub size: (f64, f64),
    pub opacity: f64,
}

impl Window {
    pub fn counts(&self) -> bool {
        self.is_ordinary && self.size.0 > 0.0 && self.size.1 > 0.0 && self.opacity > 0.0
    }
}

/// `windows` go from front to back, and `processes` from oldest to newest. A browser whose
/// windows are all out of sight still comes before one that has none.
pub fn browser<'a>(windows: &[Window], processes: &'a [Process], own: &Own) -> Option<&'a Process> {
    let browsers: Vec<_> = processes.iter().filter(|it| it.is_the_persons_browser(own)).collect();
    let owner = |window: &Window| browsers.iter().copied().find(|it| it.id == window.process);
    let in_sight = windows.iter().filter(|window| window.counts()).find_map(owner);
    in_sight.or_else(|| windows.iter().find_map(owner)).or(browsers.first().copied())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::tests::{own, process};

    fn window(process: u32) -> Window {
        Window { process, is_ordinary: true, size: (800.0, 600.0), opacity: 1.0 }
    }

    #[test]
    fn the_front_ordinary_window_of_a_browser_of_the_persons_decides() {
        let processes = [
            process(1, "/bin/chrome", "--user-data-dir=/me/AnyBot/p"),
            process(2, "/bin/chrome", "--type=gpu-process"),
            process(3, "/bin/anybot-desktop", ""),
            process(4, "/bin/firefox", ""),
            process(5, "/bin/chrome", ""),
        ];
        let chosen = |windows: &[Window]| browser(windows, &processes, &own()).map(|it| it.id);
        assert_eq!(chosen(&[1, 2, 3, 9, 5, 4].map(window)), Some(5));
        assert_eq!(chosen(&[4, 5].map(window)), Some(4));
        for unseen in [
            Window { is_ordinary: false, ..window(5) },
            Window { size: (0.0, 600.0), ..window(5) },
            Window { size: (800.0, 0.0), ..window(5) },
            Window { opacity: 0.0, ..window(5) },
        ] {
            assert_eq!(chosen(&[unseen.clone(), window(4)]), Some(4), "{unseen:?}");
            assert_eq!(chosen(&[window(1), unseen]), Some(5));
        }
        assert_eq!(chosen(&[window(1)]), Some(4));
        assert_eq!(browser(&[1, 2, 3].map(window), &processes[..3], &own()), None);
    }
}
