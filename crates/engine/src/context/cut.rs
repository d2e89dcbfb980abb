//! Where to cut a context that has grown too long.

use anybot_protocol::ItemId;

use super::Step;

const NEWEST_MESSAGES: usize = 6;
pub(crate) const MOST_PICTURES: u32 = 8;
const MOST_PICTURE_BYTES: u64 = 16 << 20;
const PICTURES_KEPT: u32 = 3;

/// Tokens for what stays word for word.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Room {
    pub usual: u64,
    /// May be used so that the model sees the newest results at least once.
    pub utmost: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Cut {
    /// The first step that stays. The request's messages before it stay too.
    pub index: usize,
    pub kept_tokens: u64,
}

/// Cuts at `earliest` or later. The last step is the current one and always stays.
pub(crate) fn cut(steps: &[Step], earliest: usize, room: Room) -> Cut {
    let last = steps.len().saturating_sub(1);
    let mut kept = vec![steps.iter().map(|step| step.tokens).sum::<u64>()];
    for (index, step) in steps.iter().enumerate() {
        kept.push(kept[index] - step.tokens + step.request_tokens);
    }
    let mut messages = 0;
    let reaches_newest = |step: &Step| {
        messages += step.messages.len();
        messages >= NEWEST_MESSAGES
    };
    let newest = steps.iter().rposition(reaches_newest).unwrap_or(0).max(earliest);

    let fits = |&index: &usize| kept[index] <= room.usual;
    let at_person = |index: &usize| fits(index) && steps[*index].from_person;
    let unseen_results = last.checked_sub(1).filter(|&index| {
        index >= earliest && !steps[last].from_person && kept[index] <= room.utmost
    });
    let index = (earliest..=newest)
        .rfind(at_person)
        .or(Some(newest).filter(fits))
        .or_else(|| (newest..=last).find(at_person))
        .or_else(|| (newest..last).find(fits))
        .or(unseen_results)
        .unwrap_or(last);
    Cut { index, kept_tokens: kept[index] }
}

/// The pictures of one message or result.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Album {
    pub item: ItemId,
    pub count: u32,
    pub bytes: u64,
}

/// The last item whose pictures are no longer sent, once there are too many. Dropping them in
/// batches keeps the request's prefix the same in between. The newest item always keeps its own.
pub(crate) fn picture_cut(albums: &[Album]) -> Option<ItemId> {
    let count = |albums: &[Album]| albums.iter().map(|album| album.count).sum::<u32>();
    let fit = |albums: &[Album]| {
        count(albums) <= MOST_PICTURES
            && albums.iter().map(|album| album.bytes).sum::<u64>() <= MOST_PICTURE_BYTES
    };
    if fit(albums) {
        return None;
    }
    let enough =
        |&first: &usize| count(&albums[first..]) >= PICTURES_KEPT || !fit(&albums[first - 1..]);
    (1..albums.len()).rfind(enough).map(|first| albums[first - 1].item)
}

#[cfg(test)]
mod tests {
    use anybot_providers::Message;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// `P` is a message and its reply, `s` a call and its result, `?` a message without a reply yet
    /// and `.` an empty current step. Each message is 50 tokens.
    fn chat(shape: &str) -> Vec<Step> {
        let request = shape.rfind(['P', '?']);
        let step = |(index, letter)| {
            let count = match letter {
                '.' => 0,
                '?' => 1,
                _ => 2,
            };
            Step {
                messages: vec![Message::User { text: String::new(), pictures: Vec::new() }; count],
                tokens: 50 * count as u64,
                from_person: matches!(letter, 'P' | '?'),
                request_tokens: if Some(index) == request { 50 } else { 0 },
                ..Step::default()
            }
        };
        shape.char_indices().map(step).collect()
    }

    #[test]
    fn cuts_follow_the_rules() {
        for (expected, usual, utmost) in [
            ("PPPP|PPP?", 1000, 1000),
            ("PP|PsssP?", 1000, 1000),
            ("PPPs|ssP?", 400, 400),
            ("PPPsss|P?", 250, 250),
            ("PPPssssss|sss.", 400, 400),
            ("Psssssss|s.", 200, 200),
            ("Psssssss|s.", 100, 150),
            ("Pssssssss|.", 100, 100),
            ("PPPP|?", 0, 1000),
        ] {
            let shape = expected.replace('|', "");
            let (old, kept) = shape.split_at(cut(&chat(&shape), 0, Room { usual, utmost }).index);
            assert_eq!(format!("{old}|{kept}"), expected);
        }
    }

    #[test]
    fn pictures_go_in_batches_and_the_newest_stay() {
        let cut = |counts: &[u32], bytes| {
            let albums =
                counts.iter().zip(1..).map(|(&count, id)| Album { item: ItemId(id), count, bytes });
            picture_cut(&albums.collect::<Vec<_>>()).map(|item| item.0)
        };
        assert_eq!(cut(&[1; 8], 1000), None);
        assert_eq!(cut(&[1; 9], 1000), Some(6));
        assert_eq!(cut(&[1; 3], 8 << 20), Some(1));
        assert_eq!(cut(&[1, 8], 1000), Some(1));
        assert_eq!(cut(&[8, 1], 1000), Some(1));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_stays_fits_unless_only_the_request_is_left(shape in "P[Ps]{0,30}[?.]", usual in 0..2000u64, earliest in 0..2usize) {
            let steps = chat(&shape);
            let Cut { index, kept_tokens } = cut(&steps, earliest, Room { usual, utmost: usual });
            prop_assert!((earliest..steps.len()).contains(&index));
            prop_assert!(kept_tokens <= usual || index == steps.len() - 1);
            let pinned: u64 = steps[..index].iter().map(|step| step.request_tokens).sum();
            prop_assert_eq!(kept_tokens, pinned + steps[index..].iter().map(|step| step.tokens).sum::<u64>());
        }
    }
}
