//! A bot at the keyboard looks just like the person to every client, so the engine does the refusing.

use std::time::{Duration, Instant};

use anybot_protocol::request::AnswerRequest;
use anybot_protocol::{Answer, Problem, Request};

use crate::{Engine, Result};

impl Engine {
    /// Refuses a client's request that a bot at the keyboard could have made.
    pub fn vet(&self, request: &Request) -> Result<()> {
        let state = self.services.screen.0.borrow();
        let suspect = match &state.hold {
            Some(hold) => Some(&hold.user),
            // A request has interrupted the hold, and what the bot typed may still be running.
            None => state.users.last().filter(|_| !serves_an_answer(request)),
        };
        match suspect.filter(|_| !is_harmless(request)) {
            Some(user) => Err(Problem::ScreenHeld { name: user.name.clone() }),
            None => Ok(()),
        }
    }

    /// A command that began after a bot took the keyboard may be one that it typed with a delay.
    pub fn vet_terminal(&self, request: &Request, connected: Instant) -> Result<()> {
        self.vet(request)?;
        if is_harmless(request) || gives_no_right(request) {
            return Ok(());
        }
        let user = {
            let state = self.services.screen.0.borrow();
            state.users.iter().find(|user| user.since <= connected).map(|user| user.name.clone())
        };
        match user.or_else(|| self.services.possible_typist(connected)) {
            Some(name) => Err(Problem::AnswerInWindow { name }),
            None => Ok(()),
        }
    }

    /// Input from before then says nothing of whether the person is there.
    pub fn since_bot_input(&self) -> Option<Duration> {
        let state = self.services.screen.0.borrow();
        state.hold.as_ref().map(|_| Duration::ZERO).or(state.let_go.map(|at| at.elapsed()))
    }
}

/// Looking, and calling a halt. Whatever is not listed is refused, so a new request starts closed.
fn is_harmless(request: &Request) -> bool {
    use Request::*;
    match request {
        AnswerRequest(call) => matches!(call.answer, Answer::Deny { .. }),
        Stop(_) | RestartBot(_) | Quit(_) | GetUpdate(_) => true,
        // The command line restarts by quitting, and this starts only what is installed.
        Restart(_) => true,
        Subscribe(_) | SubscribeOverview(_) | ReportFocus(_) | MarkRead(_) | SaveDraft(_) => true,
        GetSettings(_) | GetLocks(_) | GetDraft(_) | GetSearchService(_) | GetStartAtLogin(_) => {
            true
        }
        ListPresets(_) | ListProviders(_) | FindProvider(_) | ListModels(_) => true,
        ListBots(_) | FindBot(_) | History(_) | Search(_) | ListTurns(_) | ListUsage(_) => true,
        ListRequests(_) | ListGrants(_) | ListLog(_) | ListComputers(_) => true,
        ListProfiles(_) | FindProfile(_) => true,
        FindChanges(_) | ListChanges(_) | ShowChange(_) | ListRecoveryPoints(_) => true,
        ListRoutines(_) | FindRoutine(_) | ListRuns(_) | PreviewSchedule(_) => true,
        ListNotes(_) | ExportChat(_) => true,
        ListServers(_) | FindServer(_) | ListServerTools(_) => true,
        ListSkills(_) | ReadSkill(_) | PreviewTemplate(_) => true,
        Doctor(_) | CheckSandbox(_) | CheckNotifications(_) => true,
        _ => false,
    }
}

/// Carrying on a chat, and opening the window, where the rest can be done.
fn gives_no_right(request: &Request) -> bool {
    use Request::*;
    matches!(request, SendMessage(_) | Resume(_) | RetryNow(_) | NewTopic(_) | NewUrl(_))
}

/// What the person needs to open the window and answer one request.
fn serves_an_answer(request: &Request) -> bool {
    match request {
        Request::AnswerRequest(AnswerRequest { answer, .. }) => *answer != Answer::DirectMode,
        Request::NewUrl(_) | Request::TakeOver(_) | Request::HandBack(_) => true,
        _ => false,
    }
}
