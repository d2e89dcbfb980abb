//! Which files in a folder are new, and when they have stopped growing.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// What browsers and copying tools call a file until it is whole.
const PARTIAL_ENDINGS: [&str; 10] = [
    ".!qb",
    ".aria2",
    ".crdownload",
    ".crswap",
    ".download",
    ".filepart",
    ".opdownload",
    ".part",
    ".partial",
    ".tmp",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub name: String,
    /// The same for as long as it is the same file under the same name.
    pub mark: u64,
    pub bytes: u64,
    /// When it was last written or moved.
    pub changed_ms: i64,
}

/// Dot-files, partial downloads, and what editors keep beside an open file.
pub fn is_passed_over(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || whole_name(name).is_some()
}

/// Also drops `a.pdf` while `a.pdf.part` is there: Firefox holds the name with an empty file.
pub fn without_placeholders(mut files: Vec<Listed>) -> Vec<Listed> {
    let coming: HashSet<String> =
        files.iter().filter_map(|file| whole_name(&file.name)).map(str::to_owned).collect();
    files.retain(|file| {
        !(is_passed_over(&file.name) || file.bytes == 0 && coming.contains(&file.name))
    });
    files
}

fn whole_name(name: &str) -> Option<&str> {
    let (stem, ending) = name.split_at(name.rfind('.')?);
    PARTIAL_ENDINGS.iter().any(|partial| partial.eq_ignore_ascii_case(ending)).then_some(stem)
}

#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    NothingNew,
    /// Look again after this long.
    Settling(Duration),
    Settled(Vec<Listed>),
}

/// The new files as they were last seen, and since when. Times count from any fixed moment.
#[derive(Default)]
pub struct Arrivals(HashMap<u64, (Listed, Duration)>);

impl Arrivals {
    /// A file has settled once it has stayed the same for this long.
    pub const QUIET: Duration = Duration::from_secs(5);
    /// The longest that a settled file waits for the others.
    pub const PATIENCE: Duration = Duration::from_secs(60);

    /// `new` is every file that the bot has not been told of.
    pub fn observe(&mut self, new: Vec<Listed>, now: Duration) -> Progress {
        let dated = |file: Listed| {
            let unchanged = self.0.get(&file.mark).filter(|(last, _)| *last == file);
            (file.mark, (file, unchanged.map_or(now, |(_, since)| *since)))
        };
        self.0 = new.into_iter().map(dated).collect();
        let times = || self.0.values().map(|(_, since)| *since);
        let (Some(first), Some(last)) = (times().min(), times().max()) else {
            return Progress::NothingNew;
        };
        let due = (last + Self::QUIET).min(first + Self::PATIENCE);
        if now < due {
            return Progress::Settling(due - now);
        }
        let settled = self.0.values().filter(|(_, since)| *since + Self::QUIET <= now);
        let mut files: Vec<Listed> = settled.map(|(file, _)| file.clone()).collect();
        files.sort_by(|one, other| one.name.cmp(&other.name));
        Progress::Settled(files)
    }
}
