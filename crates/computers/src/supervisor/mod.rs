//! What runs inside a sandbox: the supervisor, which serves the engine over its standard input
//! and output, and a reaper for each command. Both are plain threads, with no lasting runtime.

mod commands;
mod document;
mod files;
mod guard;
#[cfg(target_os = "linux")]
mod network;
mod processes;
mod reaper;
mod scope;
#[cfg(target_os = "linux")]
mod screen;
mod search;
#[cfg(target_os = "linux")]
mod seccomp;
mod tree;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, RawFd};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread::{Builder, Scope};
use std::time::Instant;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use self::commands::Commands;
use crate::wire::{self, Answer, Duties, Id, Question, Reply, Request, Walls};
use crate::{Command, Fault, SEARCH_TIME};

pub const SUPERVISOR_ARGUMENT: &str = "--internal-supervisor";
const REAPER_ARGUMENT: &str = "--internal-reaper";
#[cfg(target_os = "linux")]
pub const SHARE_NETWORK_ARGUMENT: &str = "--internal-share-network";
#[cfg(target_os = "linux")]
pub const JOIN_NETWORK_ARGUMENT: &str = "--internal-join-network";

/// Runs a helper, such as the supervisor, if this was started as one. Call it first in `main`,
/// before any thread or descriptor exists.
pub fn run_helper_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next()?);
    let outcome = match arguments.next()?.to_str()? {
        SUPERVISOR_ARGUMENT => supervise(program),
        REAPER_ARGUMENT => reaper::run(),
        document::READER_ARGUMENT => document::serve(),
        #[cfg(target_os = "linux")]
        SHARE_NETWORK_ARGUMENT => network::share(),
        #[cfg(target_os = "linux")]
        JOIN_NETWORK_ARGUMENT => network::join(arguments),
        _ => return None,
    };
    if let Err(error) = outcome {
        eprintln!("anybot: {error}");
        return Some(ExitCode::FAILURE);
    }
    Some(ExitCode::SUCCESS)
}

/// Kills everything that this process has started. Only for a helper that leads its own session.
pub fn kill_descendants() {
    tree::kill(|all| tree::members(all, rustix::process::getpid()));
}

fn supervise(program: PathBuf) -> io::Result<()> {
    close_inherited_descriptors()?;
    #[cfg(target_os = "linux")]
    {
        // Otherwise a command could open the channel through /proc.
        rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    }
    // Unbuffered, since `Stdout` would split a frame at its last newline.
    let mut engine = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    wire::write(&mut engine, &wire::GREETING)?;

    let (walls, duties) = wire::read::<(Walls, Duties)>(&mut io::stdin().lock())?;
    #[cfg(target_os = "linux")]
    {
        if walls != Walls::None {
            seccomp::install(walls).map_err(io::Error::other)?;
        }
        if !duties.pins.iter().all(guard::is_in_place) {
            return wire::write(&mut engine, &Err::<(), _>(Fault::swapped()));
        }
    }
    let files = scope::Scope {
        home: std::env::current_dir()?,
        follows_links: walls == Walls::Sealed,
        hiding: duties.hiding,
    };
    wire::write(&mut engine, &Ok::<_, Fault>(()))?;

    let (engine, commands) = (Arc::new(Mutex::new(engine)), Arc::new(Commands::new(program)));
    let supervisor = Supervisor {
        #[cfg(target_os = "linux")]
        desktop: duties.screen.map(|size| {
            let engine = engine.clone();
            screen::Desktop::new(commands.clone(), size, move |is_running| {
                let news = (wire::NO_REQUEST, Reply::Screen { is_running });
                let _ = wire::write(&mut *engine.lock(), &news);
            })
        }),
        engine,
        files: Arc::new(files),
        absent: duties.absent,
        commands,
        questions: Mutex::default(),
    };
    std::thread::scope(|scope| supervisor.serve(scope));
    Ok(())
}

/// Whoever started the engine may have left it descriptors that stay open across `exec`.
#[expect(unsafe_code, reason = "no safe call closes a descriptor that nothing owns")]
fn close_inherited_descriptors() -> io::Result<()> {
    let open: Vec<RawFd> = std::fs::read_dir("/dev/fd")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: this is the only thread, and nothing in it owns a descriptor. The listing's own
        // is closed already, which makes that one call fail harmlessly.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

struct Supervisor {
    engine: Arc<Mutex<File>>,
    files: Arc<scope::Scope>,
    absent: Vec<OsString>,
    commands: Arc<Commands>,
    #[cfg(target_os = "linux")]
    desktop: Option<Arc<screen::Desktop>>,
    /// Whether each unanswered question has been cancelled.
    questions: Mutex<HashMap<Id, CancellationToken>>,
}

impl Supervisor {
    fn serve<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut requests = io::stdin().lock();
        while let Ok((id, request)) = wire::read::<(Id, Request)>(&mut requests) {
            let accepted = match request {
                Request::Start(command) => self.start(scope, id, command),
                Request::Ask(question) => self.ask(scope, id, question),
                Request::Cancel => {
                    self.cancel(|other| other == id);
                    Ok(())
                }
                Request::Listen(_ports) => {
                    #[cfg(target_os = "linux")]
                    network::listen(&_ports);
                    Ok(())
                }
            };
            if let Err(error) = accepted {
                self.reply(id, Reply::Failed(Fault::Other(error.to_string())));
            }
        }
        self.cancel(|_| true);
    }

    fn start<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        id: Id,
        command: Command,
    ) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        let command = Command {
            variables: (self.desktop.iter().flat_map(screen::Desktop::variables))
                .chain(command.variables)
                .collect(),
            ..command
        };
        let leash = self.commands.leash(id)?;
        let forget = move || self.commands.stop(|other| other == id);
        let relay = move || {
            let outcome = self.commands.run(id, &command, &leash, |reply| self.reply(id, reply));
            forget();
            guard::clear(&self.absent);
            self.reply(id, outcome.map_or_else(Reply::Failed, |cpu| Reply::Gone { cpu }));
        };
        Builder::new().spawn_scoped(scope, relay).inspect_err(|_| forget())?;
        Ok(())
    }

    fn ask<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        id: Id,
        question: Question,
    ) -> io::Result<()> {
        let cancelled = CancellationToken::new();
        let flag = cancelled.clone();
        let mut questions = self.questions.lock();
        Builder::new().spawn_scoped(scope, move || {
            let answer = self.answer(question, &flag);
            self.questions.lock().remove(&id);
            self.reply(id, answer.map_or_else(Reply::Failed, Reply::Answer));
        })?;
        questions.insert(id, cancelled);
        Ok(())
    }

    fn answer(&self, question: Question, cancelled: &CancellationToken) -> Result<Answer, Fault> {
        match question {
            Question::Read { path } => files::read(&self.files.find(&path)?).map(Answer::Content),
            Question::Document { path, query } => {
                let file = files::open(&self.files.find(&path)?)?;
                Ok(Answer::Reading(document::read(&self.commands, file, query, cancelled)?))
            }
            Question::Write { path, .. } if path.ends_with('/') => Err(Fault::IsFolder),
            Question::Write { path, content } => {
                files::write(&self.files.find(&path)?, &content).map(|()| Answer::Written)
            }
            Question::Search(search) => {
                let deadline = Instant::now() + SEARCH_TIME;
                let give_up = || cancelled.is_cancelled() || Instant::now() >= deadline;
                search::run(&self.files, &search, &give_up).map(Answer::Found)
            }
            Question::Usage { command } => Ok(Answer::Usage(self.commands.usage(command))),
            #[cfg(target_os = "linux")]
            Question::Dial { port, ticket } => Ok(Answer::Dialled(network::dial(port, ticket))),
            #[cfg(target_os = "linux")]
            Question::Screen(question) => {
                let desktop = self.desktop.as_ref().ok_or(Fault::Denied)?;
                desktop.answer(question, cancelled).map(Answer::Screen)
            }
            #[cfg(not(target_os = "linux"))]
            Question::Dial { .. } | Question::Screen(_) => Err(Fault::Denied),
        }
    }

    fn cancel(&self, chosen: impl Fn(Id) -> bool) {
        self.commands.stop(&chosen);
        for (_, cancelled) in self.questions.lock().iter().filter(|(id, _)| chosen(**id)) {
            cancelled.cancel();
        }
    }

    fn reply(&self, id: Id, reply: Reply) {
        // If the engine has gone, the end of its requests is about to wind everything up.
        let _ = wire::write(&mut *self.engine.lock(), &(id, reply));
    }
}
