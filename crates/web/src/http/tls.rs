//! TLS, checked against the system's certificates.

use std::sync::Arc;

use anybot_permissions::address::Host;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::net::TcpStream;
use tokio::sync::OnceCell;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use crate::Error;

/// Made on first use, since reading the system's certificates takes time and memory.
static CONNECTOR: OnceCell<TlsConnector> = OnceCell::const_new();

pub(super) async fn secure(stream: TcpStream, host: &Host) -> Result<TlsStream<TcpStream>, Error> {
    let handshake = async {
        let name = match host {
            Host::Name(name) => ServerName::try_from(name.clone())?,
            Host::Ip(address) => ServerName::from(*address),
        };
        let connector =
            CONNECTOR.get_or_try_init(async || tokio::task::spawn_blocking(new).await?);
        Ok::<_, Cause>(connector.await?.connect(name, stream).await?)
    };
    handshake.await.map_err(|error| {
        Error::Unreachable(format!("No secure connection to {host} could be made: {error}."))
    })
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

fn new() -> Result<TlsConnector, Cause> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange but builds anywhere")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_platform_verifier()?
        .with_no_client_auth();
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}
