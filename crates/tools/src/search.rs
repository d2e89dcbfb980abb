use anybot_computers::{Found, MAX_SEARCH_LINES, SEARCH_TIME, SearchEnd, clip};
use anybot_permissions::Action;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::printout::add_note;
use crate::{Context, Output, Place, Running, Tool};

const MAX_LINES: usize = 2000;
const MAX_CHARACTERS: usize = 200_000;

/// Find lines in files, or list files if there is no pattern. Skips what .gitignore names.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Regular expression. Start with (?i) to ignore case
    pattern: Option<String>,
    /// Folder or file. Default: the home folder
    path: Option<String>,
    /// Only files like this, such as *.csv
    glob: Option<String>,
}

impl Search {
    fn root(&self) -> String {
        self.path.clone().unwrap_or_else(|| ".".into())
    }
}

impl Tool for Search {
    fn action(&self) -> Action {
        Action::Read { path: self.root() }
    }

    fn title(&self) -> String {
        self.pattern.clone().or_else(|| self.glob.clone()).unwrap_or_else(|| self.root())
    }

    fn run<'a>(self: Box<Self>, Place { computer, .. }: Place<'a>, _: Context<'a>) -> Running<'a> {
        Box::pin(async move {
            let path = self.root();
            let Self { pattern, glob, .. } = *self;
            let nothing = match &pattern {
                None => "No files",
                Some(pattern) if pattern.is_ascii() => "No matches",
                Some(_) => {
                    "No matches in UTF-8. Text in another encoding, such as big5, cannot match"
                }
            };
            let search = anybot_computers::Search {
                pattern,
                path: path.clone(),
                glob,
                wanted_lines: MAX_LINES,
            };
            let found = computer.search(search).await;
            let found = found.map_err(|error| Failure::at("search", &path, error))?;
            Ok(Output { text: worded(&found, nothing), ..Output::default() })
        })
    }
}

fn worded(found: &Found, nothing: &str) -> String {
    let lines = clip(&found.lines, MAX_CHARACTERS).split_inclusive('\n');
    let mut text: String = lines.filter(|line| line.ends_with('\n')).take(MAX_LINES).collect();
    let shown = text.lines().count();
    let mut note = |note: &str| add_note(&mut text, note);

    let narrow = "Narrow the pattern, path or glob.";
    match found.total.saturating_sub(shown) {
        0 if shown == 0 => note(nothing),
        0 => {}
        more => note(&format!("{shown} lines shown and {more} more left out. {narrow}")),
    }
    match found.end {
        SearchEnd::Complete => {}
        SearchEnd::LineLimit => note(&format!("The search stopped at {MAX_SEARCH_LINES} lines.")),
        SearchEnd::TimeLimit => {
            note(&format!(
                "The search stopped unfinished after {} s. {narrow}",
                SEARCH_TIME.as_secs()
            ));
        }
    }
    if found.unreadable > 0 {
        note(&format!("Files or folders that could not be read: {}.", found.unreadable));
    }
    if found.documents > 0 {
        let count = found.documents;
        note(&format!("PDF, DOCX and XLSX files were not searched: {count}. Use read_file."));
    }
    if found.garbled {
        note(
            "Some text is not UTF-8 and is shown as \u{fffd}. Use read_file with its encoding argument.",
        );
    }
    text
}
