//! Decides what is worth a notification, and when. Time is passed in.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anybot_protocol::{
    BotId, Event, ItemId, OpenAsk, Origin, Outcome, Problem, Run, RunOutcome, Settlement, TurnId,
};

const LOOK_EVERY: Duration = Duration::from_secs(10);
/// This many may come at once, and then one in each `SPACING`.
const BURST: u32 = 5;
const SPACING: Duration = Duration::from_secs(10);
/// How long news waits while nothing can be shown. A request waits for as long as it is open.
const KEEPS: Duration = Duration::from_secs(600);

/// Each holds one notification, the newest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Chat(BotId),
    /// Apart, so that a routine that went well never hides one that did not.
    FailedRun(Option<BotId>),
    /// Apart too, since no chat holds it.
    Trouble(BotId),
}

#[derive(Debug, PartialEq)]
pub enum News {
    Request { summary: String },
    Finished { turn: Option<TurnId>, routine: Option<String> },
    TurnFailed { turn: TurnId },
    RunFailed { routine: String, needs_you: bool, problem: Option<Problem> },
    Trouble { problem: Problem },
}

pub struct Outbox {
    /// Oldest first.
    waiting: Vec<Waiting>,
    /// The oldest open request of each bot.
    asking: BTreeMap<BotId, ItemId>,
    outdated: Vec<Slot>,
    look_at: Instant,
    last_sent: Instant,
    /// When a whole burst is allowed again.
    rested_at: Instant,
}

struct Waiting {
    slot: Slot,
    news: News,
    since: Instant,
}

impl Slot {
    pub fn bot(self) -> Option<BotId> {
        match self {
            Self::Chat(bot) | Self::Trouble(bot) => Some(bot),
            Self::FailedRun(bot) => bot,
        }
    }
}

impl News {
    pub fn needs_the_person(&self) -> bool {
        !matches!(self, Self::Finished { .. })
    }

    fn is_request(&self) -> bool {
        matches!(self, Self::Request { .. })
    }
}

impl Outbox {
    pub fn new(now: Instant) -> Self {
        Self {
            waiting: Vec::new(),
            asking: BTreeMap::new(),
            outdated: Vec::new(),
            look_at: now,
            last_sent: now,
            rested_at: now,
        }
    }

    pub fn take(&mut self, event: &Event, now: Instant) {
        let news = match event {
            Event::Requests { requests } => return self.follow_requests(requests, now),
            Event::Settled { settlement } => of_turn(settlement),
            Event::RunEnded { bot, name, run } => of_run(*bot, name, run),
            Event::Trouble { bot, problem } => {
                Some((Slot::Trouble(*bot), News::Trouble { problem: problem.clone() }))
            }
            _ => None,
        };
        if let Some((slot, news)) = news {
            self.add(slot, news, now);
        }
    }

    /// Slots whose notification tells of a request that has closed.
    pub fn take_outdated(&mut self) -> Vec<Slot> {
        std::mem::take(&mut self.outdated)
    }

    /// When to see whether the person is there. `None` while nothing waits.
    pub fn next_look(&self) -> Option<Instant> {
        (!self.waiting.is_empty()).then_some(self.look_at)
    }

    pub fn looked(&mut self, now: Instant) {
        self.look_at = now + LOOK_EVERY;
        let last_sent = self.last_sent;
        self.waiting.retain(|it| it.news.is_request() || now < it.since.max(last_sent) + KEEPS);
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// The person has seen the rest. They may yet leave a request unanswered.
    pub fn keep_only_requests(&mut self) {
        self.waiting.retain(|it| it.news.is_request());
    }

    /// What to show now, if the rate allows.
    pub fn next(&self, now: Instant) -> Option<(Slot, &News)> {
        let first = self.waiting.iter().min_by_key(|it| !it.news.needs_the_person())?;
        (self.rested_at <= now + SPACING * (BURST - 1)).then_some((first.slot, &first.news))
    }

    pub fn sent(&mut self, slot: Slot, now: Instant) {
        self.waiting.retain(|it| it.slot != slot);
        (self.last_sent, self.rested_at) = (now, self.rested_at.max(now) + SPACING);
    }

    fn follow_requests(&mut self, requests: &[OpenAsk], now: Instant) {
        let oldest = BTreeMap::from_iter(requests.iter().rev().map(|open| (open.bot, open.id)));
        let before = std::mem::replace(&mut self.asking, oldest);
        for (&bot, _) in before.iter().filter(|(bot, id)| self.asking.get(bot) != Some(id)) {
            self.waiting.retain(|it| !(it.slot == Slot::Chat(bot) && it.news.is_request()));
            self.outdated.push(Slot::Chat(bot));
        }
        for OpenAsk { id, bot, summary, .. } in requests {
            if self.asking.get(bot) == Some(id) && before.get(bot) != Some(id) {
                self.add(Slot::Chat(*bot), News::Request { summary: summary.clone() }, now);
            }
        }
    }

    fn add(&mut self, slot: Slot, news: News, now: Instant) {
        let fresh = Waiting { slot, news, since: now };
        match self.waiting.iter_mut().find(|it| it.slot == slot) {
            Some(earlier) => *earlier = fresh,
            None => self.waiting.push(fresh),
        }
        self.look_at = now;
    }
}

fn of_turn(settlement: &Settlement) -> Option<(Slot, News)> {
    let &Settlement { turn_id: turn, bot, origin, outcome, quiet, .. } = settlement;
    let news = match outcome {
        // Its run tells.
        _ if matches!(origin, Origin::Routine { .. }) => return None,
        Outcome::Success if !quiet => News::Finished { turn: Some(turn), routine: None },
        Outcome::Error => News::TurnFailed { turn },
        Outcome::Success | Outcome::Cancelled => return None,
    };
    Some((Slot::Chat(bot), news))
}

fn of_run(bot: Option<BotId>, name: &str, run: &Run) -> Option<(Slot, News)> {
    let routine = name.to_owned();
    Some(match run.outcome? {
        RunOutcome::Success if !run.quiet => {
            (Slot::Chat(bot?), News::Finished { turn: run.turn_id, routine: Some(routine) })
        }
        outcome @ (RunOutcome::Error | RunOutcome::NeedsYou) => {
            let (needs_you, problem) = (outcome == RunOutcome::NeedsYou, run.problem.clone());
            (Slot::FailedRun(bot), News::RunFailed { routine, needs_you, problem })
        }
        // Missed occurrences are followed by a late run, which tells.
        RunOutcome::Success | RunOutcome::Cancelled | RunOutcome::Missed => return None,
    })
}

#[cfg(test)]
mod tests {
    use anybot_protocol::{Ask, AskState, RoutineId, RunCause, RunId, Subject, Usage};

    use super::*;

    fn settled(bot: i64, origin: Origin, outcome: Outcome, quiet: bool) -> Event {
        let (turn_id, bot, usage) = (TurnId(1), BotId(bot), Usage::default());
        let settlement =
            Settlement { turn_id, bot, origin, outcome, settled_at_ms: 0, usage, quiet };
        Event::Settled { settlement }
    }

    fn replied(bot: i64) -> Event {
        settled(bot, Origin::Person, Outcome::Success, false)
    }

    fn ran(bot: Option<i64>, outcome: RunOutcome, quiet: bool) -> Event {
        let run = Run {
            id: RunId(1),
            routine: RoutineId(1),
            cause: RunCause::Schedule,
            due_ms: 0,
            count: 1,
            last_due_ms: 0,
            started_ms: None,
            ended_ms: Some(0),
            outcome: Some(outcome),
            late: false,
            quiet,
            problem: None,
            usage: Usage::default(),
            turn_id: None,
            item: None,
        };
        Event::RunEnded { bot: bot.map(BotId), name: "Report".into(), run: Box::new(run) }
    }

    fn requests(ids: &[i64]) -> Event {
        let open = |id: &i64| OpenAsk {
            id: ItemId(*id),
            bot: BotId(1),
            summary: id.to_string(),
            ask: Ask {
                computer: "host".into(),
                subject: Subject::LocalExecution,
                cautions: Vec::new(),
                always: None,
                state: AskState::Open,
            },
        };
        Event::Requests { requests: ids.iter().map(open).collect() }
    }

    fn holding(events: impl IntoIterator<Item = Event>, now: Instant) -> Outbox {
        let mut outbox = Outbox::new(now);
        events.into_iter().for_each(|event| outbox.take(&event, now));
        outbox
    }

    fn send(outbox: &mut Outbox, now: Instant) -> Vec<Slot> {
        let sent = Vec::from_iter(std::iter::from_fn(|| {
            let (slot, _) = outbox.next(now)?;
            outbox.sent(slot, now);
            Some(slot)
        }));
        outbox.looked(now);
        sent
    }

    #[test]
    fn what_has_nothing_to_read_sets_no_timer() {
        let events = [
            settled(1, Origin::Person, Outcome::Cancelled, false),
            settled(1, Origin::Bot { bot: BotId(2) }, Outcome::Success, true),
            settled(1, Origin::Routine { routine: RoutineId(1) }, Outcome::Error, false),
            ran(Some(1), RunOutcome::Success, true),
            ran(Some(1), RunOutcome::Cancelled, false),
            ran(Some(1), RunOutcome::Missed, false),
            requests(&[1]),
            requests(&[]),
        ];
        assert_eq!(holding(events, Instant::now()).next_look(), None);
    }

    #[test]
    fn a_success_never_hides_a_failed_run() {
        let now = Instant::now();
        let events = [
            ran(Some(1), RunOutcome::NeedsYou, false),
            ran(Some(1), RunOutcome::Success, false),
            ran(None, RunOutcome::Error, false),
        ];
        assert_eq!(
            send(&mut holding(events, now), now),
            [Slot::FailedRun(Some(BotId(1))), Slot::FailedRun(None), Slot::Chat(BotId(1))]
        );
    }

    #[test]
    fn a_flood_is_spaced_out_and_loses_no_bot() {
        let mut now = Instant::now();
        let mut outbox = holding((0..10_000).map(|number| replied(number % 100)), now);
        let mut sent = send(&mut outbox, now);
        assert_eq!(sent.len(), 5);
        while let Some(next) = outbox.next_look() {
            assert_eq!(next - now, LOOK_EVERY);
            now = next;
            let [slot] = send(&mut outbox, now)[..] else { panic!("not one at a time") };
            sent.push(slot);
        }
        assert_eq!(sent, Vec::from_iter((0..100).map(|bot| Slot::Chat(BotId(bot)))));
    }

    #[test]
    fn a_request_tells_once_and_gives_way_to_the_next() {
        let now = Instant::now();
        let mut outbox = holding([requests(&[1])], now);
        assert_eq!(send(&mut outbox, now).len(), 1);
        outbox.take(&requests(&[1, 2]), now);
        assert_eq!((outbox.next_look(), outbox.take_outdated()), (None, Vec::new()));
        outbox.take(&requests(&[2]), now);
        assert_eq!(outbox.take_outdated(), [Slot::Chat(BotId(1))]);
        assert_eq!(outbox.next(now).unwrap().1, &News::Request { summary: "2".into() });
    }

    #[test]
    fn only_a_request_waits_long_for_a_desktop_that_does_not_answer() {
        let now = Instant::now();
        let mut outbox = holding([requests(&[1]), replied(2)], now);
        outbox.looked(now + KEEPS / 2);
        assert_eq!(outbox.waiting.len(), 2);
        outbox.looked(now + KEEPS);
        assert_eq!(send(&mut outbox, now + KEEPS), [Slot::Chat(BotId(1))]);
    }
}
