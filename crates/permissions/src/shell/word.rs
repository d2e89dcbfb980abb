//! One word of a command, with its quotes taken off.

/// How much of a word is known before the shell expands it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Literal,
    Glob,
    /// It holds a variable or a list in braces.
    Varies,
    /// Expanding it may run a command.
    Opaque,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    /// Expansions stay as they were written, except that a leading `$HOME` is `~`.
    pub text: String,
    pub shape: Shape,
    /// Its leading `~` is the home folder, rather than a quoted character.
    pub at_home: bool,
}

const HOME_SPELLINGS: [&str; 3] = ["{HOME}", "{HOME:?}", "HOME"];

impl Word {
    pub fn read(source: &str) -> Self {
        let mut word = Self { text: String::new(), shape: Shape::Literal, at_home: false };
        if let Some(rest) = source.strip_prefix('~') {
            word.at_home = rest.is_empty() || rest.starts_with('/');
            word.reach(if word.at_home { Shape::Literal } else { Shape::Varies });
        }
        let (mut rest, mut quoted, mut in_braces) = (source, false, false);
        while let Some(letter) = take(&mut rest) {
            match letter {
                '"' => quoted = !quoted,
                '\'' if !quoted => word.single_quoted(&mut rest),
                '\\' => match take(&mut rest) {
                    Some('\n') => {}
                    Some(next) if quoted && !"$`\"\\".contains(next) => {
                        word.text.extend(['\\', next])
                    }
                    next => word.text.push(next.unwrap_or('\\')),
                },
                '$' => word.expansion(&mut rest, quoted),
                _ => {
                    in_braces |= letter == '{' && !quoted;
                    word.reach(match letter {
                        '`' => Shape::Opaque,
                        _ if quoted => Shape::Literal,
                        ' ' | '\t' | '\n' | ';' | '&' | '|' | '<' | '>' | '(' | ')' => {
                            Shape::Opaque
                        }
                        '*' | '?' | '[' => Shape::Glob,
                        '}' if in_braces && word.has_list() => Shape::Varies,
                        _ => Shape::Literal,
                    });
                    word.text.push(letter);
                }
            }
        }
        if quoted {
            word.reach(Shape::Opaque);
        }
        word
    }

    pub fn literal(&self) -> Option<&str> {
        (self.shape == Shape::Literal).then_some(&self.text)
    }

    /// The program that it names, without its folder. A Mac finds `SUDO` too.
    pub fn program(&self) -> String {
        self.text.rsplit('/').next().unwrap_or_default().to_ascii_lowercase()
    }

    /// The word as a path, in which a leading `~` always means home.
    pub fn path(&self) -> String {
        if self.text.starts_with('~') && !self.at_home {
            format!("./{}", self.text)
        } else {
            self.text.clone()
        }
    }

    /// Whether it leads where its text says, once `~` and globs are expanded.
    pub fn is_traceable(&self) -> bool {
        self.shape <= Shape::Glob || self.at_home && !self.text.contains(['$', '`', '{'])
    }

    fn reach(&mut self, shape: Shape) {
        self.shape = self.shape.max(shape);
    }

    fn has_list(&self) -> bool {
        self.shape >= Shape::Varies
            || self.text.len() > 256
            || self.text.contains(',')
            || self.text.contains("..")
    }

    fn single_quoted(&mut self, rest: &mut &str) {
        let (inside, after) = rest.split_once('\'').unwrap_or_else(|| {
            self.reach(Shape::Opaque);
            (rest, "")
        });
        self.text.push_str(inside);
        *rest = after;
    }

    /// `rest` follows a `$`.
    fn expansion(&mut self, rest: &mut &str, quoted: bool) {
        let after_home = HOME_SPELLINGS.iter().find_map(|home| rest.strip_prefix(home));
        if let Some(after) =
            after_home.filter(|after| self.text.is_empty() && !after.starts_with(is_in_name))
        {
            (*rest, self.at_home) = (after, true);
            self.text.push('~');
            // Alone or before a slash, it is as good as `~`.
            let next = after.trim_start_matches('"').chars().next();
            let is_whole = next.is_none_or(|next| next == '/');
            return self.reach(if is_whole { Shape::Literal } else { Shape::Varies });
        }
        let shape = match rest.chars().next() {
            // Shells differ on `$'…'` and `$"…"`, down to where they end.
            Some('\'' | '"') if !quoted => return self.reach(Shape::Opaque),
            Some('{') if rest[1..].trim_start_matches(is_in_name).starts_with('}') => Shape::Varies,
            Some('{' | '(' | '[') => Shape::Opaque,
            Some('\\') if rest.starts_with("\\\n") => Shape::Opaque,
            Some(next) if is_in_name(next) || "*@#?-$!".contains(next) => Shape::Varies,
            _ => Shape::Literal,
        };
        self.reach(shape);
        self.text.push('$');
    }
}

/// Whether `source` is of the form `NAME=value`.
pub fn is_assignment(source: &str) -> bool {
    let rest = source.trim_start_matches(is_in_name);
    source.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && (rest.starts_with('=') || rest.starts_with("+="))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn take(rest: &mut &str) -> Option<char> {
    let mut letters = rest.chars();
    let letter = letters.next();
    *rest = letters.as_str();
    letter
}
