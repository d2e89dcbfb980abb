//! Signing in to a server and out of it, and where its tokens are kept.

use std::io;
use std::sync::{Arc, Weak};
use std::time::Duration;

use anybot_mcp::{Error, Server as Client, SignIn, TokenStore};
use anybot_protocol::{Problem, Secret, ServerId, ServerState, Transport};
use anybot_store::ServerRecord;
use anybot_words::Words;
use tokio_util::sync::CancellationToken;

use super::link::Link;
use super::{Setback, setup};
use crate::providers::discard_key;
use crate::services::Services;
use crate::{Engine, Result, english};

const SIGN_IN_TIME: Duration = Duration::from_secs(600);

impl Engine {
    /// The address for the person to open. An earlier one stops working.
    pub async fn sign_in_server(&self, id: ServerId) -> Result<String> {
        if self.services.server_record(id)?.outline.transport == Transport::Stdio {
            return Err(Problem::ServerHasNoSignIn);
        }
        let page = Words::new(self.settings()?.language, |_| "").get("server-sign-in-page");
        let link = self.services.link(id);
        link.signing_in.lock().take().inspect(CancellationToken::cancel);
        let begun = link.with_client(async |client| {
            // Its refusal says where to sign in.
            let _ = client.tools().await;
            client.sign_in().await
        });
        let sign_in = begun.await;
        let over = link.retired.child_token();
        if sign_in.is_ok() {
            link.signing_in.lock().replace(over.clone()).inspect(CancellationToken::cancel);
        }
        self.services.announce_servers();
        let sign_in = sign_in?;
        let (address, services) = (sign_in.address().to_owned(), self.services.clone());
        tokio::spawn(async move {
            over.run_until_cancelled(finish(&link, sign_in, &page)).await;
            over.cancel();
            services.announce_servers();
        });
        Ok(address)
    }

    pub async fn sign_out_server(&self, id: ServerId) -> Result<()> {
        let _editing = self.services.servers.editing.lock().await;
        let tokens = Tokens::of(&self.services, &self.services.server_record(id)?);
        // Through its client first, which waits for a renewal that would save them again.
        let _ = self.services.link(id).with_client(Client::sign_out).await;
        self.services.servers.disconnect(id).await;
        self.services.blocking(move |services| tokens.replace(services, None)).await?;
        self.services.announce_servers();
        Ok(())
    }
}

async fn finish(link: &Link, sign_in: SignIn, page: &str) {
    let finished = tokio::time::timeout(SIGN_IN_TIME, sign_in.finish(page)).await;
    match finished.unwrap_or(Err(Error::NeedsSignIn)) {
        // Its state tells the outcome.
        Ok(()) => _ = link.discover().await,
        Err(error) => link.set_state(ServerState::Failed { problem: Setback::from(error).into() }),
    }
}

/// The tokens for one set-up of a server. They are kept like providers' keys.
pub(super) struct Tokens {
    services: Weak<Services>,
    server: ServerId,
    setup: Option<String>,
}

impl Tokens {
    pub fn of(services: &Arc<Services>, record: &ServerRecord) -> Self {
        let services = Arc::downgrade(services);
        Self { services, server: record.id, setup: record.key_handle.clone() }
    }

    /// The new ones are stored first and the old ones removed last, so a crash never leaves neither.
    fn replace(&self, services: &Services, tokens: Option<&Secret>) -> Result<()> {
        let new = tokens.map(|tokens| services.keys.save(tokens)).transpose()?;
        let unused = services.store.write(|tables| {
            let record = tables.server(self.server)?;
            if record.key_handle != self.setup {
                return Ok(new.clone());
            }
            tables.set_server_tokens(self.server, new.as_deref()).map(|()| record.token_handle)
        });
        let unused = unused.inspect_err(|_| discard_key(services, new.as_deref()))?;
        services.store.sync()?;
        discard_key(services, unused.as_deref());
        services.announce_servers();
        Ok(())
    }

    fn with<T>(&self, work: impl FnOnce(&Services) -> Result<T>) -> io::Result<T> {
        let done = self.services.upgrade().ok_or(Problem::ShuttingDown).and_then(|it| work(&it));
        done.map_err(|problem| io::Error::other(english::problem(&problem)))
    }
}

impl TokenStore for Tokens {
    fn load(&self) -> io::Result<Option<Secret>> {
        self.with(|services| {
            let handle = services.server_record(self.server)?.token_handle;
            let tokens = setup::find_key(services, handle.as_deref())?;
            // A restored backup names tokens that it does not hold.
            if handle.is_some() && tokens.is_none() {
                self.replace(services, None)?;
            }
            Ok(tokens)
        })
    }

    fn save(&self, tokens: Option<&Secret>) -> io::Result<()> {
        self.with(|services| self.replace(services, tokens))
    }
}
