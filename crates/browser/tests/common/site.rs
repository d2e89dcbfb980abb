use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use url::Url;

/// A web server on loopback. `/hang` never answers.
#[derive(Clone)]
pub struct Site {
    pub port: u16,
    replies: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Site {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let site = Self { port, replies: Arc::default(), requests: Arc::default() };
        let serving = site.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(serving.clone().answer(client));
            }
        });
        site
    }

    pub fn url(&self, path: &str) -> Url {
        Url::parse(&format!("http://127.0.0.1:{}{path}", self.port)).unwrap()
    }

    /// The same server, which the browser takes for another site.
    pub fn cross_site_url(&self, path: &str) -> Url {
        Url::parse(&format!("http://localhost:{}{path}", self.port)).unwrap()
    }

    /// At an address of its own.
    pub fn add(&self, html: &str) -> Url {
        let path = format!("/{}", self.replies.lock().len());
        self.page(&path, html)
    }

    pub fn page(&self, path: &str, html: &str) -> Url {
        let html = format!("<!doctype html>{html}");
        self.reply(path, "200 OK", &["Content-Type: text/html; charset=utf-8"], html.as_bytes())
    }

    /// A `Content-Length` among the headers that promises more than the body leaves it hanging.
    pub fn reply(&self, path: &str, status: &str, headers: &[&str], body: &[u8]) -> Url {
        let mut head: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        if !head.contains("Content-Length") {
            head += &format!("Content-Length: {}\r\n", body.len());
        }
        if !head.contains("Cache-Control") {
            head += "Cache-Control: no-store\r\n";
        }
        let head = format!("HTTP/1.1 {status}\r\n{head}\r\n");
        self.replies.lock().insert(path.to_owned(), [head.as_bytes(), body].concat());
        self.url(path)
    }

    /// Each one whole: the request line, the headers and the body.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().clone()
    }

    pub fn last_request(&self, path: &str) -> Option<String> {
        self.requests().into_iter().rfind(|request| path_of(request) == path)
    }

    async fn answer(self, client: TcpStream) -> std::io::Result<()> {
        let (mut client, mut request) = (BufReader::new(client), String::new());
        while !request.ends_with("\r\n\r\n") {
            if client.read_line(&mut request).await? == 0 {
                return Ok(());
            }
        }
        let length =
            request.lines().find_map(|it| it.strip_prefix("Content-Length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        client.read_exact(&mut body).await?;
        request += &String::from_utf8_lossy(&body);
        let reply = match path_of(&request) {
            "/hang" => Some(Vec::new()),
            path => self.replies.lock().get(path).cloned(),
        };
        self.requests.lock().push(request);
        let missing = b"HTTP/1.1 404 Not Found\r\nContent-Length: 9\r\n\r\nNot found";
        client.write_all(reply.as_deref().unwrap_or(missing)).await?;
        client.read_to_end(&mut body).await.map(drop)
    }
}

fn path_of(request: &str) -> &str {
    request.split([' ', '?']).nth(1).unwrap_or_default()
}
