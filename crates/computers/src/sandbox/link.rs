//! The engine's end of the channel to one sandbox. The supervisor is not trusted: a reply that
//! is malformed, unasked for or late ends the sandbox.

#[cfg(feature = "fuzz")]
pub mod fuzz;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::doors::Doors;
use super::launch::{Plan, Sandbox};
use crate::wire::{self, Answer, Id, MAX_OUTPUT_PIECE, NO_REQUEST, Question, Reply, Request};
use crate::{Command, Error, Event, Fault, SEARCH_TIME, Site, Tree, Usage};

const STOP_TIME: Duration = Duration::from_secs(5);
const ANSWER_TIME: Duration = SEARCH_TIME.saturating_add(Duration::from_secs(15));
const QUEUED_EVENTS: usize = 4;

#[derive(Clone)]
pub struct Link(Arc<Shared>);

struct Shared {
    /// Holds a frame or two for each entry of `waiting`, which the callers bound.
    frames: mpsc::UnboundedSender<Frame>,
    /// Requests that have not had their last reply. `None` once the sandbox is gone.
    waiting: watch::Sender<Option<HashMap<Id, Waiter>>>,
    /// Why it is gone, for a request that comes too late to be told with the others.
    failure: OnceLock<Error>,
    next_id: AtomicU64,
    single_use: bool,
    connected: AtomicBool,
    doors: OnceLock<Weak<Doors>>,
    /// Whether the screen is running.
    screen: watch::Sender<bool>,
    closing: CancellationToken,
    ended: CancellationToken,
}

struct Frame {
    bytes: Vec<u8>,
    starts_command: bool,
}

pub type Planning = BoxFuture<'static, Result<Plan, Error>>;

enum Waiter {
    Command(mpsc::Sender<Event>),
    Question(oneshot::Sender<Result<Answer, Error>>),
}

impl Link {
    /// Starts a sandbox once the `previous` one has ended. Requests queue in the meantime.
    pub fn open(
        site: Arc<Site>,
        plan: Planning,
        previous: Option<Link>,
        screen: watch::Sender<bool>,
    ) -> Self {
        let (link, frames) = Self::new(false, screen);
        tokio::spawn(link.clone().live(site, plan, previous, frames));
        link
    }

    /// Starts a sandbox that ends with its first request.
    pub fn single_use(site: Arc<Site>, plan: Planning) -> Self {
        let (link, frames) = Self::new(true, watch::Sender::default());
        tokio::spawn(link.clone().live(site, plan, None, frames));
        link
    }

    fn new(
        single_use: bool,
        screen: watch::Sender<bool>,
    ) -> (Self, mpsc::UnboundedReceiver<Frame>) {
        let (frames, queued) = mpsc::unbounded_channel();
        let shared = Shared {
            frames,
            waiting: watch::Sender::new(Some(HashMap::new())),
            failure: OnceLock::new(),
            next_id: AtomicU64::new(0),
            single_use,
            connected: AtomicBool::new(false),
            doors: OnceLock::new(),
            screen,
            closing: CancellationToken::new(),
            ended: CancellationToken::new(),
        };
        (Self(Arc::new(shared)), queued)
    }

    pub fn is_open(&self) -> bool {
        !self.0.closing.is_cancelled()
    }

    pub fn has_ended(&self) -> bool {
        self.0.ended.is_cancelled()
    }

    pub fn is_busy(&self) -> bool {
        self.0.waiting.borrow().as_ref().is_some_and(|waiting| !waiting.is_empty())
    }

    pub fn close(&self) {
        self.0.closing.cancel();
    }

    pub async fn end(&self) {
        self.close();
        self.0.ended.cancelled().await;
    }

    pub fn start(&self, command: Command) -> (Box<dyn Tree>, mpsc::Receiver<Event>) {
        let (sender, events) = mpsc::channel(QUEUED_EVENTS);
        let id = self.0.next_id.fetch_add(1, Relaxed);
        if let Err(error) = self.send(id, Request::Start(command), Waiter::Command(sender.clone()))
        {
            let _ = sender.try_send(Event::Failed(error));
        }
        (Box::new(Started { link: self.clone(), id }), events)
    }

    /// `expected` picks out the one kind of answer that fits the question.
    pub async fn ask<T>(
        &self,
        question: Question,
        expected: fn(Answer) -> Option<T>,
    ) -> Result<T, Error> {
        self.ask_within(ANSWER_TIME, question, expected).await
    }

    pub async fn ask_within<T>(
        &self,
        time: Duration,
        question: Question,
        expected: fn(Answer) -> Option<T>,
    ) -> Result<T, Error> {
        let (sender, answer) = oneshot::channel();
        let id = self.0.next_id.fetch_add(1, Relaxed);
        self.send(id, Request::Ask(question), Waiter::Question(sender))?;
        let _if_abandoned = CancelOnDrop(self, id);
        if let Ok(Ok(answer)) = timeout(time, answer).await
            && let Some(answer) = expected(answer?)
        {
            return Ok(answer);
        }
        self.end().await;
        Err(Error::Lost)
    }

    /// A connection to a server on the sandbox's own loopback.
    pub async fn dial(&self, port: u16) -> Option<TcpStream> {
        let doors = || self.0.doors.get()?.upgrade().filter(|doors| doors.leads_inside(port));
        let dial = doors()?.dials.begin();
        let question = Question::Dial { port, ticket: dial.ticket };
        let answered = self.ask(question, Answer::into_dialled).await.ok()?;
        // The port may have been forwarded in the meantime.
        if answered && doors().is_some() { dial.connection(port).await } else { None }
    }

    pub async fn settle(&self) {
        self.outwait(|_, waiter| matches!(waiter, Waiter::Question(asker) if asker.is_closed()))
            .await;
    }

    /// Waits for the chosen requests' last replies, and ends the sandbox if they do not come.
    async fn outwait(&self, chosen: impl Fn(Id, &Waiter) -> bool) {
        let mut waiting = self.0.waiting.subscribe();
        let over = waiting.wait_for(|all| !all.iter().flatten().any(|(id, it)| chosen(*id, it)));
        if timeout(STOP_TIME, over).await.is_err() {
            tracing::warn!("a sandbox did not stop its work in time, so it is being ended");
            self.end().await;
        }
    }

    fn send(&self, id: Id, request: Request, waiter: Waiter) -> Result<(), Error> {
        let starts_command = matches!(request, Request::Start(_));
        let bytes = wire::encode(&(id, request)).map_err(|_| {
            self.close_if_spent();
            Fault::TooLarge
        })?;
        let added = self.0.waiting.send_if_modified(|waiting| {
            waiting.as_mut().map(|waiting| waiting.insert(id, waiter)).is_some()
        });
        // If nothing takes frames any more, the waiter is about to be told why.
        let _ = self.0.frames.send(Frame { bytes, starts_command });
        if added { Ok(()) } else { Err(self.0.failure.get().cloned().unwrap_or(Error::Lost)) }
    }

    fn cancel(&self, id: Id) {
        if !self.0.waiting.borrow().as_ref().is_some_and(|waiting| waiting.contains_key(&id)) {
            return;
        }
        if self.0.single_use && id == 0 && !self.0.connected.load(Relaxed) {
            // What has not begun need not begin.
            self.close();
        } else if let Ok(bytes) = wire::encode(&(id, Request::Cancel)) {
            let _ = self.0.frames.send(Frame { bytes, starts_command: false });
        }
    }

    fn close_if_spent(&self) {
        if self.0.single_use && !self.is_busy() {
            self.close();
        }
    }

    async fn live(
        self,
        site: Arc<Site>,
        plan: Planning,
        previous: Option<Link>,
        frames: mpsc::UnboundedReceiver<Frame>,
    ) {
        let _ended = self.0.ended.clone().drop_guard();
        if let Some(previous) = previous {
            previous.end().await;
        }
        let plan = match self.0.closing.run_until_cancelled(plan).await {
            Some(Ok(plan)) => plan,
            Some(Err(error)) => return self.fail_all(error).await,
            None => return self.fail_all(Error::Lost).await,
        };
        let mut sandbox = match Sandbox::launch(site, plan).await {
            Ok(sandbox) => sandbox,
            Err(problem) => return self.fail_all(Error::Unavailable(problem)).await,
        };
        let error = match self.0.closing.run_until_cancelled(sandbox.connect()).await {
            Some(Ok((requests, replies))) => {
                self.0.connected.store(true, Relaxed);
                self.0
                    .doors
                    .get_or_init(|| sandbox.doors().map(Arc::downgrade).unwrap_or_default());
                self.converse(frames, sandbox.doors().map(Arc::as_ref), requests, replies).await;
                Error::Lost
            }
            Some(Err(error)) => error,
            None => Error::Lost,
        };
        self.close();
        sandbox.end().await;
        self.fail_all(error).await;
    }

    async fn converse(
        &self,
        mut frames: mpsc::UnboundedReceiver<Frame>,
        doors: Option<&Doors>,
        mut requests: impl AsyncWrite + Unpin,
        mut replies: impl AsyncRead + Unpin,
    ) {
        let write = async {
            while let Some(Frame { bytes, starts_command }) = frames.recv().await {
                let ports = doors.filter(|_| starts_command).map(Doors::review).unwrap_or_default();
                if !ports.is_empty() {
                    requests
                        .write_all(&wire::encode(&(NO_REQUEST, Request::Listen(ports)))?)
                        .await?;
                }
                requests.write_all(&bytes).await?;
            }
            std::io::Result::Ok(())
        };
        let read = async {
            while let Ok((id, reply)) = wire::receive(&mut replies).await
                && self.deliver(id, reply).await.is_some()
            {}
        };
        tokio::select! {
            biased;
            () = self.0.closing.cancelled() => return,
            _ = write => {}
            () = read => {}
        }
        tracing::warn!("a sandbox died, or sent a reply that made no sense");
    }

    /// `None` if nothing was waiting for such a reply.
    async fn deliver(&self, id: Id, reply: Reply) -> Option<()> {
        if let (NO_REQUEST, Reply::Screen { is_running }) = (id, &reply) {
            self.note_screen(*is_running);
            return Some(());
        }
        let events = match self.0.waiting.borrow().as_ref()?.get(&id)? {
            Waiter::Command(events) => Some(events.clone()),
            Waiter::Question(_) => None,
        };
        let Some(events) = events else {
            let answer = match reply {
                Reply::Answer(answer) => Ok(answer),
                Reply::Failed(fault) => Err(fault.into()),
                _ => return None,
            };
            if let Waiter::Question(asker) = self.remove(id)? {
                let _ = asker.send(answer);
            }
            return Some(());
        };
        let event = match reply {
            Reply::Started => Event::Started,
            Reply::Output(bytes) if bytes.len() <= MAX_OUTPUT_PIECE => Event::Output(bytes),
            Reply::Exited(exit) => Event::Exited(exit),
            Reply::Gone { cpu } => Event::Gone { cpu },
            Reply::Failed(fault) => Event::Failed(fault.into()),
            Reply::Output(_) | Reply::Answer(_) | Reply::Screen { .. } => return None,
        };
        let last = matches!(event, Event::Gone { .. } | Event::Failed(_));
        let _ = events.send(event).await;
        if last {
            self.remove(id);
        }
        Some(())
    }

    fn note_screen(&self, is_running: bool) {
        self.0.screen.send_if_modified(|known| std::mem::replace(known, is_running) != is_running);
    }

    fn remove(&self, id: Id) -> Option<Waiter> {
        let mut removed = None;
        self.0.waiting.send_modify(|all| removed = all.as_mut().and_then(|all| all.remove(&id)));
        self.close_if_spent();
        removed
    }

    async fn fail_all(&self, error: Error) {
        self.close();
        self.note_screen(false);
        let error = self.0.failure.get_or_init(|| error);
        for waiter in self.0.waiting.send_replace(None).unwrap_or_default().into_values() {
            match waiter {
                Waiter::Command(events) => _ = events.send(Event::Failed(error.clone())).await,
                Waiter::Question(asker) => _ = asker.send(Err(error.clone())),
            }
        }
    }
}

struct Started {
    link: Link,
    id: Id,
}

impl Tree for Started {
    fn stop(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            self.link.cancel(self.id);
            self.link.outwait(|id, _| id == self.id).await;
        })
    }

    fn usage(&self) -> BoxFuture<'_, Result<Usage, Error>> {
        Box::pin(self.link.ask(Question::Usage { command: self.id }, Answer::into_usage))
    }
}

struct CancelOnDrop<'a>(&'a Link, Id);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel(self.1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::DuplexStream;

    use super::*;

    /// A link whose supervisor is played by the test.
    fn scripted() -> (Link, DuplexStream) {
        let (link, frames) = Link::new(false, watch::Sender::default());
        let (engine, supervisor) = tokio::io::duplex(1 << 20);
        let served = link.clone();
        tokio::spawn(async move {
            let (replies, requests) = tokio::io::split(engine);
            served.converse(frames, None, requests, replies).await;
            served.fail_all(Error::Lost).await;
            served.0.ended.cancel();
        });
        (link, supervisor)
    }

    fn command() -> Command {
        Command { script: "true".into(), cwd: None, variables: Vec::new() }
    }

    fn read() -> Question {
        Question::Read { path: "a".into() }
    }

    fn frame(id: Id, reply: Reply) -> Vec<u8> {
        wire::encode(&(id, reply)).unwrap()
    }

    #[tokio::test]
    async fn a_reply_that_makes_no_sense_ends_the_sandbox() {
        for nonsense in [
            frame(7, Reply::Started),
            frame(0, Reply::Answer(Answer::Written)),
            frame(0, Reply::Output(vec![0; MAX_OUTPUT_PIECE + 1].into())),
            vec![0xff; 4],
            vec![0, 0, 0, 2, 0, 99],
        ] {
            let (link, mut supervisor) = scripted();
            let (_, mut events) = link.start(command());
            supervisor.write_all(&nonsense).await.unwrap();
            assert_eq!(events.recv().await, Some(Event::Failed(Error::Lost)));
            assert!(!link.is_open());
        }
    }

    #[tokio::test]
    async fn an_answer_to_another_question_ends_the_sandbox() {
        let (link, mut supervisor) = scripted();
        supervisor.write_all(&frame(0, Reply::Answer(Answer::Written))).await.unwrap();
        assert_eq!(link.ask(read(), Answer::into_content).await, Err(Error::Lost));
        assert!(!link.is_open());
    }

    #[tokio::test(start_paused = true)]
    async fn a_silent_supervisor_holds_up_neither_a_stop_nor_a_question() {
        let (link, _supervisor) = scripted();
        link.start(command()).0.stop().await;
        assert!(!link.is_open());

        let (link, _supervisor) = scripted();
        assert_eq!(link.ask(read(), Answer::into_content).await, Err(Error::Lost));
    }

    #[tokio::test]
    async fn an_abandoned_question_is_cancelled_and_waited_for() {
        let (link, mut supervisor) = scripted();
        assert_eq!(link.ask(read(), Answer::into_content).now_or_never(), None);
        for expected in [Request::Ask(read()), Request::Cancel] {
            assert_eq!(
                wire::receive::<(Id, Request)>(&mut supervisor).await.unwrap(),
                (0, expected)
            );
        }
        assert_eq!(link.settle().now_or_never(), None);

        supervisor.write_all(&frame(0, Reply::Failed(Fault::NotFound))).await.unwrap();
        link.settle().await;
        assert!(link.is_open() && !link.is_busy());
    }
}
