//! The engine's side of a command on a remote computer.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::files::nonsense;
use super::line::Line;
use super::notes::Piece;
use super::script;
use super::session::Session;
use crate::{Command, Error, Event, Exit, Fault, Tree, Usage};

const QUEUE: usize = 16;
const STOP_TIME: Duration = Duration::from_secs(5);
const USAGE_TIME: Duration = Duration::from_secs(45);
/// What a shell left behind is looked at often at first, since each look costs the far side.
const FIRST_LOOK: Duration = Duration::from_millis(100);
const RAREST_LOOK: Duration = Duration::from_secs(10);

type Asker = oneshot::Sender<Usage>;

/// Dropping it stops the command.
struct RemoteTree {
    stop: CancellationToken,
    /// Closed when the command has ended.
    askers: mpsc::Sender<Asker>,
}

pub fn start(line: Arc<Line>, command: Command) -> (Box<dyn Tree>, mpsc::Receiver<Event>) {
    let (events, received) = mpsc::channel(QUEUE);
    let (askers, questions) = mpsc::channel(QUEUE);
    let stop = CancellationToken::new();
    let mut relay = Relay { events, questions, waiting: Vec::new(), stop: stop.clone() };
    tokio::spawn(async move {
        let end = relay.run(&line, &command).await;
        let _ = relay.events.send(end.map_or_else(Event::Failed, |cpu| Event::Gone { cpu })).await;
    });
    (Box::new(RemoteTree { stop, askers }), received)
}

impl Tree for RemoteTree {
    fn stop(&self) -> BoxFuture<'_, ()> {
        self.stop.cancel();
        Box::pin(async { _ = timeout(2 * STOP_TIME, self.askers.closed()).await })
    }

    fn usage(&self) -> BoxFuture<'_, Result<Usage, Error>> {
        Box::pin(async {
            let (asker, answer) = oneshot::channel();
            let ask = async {
                let _ = self.askers.send(asker).await;
                if let Ok(usage) = answer.await {
                    return usage;
                }
                // It has ended. This lets its last event be recorded first.
                tokio::task::yield_now().await;
                Usage::default()
            };
            timeout(USAGE_TIME, ask).await.map_err(|_| Error::Disconnected)
        })
    }
}

impl Drop for RemoteTree {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

struct Relay {
    events: mpsc::Sender<Event>,
    questions: mpsc::Receiver<Asker>,
    waiting: Vec<Asker>,
    stop: CancellationToken,
}

impl Relay {
    /// Returns the CPU time of the tree, once that is gone.
    async fn run(&mut self, line: &Line, command: &Command) -> Result<Duration, Error> {
        let stopped_early = || Fault::Other("it was stopped before it began".into());
        let open = self.stop.run_until_cancelled(open(line, command));
        let mut session = open.await.ok_or_else(stopped_early)??;
        let closing = session.closing();

        let mut progress = Progress::default();
        let (mut pause, mut next_look) = (FIRST_LOOK, Instant::now());
        let mut give_up = None;
        while !progress.is_over() {
            let running = give_up.is_none();
            tokio::select! {
                piece = session.next() => match piece? {
                    Piece::Data(data) => _ = self.events.send(Event::Output(data)).await,
                    Piece::Note(name, words) => self.hear(&name, &words, &mut progress).await?,
                },
                Some(asker) = self.questions.recv() => {
                    self.waiting.push(asker);
                    session.send(b"\n").await;
                }
                () = sleep_until(next_look), if progress.shell_cpu.is_some() => {
                    session.send(b"\n").await;
                    next_look = Instant::now() + pause;
                    pause = RAREST_LOOK.min(2 * pause);
                }
                () = closing.cancelled(), if !self.stop.is_cancelled() => self.stop.cancel(),
                () = self.stop.cancelled(), if running => {
                    session.end_input();
                    give_up = Some(Instant::now() + STOP_TIME);
                }
                () = sleep_until(give_up.unwrap_or(next_look)), if !running => {
                    return Err(Error::Disconnected);
                }
            }
        }
        Ok(progress.cpu)
    }

    async fn hear(
        &mut self,
        name: &str,
        words: &str,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        let words: Vec<_> = words.split_whitespace().collect();
        match (name, &words[..]) {
            ("started", []) => _ = self.events.send(Event::Started).await,
            ("usage", usage) => {
                let usage = progress.measure(usage).ok_or_else(nonsense)?;
                // With nothing left, the answer is the tree's end.
                if !progress.is_over() {
                    self.waiting.drain(..).for_each(|asker| _ = asker.send(usage));
                }
            }
            ("exited", [status, user, system, usage @ ..]) => {
                let spent = [user, system].into_iter().filter_map(|time| minutes_and_seconds(time));
                progress.shell_cpu = Some(spent.fold(Duration::ZERO, Duration::saturating_add));
                progress.measure(usage).ok_or_else(nonsense)?;
                let status = status.parse().map_err(|_| nonsense())?;
                let exit = Exit { status, left_children: !progress.is_over() };
                let _ = self.events.send(Event::Exited(exit)).await;
            }
            ("stopped", []) => progress.stopped = true,
            _ => return Err(nonsense()),
        }
        Ok(())
    }
}

async fn open(line: &Line, command: &Command) -> Result<Session, Error> {
    let tag = script::random_word()?;
    let variables: Vec<_> =
        command.variables.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let mut arguments = vec![command.cwd.as_deref().unwrap_or("~"), &command.script, &tag];
    arguments.extend(variables.iter().map(String::as_str));
    Session::open(line, script::RUN, &arguments).await
}

#[derive(Default)]
struct Progress {
    /// Known once the shell has exited. It includes the children that the shell waited for.
    shell_cpu: Option<Duration>,
    /// The most that was ever seen, since an orphan takes its time with it when it ends.
    cpu: Duration,
    processes: usize,
    stopped: bool,
}

impl Progress {
    fn is_over(&self) -> bool {
        self.shell_cpu.is_some() && (self.stopped || self.processes == 0)
    }

    fn measure(&mut self, words: &[&str]) -> Option<Usage> {
        let [processes, kilobytes, time] = words else { return None };
        self.processes = processes.parse().ok()?;
        self.cpu = self.cpu.max(seconds(time)?.saturating_add(self.shell_cpu.unwrap_or_default()));
        let resident_bytes = kilobytes.parse::<u64>().ok()?.saturating_mul(1024);
        Some(Usage { processes: self.processes, cpu: self.cpu, resident_bytes })
    }
}

/// As `times` prints it: `1m2.5s`.
fn minutes_and_seconds(time: &str) -> Option<Duration> {
    let (minutes, rest) = time.strip_suffix('s')?.split_once('m')?;
    seconds(minutes)?.checked_mul(60)?.checked_add(seconds(rest)?)
}

fn seconds(number: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(number.replace(',', ".").parse().ok()?).ok()
}
