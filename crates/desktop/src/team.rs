//! The little that the shell knows of a running engine.

use anybot_protocol::{Bot, BotId, BotStatus, Event, Outcome, Settings};

/// In rising order of claim to the tray icon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Idle,
    Unread,
    Working,
    Failed,
    NeedsApproval,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    pub id: BotId,
    pub name: String,
    pub state: State,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Team {
    pub port: u16,
    pub settings: Settings,
    /// In the sidebar's order.
    pub members: Vec<Member>,
}

impl State {
    /// A failure that has been read no longer calls for the person.
    fn of(status: &BotStatus) -> Self {
        match status {
            BotStatus { needs_approval: true, .. } => Self::NeedsApproval,
            BotStatus { turn: Some(_), .. } => Self::Working,
            BotStatus { unread: false, .. } => Self::Idle,
            BotStatus { last_outcome: Some(Outcome::Error), .. } => Self::Failed,
            BotStatus { .. } => Self::Unread,
        }
    }
}

impl Team {
    pub fn new(port: u16, settings: Settings, bots: Vec<Bot>) -> Self {
        Self { port, settings, members: members(bots) }
    }

    /// Says whether anything changed.
    pub fn apply(&mut self, event: Event) -> bool {
        match event {
            Event::Bots { bots } => change(&mut self.members, members(bots)),
            Event::Settings { settings } => change(&mut self.settings, settings),
            Event::Status { bot, status } => {
                let member = self.members.iter_mut().find(|member| member.id == bot);
                member.is_some_and(|member| change(&mut member.state, State::of(&status)))
            }
            _ => false,
        }
    }

    pub fn state(&self) -> State {
        self.members.iter().map(|member| member.state).max().unwrap_or(State::Idle)
    }

    /// The bots that wait for the person's approval.
    pub fn waiting(&self) -> impl Iterator<Item = BotId> {
        let waiting = self.members.iter().filter(|member| member.state == State::NeedsApproval);
        waiting.map(|member| member.id)
    }
}

fn members(mut bots: Vec<Bot>) -> Vec<Member> {
    bots.sort_by_key(|bot| (!bot.primary, !bot.settings.pinned));
    let member =
        |bot: Bot| Member { id: bot.id, state: State::of(&bot.status), name: bot.settings.name };
    bots.into_iter().map(member).collect()
}

fn change<T: PartialEq>(place: &mut T, value: T) -> bool {
    std::mem::replace(place, value) != *place
}

#[cfg(test)]
mod tests {
    use anybot_protocol::{BotSettings, ProviderId, TurnId};

    use super::*;

    fn bot(id: i64) -> Bot {
        Bot {
            id: BotId(id),
            settings: BotSettings::new(format!("Bot {id}"), ProviderId(1), "model"),
            primary: false,
            folder: String::new(),
            status: BotStatus::default(),
        }
    }

    fn status(id: i64, working: bool, outcome: Outcome, unread: bool) -> Event {
        let (turn, last_outcome) = (working.then_some(TurnId(1)), Some(outcome));
        let status = BotStatus { turn, last_outcome, unread, ..BotStatus::default() };
        Event::Status { bot: BotId(id), status }
    }

    #[test]
    fn the_team_is_in_its_most_pressing_state() {
        let mut team = Team::new(1, Settings::default(), vec![bot(1), bot(2), bot(3)]);
        assert_eq!(team.state(), State::Idle);
        let asking =
            BotStatus { turn: Some(TurnId(1)), needs_approval: true, ..Default::default() };
        for (event, expected) in [
            (status(1, false, Outcome::Success, true), State::Unread),
            (status(2, true, Outcome::Error, true), State::Working),
            (status(3, false, Outcome::Error, true), State::Failed),
            (Event::Status { bot: BotId(1), status: asking }, State::NeedsApproval),
            (status(1, false, Outcome::Success, true), State::Failed),
            (status(3, false, Outcome::Error, false), State::Working),
            (Event::Bots { bots: Vec::new() }, State::Idle),
        ] {
            assert!(team.apply(event));
            assert_eq!(team.state(), expected);
        }
    }

    #[test]
    fn events_that_show_nothing_new_are_no_change() {
        let mut team = Team::new(1, Settings::default(), vec![bot(1)]);
        assert!(!team.apply(status(1, false, Outcome::Success, false)));
        assert!(!team.apply(status(9, true, Outcome::Success, false)));
        assert!(!team.apply(Event::Bots { bots: vec![bot(1)] }));
    }

    #[test]
    fn the_primary_bot_comes_first_and_then_the_pinned() {
        let (mut pinned, primary) = (bot(2), Bot { primary: true, ..bot(3) });
        pinned.settings.pinned = true;
        let order = members(vec![bot(1), pinned, primary, bot(4)]);
        assert_eq!(Vec::from_iter(order.iter().map(|member| member.id.0)), [3, 2, 1, 4]);
    }
}
