//! Commands whose plain purpose is known without asking a model.

use super::arguments::{Valued, arguments, git_subcommand, is_among};
use super::mentions::Mention;
use super::script::{Form, Part, Script};
use super::word::Shape;

const DELETERS: &str = "rm rmdir unlink shred srm trash trash-put trash-empty rimraf";
/// They neither delete, pay nor post.
const FILE_COMMANDS: &str = "mkdir touch cp mv ln chmod tee printf true";
/// Each changes what its last operand names.
const CHANGERS: &str = "mkdir touch cp mv ln rm rmdir";
const COPIERS: &str = "cp mv rsync ditto tar gtar bsdtar zip 7z 7za 7zz cpio rclone";

/// Whether a command plainly copies files, into another folder, an archive or Git.
pub fn copies_files(command: &str) -> bool {
    Script::read(command).calls().any(|part| match part.program().as_str() {
        "git" => git_subcommand(part.arguments()).is_some_and(|(name, _)| name == "add"),
        program => is_among(COPIERS, program),
    })
}

impl Script {
    pub fn deletes(&self) -> bool {
        self.calls().any(Part::deletes)
    }

    /// Whether it does nothing but read, make, copy and move files.
    pub fn only_handles_files(&self) -> bool {
        let handles_files = |part: &Part| {
            let program = part.words.first().and_then(|program| program.literal());
            let is_plain =
                !part.assigns && program.is_some_and(|program| is_among(FILE_COMMANDS, program));
            (is_plain || part.reads())
                && part.outputs.iter().all(|output| output.shape == Shape::Literal)
        };
        self.form == Form::Plain && self.parts.iter().all(handles_files)
    }
}

impl Part {
    /// Some of the paths that it plainly changes.
    pub fn changed(&self) -> Vec<Mention> {
        let (mut changed, mut others): (Vec<_>, Vec<_>) =
            self.mentions().into_iter().partition(|mention| mention.is_output);
        changed.extend(others.pop().filter(|_| is_among(CHANGERS, &self.program())));
        changed
    }

    fn deletes(&self) -> bool {
        let has = |words, short, long| {
            arguments(words, Valued::default()).iter().any(|option| option.is(short, long))
        };
        match self.program().as_str() {
            "find" | "gfind" => self.has("-delete"),
            "gio" => self.has("trash") || self.has("remove"),
            "rsync" | "tar" => self
                .arguments()
                .iter()
                .any(|word| word.text.starts_with("--del") || word.text.starts_with("--remove-")),
            "git" => match git_subcommand(self.arguments()) {
                Some(("clean", rest)) => {
                    let options = arguments(rest, Valued { short: "e", long: "exclude" });
                    !options.iter().any(|option| option.is("n", "dry-run"))
                        || has(rest, "f", "force no-dry-run")
                }
                Some(("rm", rest)) => !has(rest, "", "cached"),
                _ => false,
            },
            program => is_among(DELETERS, program),
        }
    }
}
