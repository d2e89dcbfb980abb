//! What a shell command would do, as far as its text tells.

mod arguments;
mod budget;
mod forbidden;
mod harmless;
mod mentions;
mod parse;
mod prefix;
mod purpose;
mod reading;
mod rough;
mod script;
mod word;
mod wrappers;

pub use forbidden::{WIPES_HOME, forbidden};
pub use mentions::{Mention, join};
pub use purpose::copies_files;
pub use script::{Form, Part, Script};
pub use word::Shape;
