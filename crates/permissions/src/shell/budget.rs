//! How much work one command may cost the gate, with all the commands that it wraps.

pub const CHUNK_BYTES: usize = 256;
/// How many times over the parser may read the text. Some texts make it start again and again.
const MAX_READINGS: usize = 4;
const SPARE_CHUNKS: usize = 512;
/// A round is a hundred of the parser's steps.
const MAX_ROUNDS: usize = 60;
/// What wrappers start may be this many times as long as the whole text.
const MAX_UNWRAPPINGS: usize = 2;
const SPARE_BYTES: usize = 2048;

pub struct Budget {
    pub chunks: Allowance,
    pub rounds: Allowance,
    pub unwrapped_bytes: Allowance,
}

/// `None` once it has been overdrawn.
pub struct Allowance(Option<usize>);

impl Budget {
    pub fn of(text: &str) -> Self {
        Self {
            chunks: Allowance::new(text.len() / CHUNK_BYTES * MAX_READINGS + SPARE_CHUNKS),
            rounds: Allowance::new(MAX_ROUNDS),
            unwrapped_bytes: Allowance::new(text.len() * MAX_UNWRAPPINGS + SPARE_BYTES),
        }
    }

    pub fn can_parse(&self) -> bool {
        !self.chunks.is_overdrawn() && !self.rounds.is_overdrawn()
    }

    pub fn is_overdrawn(&self) -> bool {
        !self.can_parse() || self.unwrapped_bytes.is_overdrawn()
    }
}

impl Allowance {
    pub fn new(amount: usize) -> Self {
        Self(Some(amount))
    }

    /// Whether there was that much left.
    pub fn spend(&mut self, amount: usize) -> bool {
        self.0 = self.0.and_then(|left| left.checked_sub(amount));
        self.0.is_some()
    }

    pub fn is_overdrawn(&self) -> bool {
        self.0.is_none()
    }
}
