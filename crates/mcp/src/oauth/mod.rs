//! The tokens for one server: keeping and renewing them.

mod fence;
mod sign_in;

use std::io;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use anybot_protocol::Secret;
use rmcp::transport::auth::{
    AuthError, AuthorizationManager, CredentialStore, InMemoryCredentialStore, OAuthClientConfig,
    StoredCredentials,
};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use url::Url;

use self::fence::Fence;
pub use self::sign_in::SignIn;
use crate::config::Secrets;
use crate::error::root_cause;
use crate::{Error, OAuthClient, Remote};

/// A token is renewed this long before it runs out, or half way if it lasts less.
const EARLY_SECONDS: u64 = 60;

/// Where one server's tokens are kept. Its calls may block.
pub trait TokenStore: Send + Sync {
    fn load(&self) -> io::Result<Option<Secret>>;

    /// `None` removes them.
    fn save(&self, tokens: Option<&Secret>) -> io::Result<()>;
}

pub(crate) struct Account {
    url: String,
    client: OAuthClient,
    store: Arc<dyn TokenStore>,
    secrets: Arc<Secrets>,
    /// Empty until the store has been read.
    grant: Mutex<Option<Option<Grant>>>,
    /// The server's last `WWW-Authenticate`, which says where to sign in and for what.
    challenge: parking_lot::Mutex<Option<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grant {
    /// The tokens go to no other.
    url: String,
    challenge: Option<String>,
    client_secret: Option<Secret>,
    redirect: String,
    credentials: StoredCredentials,
}

#[derive(Deserialize)]
struct Tokens {
    access_token: Secret,
    refresh_token: Option<Secret>,
    expires_in: Option<u64>,
}

/// The library's view of an authorisation server, which it reaches only through the fence.
struct Authority {
    manager: AuthorizationManager,
    credentials: InMemoryCredentialStore,
    fence: Arc<Fence>,
}

impl Account {
    pub fn new(remote: &Remote, store: Arc<dyn TokenStore>, secrets: Arc<Secrets>) -> Self {
        let (url, client) = (remote.url.clone(), remote.oauth.clone());
        Self { url, client, store, secrets, grant: Mutex::default(), challenge: Default::default() }
    }

    pub fn challenged(&self, challenge: Option<&str>) -> Error {
        *self.challenge.lock() = challenge.map(str::to_owned);
        Error::NeedsSignIn
    }

    /// The access token, renewed if it is old or is the `refused` one.
    pub async fn token(self: &Arc<Self>, refused: Option<Secret>) -> Result<Option<Secret>, Error> {
        let this = self.clone();
        // In a task, since a refresh token works once: its successor must be saved even if the
        // call that wanted it is dropped.
        let token = tokio::spawn(async move { this.current_token(refused).await });
        let token = token.await.map_err(Error::sign_in)??;
        Ok(token.inspect(|token| self.secrets.add_token(token.reveal())))
    }

    async fn current_token(&self, refused: Option<Secret>) -> Result<Option<Secret>, Error> {
        let mut held = self.grant.lock().await;
        if held.is_none() {
            let saved = self.with_store(|store| store.load()).await?;
            let grant = saved.and_then(|it| serde_json::from_str::<Grant>(it.reveal()).ok());
            *held = Some(grant.filter(|grant| grant.url == self.url));
        }
        let Some(Some(grant)) = &*held else { return Ok(None) };
        let Some(tokens) = grant.tokens() else { return Ok(None) };
        let is_refused = refused.as_ref() == Some(&tokens.access_token);
        let can_renew = tokens.refresh_token.is_some();
        let is_due = can_renew && grant.is_old(&tokens);
        if !is_refused && !is_due {
            return Ok(Some(tokens.access_token));
        }
        if !can_renew {
            return Ok(None);
        }
        let renewed = match Box::pin(grant.renew()).await {
            // It may hold a little longer.
            Err(_) if !is_refused => return Ok(Some(tokens.access_token)),
            renewed => renewed?,
        };
        *held = Some(renewed.clone());
        self.save(renewed.as_ref()).await?;
        Ok(renewed.and_then(|grant| grant.tokens()).map(|tokens| tokens.access_token))
    }

    pub async fn keep(&self, grant: Option<Grant>) -> Result<(), Error> {
        let mut held = self.grant.lock().await;
        // If this is dropped or fails, the store has the last word.
        *held = None;
        self.save(grant.as_ref()).await?;
        *held = Some(grant);
        Ok(())
    }

    async fn save(&self, grant: Option<&Grant>) -> Result<(), Error> {
        let text = grant.map(serde_json::to_string).transpose().map_err(Error::sign_in)?;
        self.with_store(move |store| store.save(text.map(Secret::new).as_ref())).await
    }

    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn TokenStore) -> io::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let store = self.store.clone();
        let done = tokio::task::spawn_blocking(move || work(&*store)).await;
        done.map_err(io::Error::from)
            .flatten()
            .map_err(|it| Error::Storage { cause: it.to_string() })
    }
}

impl Grant {
    fn tokens(&self) -> Option<Tokens> {
        serde_json::to_value(&self.credentials.token_response).and_then(serde_json::from_value).ok()
    }

    fn is_old(&self, tokens: &Tokens) -> bool {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let age = now.saturating_sub(self.credentials.token_received_at.unwrap_or(now));
        tokens.expires_in.is_some_and(|life| age >= life - EARLY_SECONDS.min(life / 2))
    }

    /// `None` if the authorisation server will not renew it.
    async fn renew(&self) -> Result<Option<Self>, Error> {
        let mut authority = Authority::find(&self.url, self.challenge.as_deref()).await?;
        let mut client = OAuthClientConfig::new(&self.credentials.client_id, &self.redirect);
        client.client_secret = self.client_secret.as_ref().map(|it| it.reveal().to_owned());
        authority.manager.configure_client(client).map_err(failure)?;
        authority.credentials.save(self.credentials.clone()).await.map_err(failure)?;
        match authority.manager.refresh_token().await {
            Ok(_) => Ok(Some(Self { credentials: authority.granted().await?, ..self.clone() })),
            Err(AuthError::TokenRefreshRejected(_) | AuthError::AuthorizationRequired) => Ok(None),
            // It has forgotten the registration.
            Err(AuthError::TokenRefreshFailed(why)) if why.contains("_client") => Ok(None),
            Err(error) => Err(failure(error)),
        }
    }
}

impl Authority {
    async fn find(server: &str, challenge: Option<&str>) -> Result<Self, Error> {
        let server = Url::parse(server).map_err(Error::sign_in)?;
        let fence = Arc::new(Fence::around(&server).await?);
        let manager = AuthorizationManager::new_with_oauth_http_client(server, fence.clone());
        let mut manager = manager.await.map_err(failure)?;
        let credentials = InMemoryCredentialStore::new();
        manager.set_credential_store(credentials.clone());
        let found = manager.resolve_metadata_from_challenge(challenge).await.map_err(failure)?;
        manager.set_metadata(found.metadata);
        Ok(Self { manager, credentials, fence })
    }

    async fn granted(&self) -> Result<StoredCredentials, Error> {
        self.credentials.load().await.map_err(failure)?.ok_or(Error::NeedsSignIn)
    }
}

fn failure(error: AuthError) -> Error {
    Error::sign_in(root_cause(&error))
}
