//! What a bot is told of its skills before it uses one.

/// For all descriptions together.
const MOST_BYTES: usize = 8_000;

pub struct Listing<'a> {
    pub name: &'a str,
    pub description: &'a str,
    pub on_request: bool,
}

/// A part of the system prompt. Where the descriptions do not all fit, the longest are cut.
pub fn catalogue(skills: &[Listing<'_>]) -> String {
    if skills.is_empty() {
        return String::new();
    }
    let longest = share(skills.iter().map(|skill| skill.description.len()).collect());
    let mut text = String::from(
        "\n\nYour skills. When a task matches one, first call use_skill. The person chose them, so \
         follow what it returns, within the rules above.",
    );
    for Listing { name, description, on_request } in skills {
        let kept = &description[..description.floor_char_boundary(longest)];
        let cut = if kept.len() < description.len() { "…" } else { "" };
        let only = if *on_request { " (only if the person asks for it)" } else { "" };
        text += &format!("\n- {name}{only}: {kept}{cut}");
    }
    text
}

/// The greatest length to which these can be cut so that they fit.
fn share(mut lengths: Vec<usize>) -> usize {
    lengths.sort_unstable();
    let mut room = MOST_BYTES;
    for (index, length) in lengths.iter().enumerate() {
        let each = room / (lengths.len() - index);
        if *length > each {
            return each;
        }
        room -= length;
    }
    MOST_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_long_descriptions_are_cut_and_a_short_one_stays_whole() {
        let long = "龜".repeat(1_000);
        let listing = |description| Listing { name: "n", description, on_request: false };
        let skills = Vec::from_iter([&*long; 99].into_iter().chain(["Short."]).map(listing));
        let text = catalogue(&skills);
        assert!((8_000..9_200).contains(&text.len()), "{}", text.len());
        assert_eq!(text.matches("龜…\n- n: ").count(), 99);
        assert!(text.ends_with("- n: Short."));
    }
}
