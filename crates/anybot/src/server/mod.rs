//! Runs the engine behind its one API, on a loopback port.

mod access;
mod dispatch;
mod files;
mod live;
mod log;
mod notifier;
mod presence;
mod routes;
mod socket;
mod update;
mod webhooks;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anybot_client::{Address, EngineLock};
use anybot_engine::Engine;
use anybot_platform::{Folders, create_private_folder, process, random_name};
use anybot_protocol::{Problem, Secret};
use axum::serve::ListenerExt;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::cli::backup::{offer_last_copy, worded};
use crate::failure::Failure;
use access::Access;
use notifier::{Notifier, Opener};
use presence::Presence;
use update::Updates;
pub use update::successor;

/// Bots mostly wait, and each further thread costs memory.
const MOST_THREADS: usize = 4;
/// How long clients get to read the last events.
const FAREWELL: Duration = Duration::from_secs(1);

struct Server {
    engine: Arc<Engine>,
    access: Access,
    address: Address,
    folders: Folders,
    /// Where this program is installed.
    program: PathBuf,
    updates: Updates,
    presence: Presence,
    notifier: Notifier,
    quit_asked: CancellationToken,
    /// Turns true once the engine has shut down. The notifier and each socket hold a receiver.
    finished: watch::Sender<bool>,
}

/// `detached` is for an engine that a command started in the background.
pub fn serve(folders: Folders, detached: bool) -> Result<(), Failure> {
    #[expect(unsafe_code, reason = "see the function")]
    // SAFETY: the program has only parsed its arguments so far.
    unsafe {
        process::close_inherited_descriptors()?
    };
    process::allow_more_descriptors()?;
    let program = anybot_platform::program::installed()?;
    let updates = Updates::new(program.clone());
    if detached {
        process::leave_session()?;
    }
    log::start(folders.log());

    create_private_folder(&folders.data)?;
    let taken = EngineLock::take(&folders.engine_file())?;
    let (lock, last) = taken.ok_or_else(|| {
        Failure::Message("cli-already-running", json!({ "folder": folders.data }))
    })?;
    let last_port = last.map(|last| last.port);
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = listen(last_port.unwrap_or(0)).or_else(|_| listen(0))?;
    let address = Address {
        pid: std::process::id(),
        port: listener.local_addr()?.port(),
        token: Secret::new(random_name()?),
    };
    let log = detached.then(|| folders.log());
    anybot_backup::finish_restore(&folders).map_err(|error| worded(error, &folders.data))?;
    let engine =
        Engine::open(folders.clone(), program.clone()).map_err(|problem| match problem {
            Problem::DamagedData => offer_last_copy(&folders),
            other => other.into(),
        })?;

    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let served = runtime.block_on(async {
        if last_port.is_some_and(|port| port != address.port) {
            // Whoever has the old port can read the tokens that browsers keep for it.
            engine.sign_out_views().await?;
        }
        let (presence, finished) = (Presence::default(), watch::Sender::new(false));
        let opener = Opener { program: program.clone(), url: address.url() };
        // It must listen by the time the engine announces the runs that a crash cut.
        let notifier = Notifier::start(
            engine.clone(),
            &folders,
            presence.clone(),
            opener,
            finished.subscribe(),
        );
        engine.begin(address.port);
        tokio::spawn(webhooks::serve(engine.clone()));
        let access = Access::new(&address);
        let server = Server {
            engine,
            access,
            address,
            folders,
            program,
            updates,
            presence,
            notifier,
            quit_asked: CancellationToken::new(),
            finished,
        };
        run(Arc::new(server), listener, &lock, log.as_deref()).await
    });
    // A keychain call that waits for the person must not keep the process alive.
    runtime.shutdown_background();
    // Clients take the lock's release to mean that the process has gone.
    std::mem::forget(lock);
    served
}

async fn run(
    server: Arc<Server>,
    listener: TcpListener,
    lock: &EngineLock,
    log: Option<&std::path::Path>,
) -> Result<(), Failure> {
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signals, quit_asked) = (signal(kind)?, server.quit_asked.clone());
        tokio::spawn(async move { signals.recv().await.inspect(|()| quit_asked.cancel()) });
    }
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?
        .tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::spawn(axum::serve(listener, routes::router(server.clone())).into_future());
    tokio::spawn(server.clone().watch_for_updates());

    lock.publish(&server.address)?;
    // Whoever started the engine may be gone already. It runs all the same.
    let _ = writeln!(std::io::stdout(), "{}", server.address.url());
    log.map(process::redirect_output).transpose()?;

    server.quit_asked.cancelled().await;
    server.engine.shut_down().await;
    server.finished.send_replace(true);
    let _ = tokio::time::timeout(FAREWELL, server.finished.closed()).await;
    Ok(server.hand_over_in_place()?)
}
