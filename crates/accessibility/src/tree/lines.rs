//! Gathers pieces of text into tidy lines.

/// What comes between two pieces. Where several meet, the greatest stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Cell,
    Line,
}

pub struct Lines {
    text: String,
    gap: Gap,
    most_bytes: usize,
}

impl Lines {
    pub fn within(most_bytes: usize) -> Self {
        Self { text: String::new(), gap: Gap::None, most_bytes }
    }

    pub fn leave(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub fn write(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                _ if self.is_full() => return,
                '\n' => self.leave(Gap::Line),
                _ if character.is_whitespace() || character.is_control() => self.leave(Gap::Space),
                _ => {
                    self.text += match std::mem::replace(&mut self.gap, Gap::None) {
                        _ if self.text.is_empty() => "",
                        Gap::None => "",
                        Gap::Space => " ",
                        Gap::Cell => " | ",
                        Gap::Line => "\n",
                    };
                    self.text.push(character);
                }
            }
        }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= self.most_bytes
    }

    pub fn finish(self) -> String {
        self.text
    }
}
