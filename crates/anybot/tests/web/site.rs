//! A web server on loopback, which answers each path with whatever bytes a test has put there.

use std::collections::HashMap;
use std::sync::Arc;

use anybot_testkit::App;
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone)]
pub struct Site {
    pub port: u16,
    answers: Arc<Mutex<HashMap<String, Arc<[u8]>>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Site {
    /// Its address is closed to bots.
    pub async fn unlisted() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let site = Self { port, answers: Arc::default(), requests: Arc::default() };
        let served = site.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(served.clone().serve(stream));
            }
        });
        site
    }

    pub async fn listed(app: &mut App) -> Self {
        let site = Self::unlisted().await;
        app.change_settings(|it| it.network_allow.push(format!("127.0.0.1:{}", site.port))).await;
        site
    }

    /// Returns its address. `head` is the status, and any headers.
    pub fn put(&self, path: &str, head: &str, body: impl AsRef<[u8]>) -> String {
        let head = format!("HTTP/1.1 {}\r\n\r\n", head.replace('\n', "\r\n"));
        self.answers.lock().insert(path.into(), [head.as_bytes(), body.as_ref()].concat().into());
        self.url(path)
    }

    pub fn page(&self, path: &str, html: impl AsRef<[u8]>) -> String {
        self.put(path, "200 OK\nContent-Type: text/html", html)
    }

    pub fn redirect(&self, path: &str, to: &str) -> String {
        self.put(path, &format!("302 Found\nLocation: {to}\nSet-Cookie: id=crumb"), "")
    }

    /// A path with nothing put there never answers.
    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Each one whole, oldest first.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().clone()
    }

    async fn serve(self, stream: TcpStream) -> Option<()> {
        let (mut stream, mut request) = (BufReader::new(stream), String::new());
        while stream.read_line(&mut request).await.ok()? > 2 {}
        let length = request.lines().find_map(|line| line.strip_prefix("Content-Length: "));
        let length = length.map_or(0, |length| length.parse().unwrap());
        (&mut stream).take(length).read_to_string(&mut request).await.ok()?;
        let answer = self.answers.lock().get(request.split([' ', '?']).nth(1)?).cloned();
        self.requests.lock().push(request);
        match answer {
            Some(answer) => stream.write_all(&answer).await.ok(),
            None => stream.read_u8().await.ok().map(drop),
        }
    }
}
