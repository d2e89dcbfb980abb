//! A command as the list of its parts.

use std::mem::take;

use super::budget::{Allowance, Budget};
use super::mentions::join;
use super::word::{Shape, Word, is_assignment};
use super::wrappers::{Started, started_by};
use super::{parse, rough};

/// How deep wrappers are followed, as in `bash -c "env xargs …"`.
const MAX_WRAPPERS: usize = 12;
const MAX_FOLDER_BYTES: usize = 1024;
const MAX_WORDS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// Simple commands joined by known operators.
    Plain,
    /// It has a loop, a condition, a subshell or the like.
    Compound,
    /// It does not parse, or what it runs is settled only as it runs.
    Opaque,
}

/// What comes before a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Joint {
    /// Nothing, `;`, `&` or a newline.
    #[default]
    Then,
    And,
    Or,
    Pipe,
}

#[derive(Debug)]
pub enum Token<'a> {
    Word(&'a str),
    Joint(Joint),
    /// A redirection such as `>>`. The next word is its target.
    Arrow(&'a str),
    /// The text of a here-document.
    Input(&'a str),
    /// What runs in a subshell.
    Nested(Vec<Token<'a>>),
}

#[derive(Debug)]
pub struct Script {
    pub form: Form,
    pub parts: Vec<Part>,
    /// Some of it was not followed, so only the person can allow it.
    pub is_too_large: bool,
}

/// One simple command.
#[derive(Debug, Default)]
pub struct Part {
    pub joint: Joint,
    /// Where earlier `cd`s lead: empty without any, and `None` if that cannot be told.
    pub folder: Option<String>,
    pub assigns: bool,
    pub is_redirected: bool,
    pub words: Vec<Word>,
    /// Files that it is redirected from and to. `/dev/null` and the like are left out.
    pub sources: Vec<Word>,
    pub outputs: Vec<Word>,
    pub input: Option<String>,
    /// What it starts in its turn, as `env`, `bash -c` and `find -exec` do.
    pub inner: Vec<Part>,
}

impl Script {
    pub fn read(text: &str) -> Self {
        let mut budget = Budget::of(text);
        let script = Self::read_in(text, Some(String::new()), 0, &mut budget);
        Self { is_too_large: budget.is_overdrawn(), ..script }
    }

    /// Leaves out the words that are too many to be judged one by one.
    pub fn shortened(mut self) -> Self {
        let mut words = Allowance::new(MAX_WORDS);
        shorten(&mut self.parts, &mut words);
        if words.is_overdrawn() {
            (self.form, self.is_too_large) = (Form::Opaque, true);
        }
        self
    }

    /// Every part, with all that it starts.
    pub fn calls(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().flat_map(Part::calls)
    }

    /// Whether each `cd` has surely worked by the time that a later part runs.
    pub fn is_sure_of_folders(&self) -> bool {
        let mut from_first = self.parts.iter().skip_while(|part| part.program() != "cd");
        let climbs = |part: &Part| {
            part.folder.as_ref().is_none_or(|to| to.split('/').any(|step| step == ".."))
        };
        let mut after_cd = None;
        from_first.all(|part| {
            let is_cd = part.program() == "cd";
            let follows = match part.joint {
                Joint::Then => after_cd.is_none(),
                Joint::And => true,
                Joint::Or => false,
                Joint::Pipe => !is_cd && after_cd == Some(false),
            };
            after_cd = Some(is_cd);
            follows && !climbs(part)
        })
    }

    fn empty(form: Form) -> Self {
        Self { form, parts: Vec::new(), is_too_large: false }
    }

    fn read_in(text: &str, folder: Option<String>, depth: usize, budget: &mut Budget) -> Self {
        let (tokens, form) =
            parse::tokens(text, budget).unwrap_or_else(|| (rough::tokens(text), Form::Opaque));
        let mut script = Self::empty(form);
        script.add_tokens(tokens, folder, depth, budget);
        script
    }

    fn add_tokens(
        &mut self,
        tokens: Vec<Token<'_>>,
        mut folder: Option<String>,
        depth: usize,
        budget: &mut Budget,
    ) {
        let (mut part, mut arrow, mut in_bash_only) = (Part::default(), None, false);
        for token in tokens.into_iter().chain([Token::Joint(Joint::Then)]) {
            match token {
                Token::Arrow(next) => (arrow, part.is_redirected) = (Some(next), true),
                Token::Input(text) => part.input = Some(text.to_owned()),
                Token::Nested(tokens) => self.add_tokens(tokens, folder.clone(), depth, budget),
                Token::Word(source) => {
                    let word = Word::read(source);
                    // To a plain `sh`, what follows `&> file` is another command.
                    if word.shape == Shape::Opaque || in_bash_only && arrow.is_none() {
                        self.form = Form::Opaque;
                    }
                    match arrow.take() {
                        Some(arrow) => {
                            in_bash_only |= arrow.starts_with('&');
                            part.redirect(arrow, word);
                        }
                        None if part.words.is_empty() && is_assignment(source) => {
                            part.assigns = true
                        }
                        None => part.words.push(word),
                    }
                }
                // A line may break after an operator.
                Token::Joint(Joint::Then) if part.is_empty() => {}
                Token::Joint(joint) => {
                    if arrow.take().is_some() {
                        self.form = Form::Opaque;
                    }
                    if !part.is_empty() {
                        part.folder = folder.clone();
                        folder = part.folder_afterwards();
                        self.add_part(take(&mut part), depth, budget);
                    }
                    (part.joint, in_bash_only) = (joint, false);
                }
            }
        }
    }

    fn add_part(&mut self, mut part: Part, depth: usize, budget: &mut Budget) {
        if part.joint == Joint::Pipe && part.input.is_none() {
            part.input = self.parts.last().and_then(Part::printed);
        }
        if part.program() == "eval"
            || part.words.first().is_some_and(|program| !program.is_traceable())
        {
            self.form = Form::Opaque;
        }
        let mut inner = Self::empty(Form::Plain);
        for started in started_by(&part) {
            match started {
                _ if depth == MAX_WRAPPERS || !budget.unwrapped_bytes.spend(started.bytes()) => {
                    inner.form = Form::Opaque
                }
                Started::Words(words) => {
                    // Only the first is given the input, so that no text is read many times over.
                    let input = inner.parts.is_empty().then(|| part.input.clone()).flatten();
                    let folder = part.folder.clone();
                    inner.add_part(
                        Part { words: words.to_vec(), folder, input, ..Part::default() },
                        depth + 1,
                        budget,
                    );
                }
                Started::Text(text) => {
                    let script = Self::read_in(&text, part.folder.clone(), depth + 1, budget);
                    inner.form = inner.form.max(script.form);
                    inner.parts.extend(script.parts);
                }
            }
        }
        self.form = self.form.max(inner.form);
        part.inner = inner.parts;
        self.parts.push(part);
    }
}

impl Part {
    /// Itself, and all that it starts.
    pub fn calls(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.inner.iter().flat_map(Self::calls)).collect()
    }

    /// The name of its program, however that was spelled.
    pub fn program(&self) -> String {
        self.words.first().map(Word::program).unwrap_or_default()
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(1..).unwrap_or_default()
    }

    pub fn has(&self, argument: &str) -> bool {
        self.arguments().iter().any(|word| word.text == argument)
    }

    /// The least known of its words and redirections.
    pub fn shape(&self) -> Shape {
        let words = self.words.iter().chain(&self.sources).chain(&self.outputs);
        words.map(|word| word.shape).max().unwrap_or(Shape::Literal)
    }

    fn is_empty(&self) -> bool {
        self.words.is_empty() && !self.assigns && !self.is_redirected && self.input.is_none()
    }

    fn redirect(&mut self, arrow: &str, target: Word) {
        let is_descriptor = |text: &str| text == "-" || text.parse::<u8>().is_ok();
        match arrow {
            "<<<" => {
                // A variable in it counts like one that is set for the command.
                self.assigns |= target.shape > Shape::Glob;
                self.input = Some(target.text);
            }
            _ if target.literal().is_some_and(is_stream) => {}
            "<&" | ">&" if target.literal().is_some_and(is_descriptor) => {}
            "<" | "<&" => self.sources.push(target),
            _ => self.outputs.push(target),
        }
    }

    fn folder_afterwards(&self) -> Option<String> {
        match (self.program().as_str(), self.arguments()) {
            ("cd", []) => Some("~".to_owned()),
            ("cd" | "pushd", [to])
                if to.is_traceable() && to.shape != Shape::Glob && !to.text.starts_with('-') =>
            {
                join(self.folder.as_deref(), &to.path())
                    .filter(|folder| folder.len() <= MAX_FOLDER_BYTES)
            }
            ("cd" | "pushd" | "popd", _) => None,
            _ => self.folder.clone(),
        }
    }

    /// What it sends down a pipe, where that is in plain sight.
    fn printed(&self) -> Option<String> {
        match (self.program().as_str(), self.arguments()) {
            ("echo" | "printf", words) => {
                let words: Vec<_> = words
                    .iter()
                    .map(|word| &*word.text)
                    .skip_while(|text| text.starts_with('-'))
                    .collect();
                Some(words.join(" "))
            }
            ("cat", []) if self.joint != Joint::Pipe => self.input.clone(),
            _ => None,
        }
    }
}

fn shorten(parts: &mut Vec<Part>, words: &mut Allowance) {
    parts.retain_mut(|part| {
        if !words.spend(usize::from(part.words.is_empty())) {
            return false;
        }
        for list in [&mut part.words, &mut part.sources, &mut part.outputs] {
            list.retain(|_| words.spend(1));
        }
        shorten(&mut part.inner, words);
        true
    });
}

/// A name for one of the command's own streams, or for nothing.
pub fn is_stream(path: &str) -> bool {
    matches!(path, "/dev/null" | "/dev/stdout" | "/dev/stderr")
}
