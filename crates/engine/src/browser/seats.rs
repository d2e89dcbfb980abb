//! Who gets a browser next. A profile has one browser at a time, which serves one bot or one window.

use anybot_protocol::{BotId, ProfileId};
use tokio::time::Instant;

/// Each takes about 400 MiB.
const MOST_RUNNING: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub profile: ProfileId,
    /// `None` for the person's window.
    pub bot: Option<BotId>,
    /// Steps that are using it.
    pub leases: usize,
    /// Its bot's running turn has used it.
    pub is_in_turn: bool,
    /// And has not let go of it since, to wait for another.
    pub is_held: bool,
    /// The person has taken it over.
    pub is_taken: bool,
    pub is_closing: bool,
    pub last_used: Instant,
}

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub profile: ProfileId,
    pub bot: Option<BotId>,
    /// The person is not made to wait.
    pub by_person: bool,
}

#[derive(Debug, PartialEq)]
pub enum Move {
    Use,
    Start,
    /// Close this one, wait until it has, and look again.
    Close(ProfileId),
    Wait,
    Refuse,
}

impl Seat {
    pub fn is_busy(&self) -> bool {
        self.leases > 0 || self.is_taken || self.bot.is_none()
    }
}

/// `gives_way` holds for a bot that could not go on before the claimant has.
pub fn next_move(seats: &[Seat], claim: Claim, gives_way: impl Fn(BotId) -> bool) -> Move {
    let is_free =
        |seat: &Seat| !seat.is_busy() && (!seat.is_held || seat.bot.is_some_and(&gives_way));
    if let Some(seat) = seats.iter().find(|seat| seat.profile == claim.profile) {
        return match () {
            () if seat.is_closing => Move::Close(seat.profile),
            () if seat.bot == claim.bot => Move::Use,
            () if is_free(seat) => Move::Close(seat.profile),
            // A window may stay open for days.
            () if claim.by_person || seat.bot.is_none() => Move::Refuse,
            () => Move::Wait,
        };
    }
    let running = seats.iter().filter(|seat| seat.bot.is_some());
    if claim.bot.is_none() || running.clone().count() < MOST_RUNNING {
        return Move::Start;
    }
    let spare = running.filter(|seat| seat.is_closing || is_free(seat));
    match spare.min_by_key(|seat| (!seat.is_closing, seat.is_held, seat.last_used)) {
        Some(seat) => Move::Close(seat.profile),
        None if claim.by_person => Move::Start,
        None => Move::Wait,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Bot `n` on profile `n`, with a higher `n` used later.
    fn idle(n: u8) -> Seat {
        Seat {
            profile: ProfileId(n.into()),
            bot: Some(BotId(n.into())),
            leases: 0,
            is_in_turn: false,
            is_held: false,
            is_taken: false,
            is_closing: false,
            last_used: Instant::now() + Duration::from_secs(u64::from(n) * 100),
        }
    }

    fn held(n: u8) -> Seat {
        Seat { is_held: true, ..idle(n) }
    }

    #[test]
    fn only_what_nobody_is_using_makes_way() {
        let (taken, stepping) = (Seat { is_taken: true, ..idle(1) }, Seat { leases: 1, ..held(8) });
        let window = Seat { bot: None, ..idle(1) };
        let close = |n| Move::Close(ProfileId(n));
        // Bot 9 claims, and bot 8 is waiting for its answer. Then the same claim by the person.
        for (seats, profile, for_bot, for_person) in [
            (vec![idle(1), idle(2)], 9, Move::Start, Move::Start),
            (vec![idle(1), idle(2), held(9)], 9, Move::Use, Move::Use),
            (vec![idle(3), idle(1), idle(2)], 9, close(1), close(1)),
            (vec![taken, held(2), idle(3)], 9, close(3), close(3)),
            (vec![taken, held(2), stepping], 9, Move::Wait, Move::Start),
            (vec![held(1), held(2), held(8)], 9, close(8), close(8)),
            (vec![idle(1), idle(2), Seat { is_closing: true, ..held(3) }], 9, close(3), close(3)),
            (vec![window, held(2), held(3)], 9, Move::Start, Move::Start),
            (vec![idle(1)], 1, close(1), close(1)),
            (vec![held(1)], 1, Move::Wait, Move::Refuse),
            (vec![taken], 1, Move::Wait, Move::Refuse),
            (vec![held(8)], 8, close(8), close(8)),
            (vec![window], 1, Move::Refuse, Move::Refuse),
        ] {
            let moves = [false, true].map(|by_person| {
                let claim = Claim { profile: ProfileId(profile), bot: Some(BotId(9)), by_person };
                next_move(&seats, claim, |bot| bot.0 >= 8)
            });
            assert_eq!(moves, [for_bot, for_person]);
        }
    }
}
