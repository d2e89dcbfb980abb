//! Decides what happens. It has a thread of its own, so waiting for the engine never stalls a window.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anybot_platform::Folders;
use anybot_protocol::Settings;
use tauri::AppHandle;

use crate::command::{Action, Command};
use crate::failure::{Alert, Failure};
use crate::instance::{Caller, Wish};
use crate::team::Team;
use crate::tray::Contents;
use crate::window::Window;
use crate::words::Words;
use crate::{engine, renewal, system};

/// A size is saved once it has held for this long.
const SIZE_SETTLES: Duration = Duration::from_millis(400);

pub enum Message {
    /// `activation` is the desktop's token that lets the window take the focus.
    Show {
        activation: Option<String>,
    },
    LaterStart {
        caller: Caller,
        wish: Wish,
    },
    Page(Command),
    Close,
    Restart,
    Quit,
    Resized,
    Focused,
    /// `None` when the engine has gone.
    Team(Option<Team>),
}

#[derive(Clone)]
pub struct Inbox(Sender<Message>);

impl Inbox {
    pub fn new() -> (Self, Receiver<Message>) {
        let (sender, messages) = mpsc::channel();
        (Self(sender), messages)
    }

    /// A shell that is ending no longer listens.
    pub fn send(&self, message: Message) {
        let _ = self.0.send(message);
    }

    pub fn act(&self, action: Action) {
        self.send(match action {
            Action::Show => Message::Show { activation: None },
            Action::Page(command) => Message::Page(command),
            Action::Close => Message::Close,
            Action::Restart => Message::Restart,
            Action::Quit => Message::Quit,
        });
    }
}

pub struct Shell {
    app: AppHandle,
    folders: Folders,
    inbox: Inbox,
    window: Option<Window>,
    team: Option<Team>,
    /// The last that an engine gave.
    settings: Settings,
    size_unsaved: bool,
    attention: system::Attention,
}

impl Shell {
    pub fn new(app: AppHandle, folders: Folders, inbox: Inbox) -> Self {
        let settings = Settings::default();
        let attention = system::Attention::new(&app);
        Self {
            app,
            folders,
            inbox,
            window: None,
            team: None,
            settings,
            size_unsaved: false,
            attention,
        }
    }

    pub fn run(mut self, messages: &Receiver<Message>, awaits_window: bool) {
        let mut menus = system::Menus::new(&self.app, &self.inbox);
        let mut has_opened = !awaits_window;
        let mut engine_was_lost = false;
        let status = loop {
            let Some(message) = self.next(messages) else { break 0 };
            let quitting = matches!(message, Message::Quit);
            // The engine has restarted, so an update that came with it may be taken up too.
            if let Message::Team(team) = &message
                && std::mem::replace(&mut engine_was_lost, team.is_none())
                && team.is_some()
                && renewal::plan(self.window.is_some())
            {
                self.save_size();
                break 0;
            }
            let handled = self.handle(message).or_else(|failure| self.explain(failure));
            if quitting && handled.is_ok() {
                break 0;
            }
            let words = Words::new(self.settings.language);
            menus.update(self.settings.language, Contents::new(self.team.as_ref(), &words));
            has_opened |= self.window.is_some();
            // With neither a window nor an icon, nothing would show that the shell is running.
            if self.window.is_none() && !(has_opened && menus.has_tray()) {
                break i32::from(handled.is_err());
            }
        };
        self.app.exit(status);
    }

    fn next(&mut self, messages: &Receiver<Message>) -> Option<Message> {
        if self.size_unsaved {
            match messages.recv_timeout(SIZE_SETTLES) {
                Err(RecvTimeoutError::Timeout) => self.save_size(),
                received => return received.ok(),
            }
        }
        messages.recv().ok()
    }

    fn handle(&mut self, message: Message) -> Result<(), Failure> {
        match message {
            Message::Show { activation } => self.show(activation)?,
            Message::LaterStart { caller, wish: Wish { activation, bot } } => {
                caller.dismiss();
                self.show(activation)?;
                if let Some((window, bot)) = self.window.as_ref().zip(bot) {
                    window.tell(Command::OpenBot { bot })?;
                }
            }
            Message::Page(command) => match &self.window {
                Some(window) => {
                    window.raise(None);
                    window.tell(command)?;
                }
                None => self.open(Some(command))?,
            },
            Message::Close => self.close()?,
            Message::Restart => engine::restart(&self.folders, self.settings.language)?,
            Message::Quit => {
                self.close()?;
                engine::quit()?;
            }
            Message::Resized => self.size_unsaved = true,
            Message::Focused => self.attention.rest(),
            Message::Team(team) => self.follow(team)?,
        }
        Ok(())
    }

    /// Also mends a window whose engine has stopped, or that has been signed out.
    fn show(&mut self, activation: Option<String>) -> Result<(), Failure> {
        let Some(window) = &self.window else {
            self.open(None)?;
            self.window.iter().for_each(|window| window.raise(activation.clone()));
            return Ok(());
        };
        window.raise(activation);
        Ok(window.load(engine::signed_in_address()?)?)
    }

    fn open(&mut self, command: Option<Command>) -> Result<(), Failure> {
        let address = engine::signed_in_address()?;
        let window = Window::open(&self.app, &self.folders, &self.inbox, address, command)?;
        Ok(self.window.insert(window).follow(&self.settings)?)
    }

    /// Destroying the window, unlike hiding it, ends the web view's process.
    fn close(&mut self) -> Result<(), Failure> {
        self.save_size();
        Ok(self.window.take().map_or(Ok(()), Window::close)?)
    }

    fn save_size(&mut self) {
        self.size_unsaved = false;
        if let Some(Err(error)) = self.window.as_mut().map(Window::save_size) {
            eprintln!("anybot-desktop: cannot save the window's size: {error}");
        }
    }

    fn follow(&mut self, team: Option<Team>) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.team, team);
        self.call_for_approval(before.as_ref());
        let Some(team) = &self.team else { return Ok(()) };
        let settings_before = std::mem::replace(&mut self.settings, team.settings.clone());
        let Some(window) = &self.window else { return Ok(()) };
        if settings_before != self.settings {
            window.follow(&self.settings)?;
        }
        // An engine that finds its port taken moves to another.
        if before.is_none() && window.port() != Some(team.port) {
            window.load(engine::signed_in_address()?)?;
        }
        Ok(())
    }

    /// Asks for attention when one more bot waits, and stops when none does.
    fn call_for_approval(&mut self, before: Option<&Team>) {
        let waited = Vec::from_iter(before.into_iter().flat_map(Team::waiting));
        let waiting = Vec::from_iter(self.team.iter().flat_map(Team::waiting));
        if waiting.is_empty() {
            self.attention.rest();
        } else if waiting.iter().any(|bot| !waited.contains(bot)) {
            self.attention.ask(self.window.as_ref().map(Window::native));
        }
    }

    /// Succeeds if the person takes the remedy that it offers, and that works.
    fn explain(&mut self, failure: Failure) -> Result<(), Failure> {
        let words = Words::new(self.settings.language);
        if !self.alert(failure.report(&words)) {
            return Err(failure);
        }
        let mended = engine::restore_last_copy().and_then(|said| {
            self.alert(Alert::new(&words, "alert-restored", said));
            self.show(None)
        });
        mended.or_else(|failure| self.explain(failure))
    }

    /// Waits for the person, and says whether they chose its remedy.
    fn alert(&self, alert: Alert) -> bool {
        on_main_thread(&self.app, move || system::alert(&alert)).unwrap_or(false)
    }
}

/// Waits for the result. `None` when the app is ending.
pub fn on_main_thread<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, result) = mpsc::channel();
    app.run_on_main_thread(move || drop(done.send(work()))).ok()?;
    result.recv().ok()
}
