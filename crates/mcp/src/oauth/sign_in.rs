//! Signing in: the address for the person's browser, and the listener that it comes back to.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::Secret;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use rmcp::transport::auth::OAuthClientConfig;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use url::Url;

use super::{Account, Authority, Grant, failure};
use crate::Error;

const PATH: &str = "/callback";
const MAX_VISITORS: usize = 32;
const MAX_HEAD_BYTES: u64 = 64 << 10;
const VISIT_TIME: Duration = Duration::from_secs(10);

type Query = HashMap<String, String>;

/// A sign-in under way. Dropping it closes the listener.
pub struct SignIn {
    address: String,
    listener: TcpListener,
    exchange: Box<Exchange>,
}

struct Exchange {
    account: Arc<Account>,
    authority: Authority,
    client: OAuthClientConfig,
    challenge: Option<String>,
    state: String,
}

impl SignIn {
    pub(crate) async fn begin(account: Arc<Account>) -> Result<Self, Error> {
        let challenge = account.challenge.lock().clone();
        let mut authority = Authority::find(&account.url, challenge.as_deref()).await?;
        let (manager, given) = (&mut authority.manager, &account.client);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, given.port.unwrap_or(0))).await;
        let listener = listener.map_err(Error::sign_in)?;
        let redirect = format!("http://{}{PATH}", listener.local_addr().map_err(Error::sign_in)?);

        let scopes = match given.scopes.is_empty() {
            true => manager.select_initial_scopes(&[]).await,
            false => given.scopes.clone(),
        };
        let scopes: Vec<_> = scopes.iter().map(String::as_str).collect();
        let client = match &given.id {
            None => manager.register_client("AnyBot", &redirect, &scopes).await.map_err(failure)?,
            Some(id) => {
                let mut client = OAuthClientConfig::new(id, redirect);
                client.client_secret = given.secret.as_ref().map(|it| it.reveal().to_owned());
                manager.configure_client(client.clone()).map_err(failure)?;
                client
            }
        };
        let address = manager.get_authorization_url(&scopes).await.map_err(failure)?;
        let address = Url::parse(&address).map_err(Error::sign_in)?;
        authority.fence.admit(&address).await?;
        let state = query(&address).remove("state").ok_or_else(|| Error::sign_in("no state"))?;
        let exchange = Box::new(Exchange { account, authority, client, challenge, state });
        Ok(Self { address: address.into(), listener, exchange })
    }

    /// For the person to open. Always http or https.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Waits, with no limit, for the browser to come back, and saves the tokens. The browser shows
    /// `page` as plain text whatever the outcome, so it should only send the person back to the app.
    pub async fn finish(self, page: &str) -> Result<(), Error> {
        let Self { listener, exchange, .. } = self;
        let (mut browser, answer) = wait_for_return(listener, &exchange.state).await?;
        reply(&mut browser, "200 OK", page).await;
        drop(browser);
        Box::pin(exchange.redeem(answer))
            .await
            .map_err(|error| error.masked(&exchange.account.secrets))
    }
}

impl Exchange {
    async fn redeem(&self, answer: Query) -> Result<(), Error> {
        let field = |name: &str| answer.get(name).map(String::as_str);
        let Some(code) = field("code") else {
            let why = field("error_description").or(field("error"));
            return Err(Error::sign_in(why.unwrap_or("no code came back")));
        };
        let manager = &self.authority.manager;
        let redeemed = manager.exchange_code_for_token_with_issuer(code, &self.state, field("iss"));
        redeemed.await.map_err(failure)?;
        let grant = Grant {
            url: self.account.url.clone(),
            challenge: self.challenge.clone(),
            client_secret: self.client.client_secret.clone().map(Secret::new),
            redirect: self.client.redirect_uri.clone(),
            credentials: self.authority.granted().await?,
        };
        self.account.keep(Some(grant)).await
    }
}

/// Browsers open spare connections and ask for icons, and any page can knock here. Only a request
/// with the right state counts.
async fn wait_for_return(listener: TcpListener, state: &str) -> Result<(TcpStream, Query), Error> {
    let mut visitors = FuturesUnordered::new();
    loop {
        tokio::select! {
            accepted = listener.accept(), if visitors.len() < MAX_VISITORS => {
                let (stream, _) = accepted.map_err(Error::sign_in)?;
                visitors.push(timeout(VISIT_TIME, visit(stream, state)));
            }
            Some(visit) = visitors.next() => if let Ok(Some(returned)) = visit {
                return Ok(returned);
            },
        }
    }
}

async fn visit(mut stream: TcpStream, state: &str) -> Option<(TcpStream, Query)> {
    let mut lines = BufReader::new((&mut stream).take(MAX_HEAD_BYTES)).lines();
    let first = lines.next_line().await.ok()??;
    // Closing with headers unread would reset the connection before the page is shown.
    while !lines.next_line().await.ok()??.is_empty() {}
    let target = first.strip_prefix("GET ")?.split(' ').next()?;
    let url = Url::parse(&format!("http://localhost{target}")).ok()?;
    let answer = query(&url);
    // Digests compare in constant time.
    let is_ours = |given: &String| blake3::hash(given.as_bytes()) == blake3::hash(state.as_bytes());
    if url.path() == PATH && answer.get("state").is_some_and(is_ours) {
        return Some((stream, answer));
    }
    reply(&mut stream, "404 Not Found", "").await;
    None
}

fn query(url: &Url) -> Query {
    url.query_pairs().into_owned().collect()
}

async fn reply(stream: &mut TcpStream, status: &str, text: &str) {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    let _ = stream.write_all(response.as_bytes()).await;
}
