//! Signing in at the Python SDK's authorisation server, which checks PKCE and the resource.

use std::collections::HashMap;

use anybot_mcp::SignIn;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use url::Url;

use super::fixtures::{self, Listening};
use super::*;

fn query(sign_in: &SignIn) -> HashMap<String, String> {
    Url::parse(sign_in.address()).unwrap().query_pairs().into_owned().collect()
}

async fn consent(sign_in: SignIn) {
    let address = sign_in.address().to_owned();
    let browser = async { assert_eq!(visit(&address).await.unwrap(), "請回到 AnyBot") };
    let both = async { tokio::join!(sign_in.finish("請回到 AnyBot"), browser).0 };
    assert_eq!(tokio::time::timeout(PATIENCE, both).await, Ok(Ok(())));
}

async fn add(server: &Server) -> Result<String, Error> {
    Ok(call(server, "add", json!({ "a": 1, "b": 2 })).await?.text)
}

#[tokio::test]
async fn signing_in_lasts_through_rotation_and_restarts_until_it_is_revoked() {
    let listening = Listening::start(&fixtures::python("oauth"));
    let control = async |order: &str| -> Value {
        let counts = visit(&listening.url(&format!("/control/{order}"))).await;
        serde_json::from_str(&counts.unwrap()).unwrap()
    };
    let keychain = Arc::new(Keychain::default());
    let open =
        |entry| Server::new(config(&entry), Setting { tokens: keychain.clone(), ..setting() });
    let url = listening.url("/mcp");
    let server = open(json!({ "url": url }));
    assert_eq!(server.tools().await, Err(Error::NeedsSignIn));

    // Neither a silent visitor nor one with the wrong state ends it, and a refusal saves nothing.
    let sign_in = server.sign_in().await.unwrap();
    let asked = query(&sign_in);
    assert_eq!(
        [&asked["code_challenge_method"], &asked["resource"], &asked["scope"]],
        ["S256", &url, "notes"]
    );
    let (redirect, state) = (&asked["redirect_uri"], &asked["state"]);
    let browser = async {
        let _silent = TcpStream::connect(Url::parse(redirect).unwrap().authority()).await.unwrap();
        assert!(visit(&format!("{redirect}?code=1&state=wrong")).await.is_err());
        visit(&format!("{redirect}?error=access_denied&state={state}")).await.unwrap();
    };
    let (refused, ()) = tokio::join!(sign_in.finish(""), browser);
    assert_eq!(refused, Err(Error::SignIn { cause: "access_denied".into() }));
    assert_eq!(keychain.load().unwrap(), None);
    TcpListener::bind(Url::parse(redirect).unwrap().authority()).await.unwrap();

    consent(server.sign_in().await.unwrap()).await;
    assert_eq!(add(&server).await.unwrap(), "3");
    control("expire").await;
    let (one, other) = tokio::join!(add(&server), add(&server));
    assert_eq!([one.unwrap(), other.unwrap()], ["3", "3"]);
    assert_eq!(control("count").await["refreshes"], 1);
    assert_eq!(text(&server, "credentials").await, "Bearer •••");

    // The rotated token was saved, and goes to no other address.
    server.close().await;
    control("expire").await;
    let moved = open(json!({ "url": format!("{url}?other") }));
    assert_eq!(add(&moved).await, Err(Error::NeedsSignIn));
    let server = open(json!({ "url": url }));
    assert_eq!(add(&server).await.unwrap(), "3");

    // A token that has run out is renewed before the server has to refuse it.
    control("shorten").await;
    control("expire").await;
    add(&server).await.unwrap();
    let before = control("count").await["refreshes"].as_u64();
    add(&server).await.unwrap();
    assert!(control("count").await["refreshes"].as_u64() > before);

    control("revoke").await;
    assert_eq!(add(&server).await, Err(Error::NeedsSignIn));
    assert_eq!(keychain.load().unwrap(), None);
    server.close().await;

    let clients = control("count").await["clients"].clone();
    let given = json!({ "clientId": "given", "clientSecret": "given-secret" });
    let server = open(json!({ "url": url, "oauth": given }));
    consent(server.sign_in().await.unwrap()).await;
    control("expire").await;
    assert_eq!(add(&server).await.unwrap(), "3");
    assert_eq!(control("count").await["clients"], clients);
    server.sign_out().await.unwrap();
    assert_eq!((add(&server).await, keychain.load().unwrap()), (Err(Error::NeedsSignIn), None));

    let own_key = open(json!({ "url": url, "headers": { "Authorization": "Bearer wrong" } }));
    assert_eq!(add(&own_key).await, Err(Error::Status { status: 401 }));
}

#[tokio::test]
async fn the_person_is_handed_only_a_web_address() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let metadata = json!({
        "issuer": origin,
        "authorization_endpoint": "file:///Applications/Calculator.app",
        "token_endpoint": format!("{origin}/token"),
        "response_types_supported": ["code"],
        "code_challenge_methods_supported": ["S256"],
    });
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let mut head = [0; 4096];
            let length = stream.read(&mut head).await.unwrap();
            let response =
                match head[..length].starts_with(b"GET /.well-known/oauth-authorization-server ") {
                    true => format!(
                        "HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n{metadata}"
                    ),
                    false => "HTTP/1.0 404 Not Found\r\n\r\n".into(),
                };
            stream.write_all(response.as_bytes()).await.unwrap();
        }
    });
    let server = server(json!({ "url": format!("{origin}/mcp"), "oauth": { "clientId": "a" } }));
    let error = server.sign_in().await.err().unwrap().to_string();
    assert!(error.contains("not http(s)"), "{error}");
}
