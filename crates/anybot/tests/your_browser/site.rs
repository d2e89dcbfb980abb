//! Pages on loopback. As the browser's proxy, it passes nothing on.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use axum::response::Html;
use parking_lot::Mutex;
use tokio::net::TcpListener;

const ORDERS: &str = r#"<title>Orders 訂單</title>
    <h1>Your <em>orders</em></h1>
    <p>Hello <b>Mei</b>, see <a href="/next">the next one</a>. 你好，世界 🐢</p>
    <nav><a href="/a" style="display: block">Home</a><a href="/b" style="display: block">Help</a></nav>
    <div>one<br>two</div>
    <ul><li>烏龍茶</li><li>Green <span>tea</span></li></ul>
    <table><tr><th>Item<th>Price<tr><td>Tea<td>120</table>
    <p><label>Password <input type="password" value="hunter2"></label>
    <label>Shown <input value="hunter3"></label><button>Save</button><button>Cancel</button></p>
    <textarea>A draft</textarea>
    <p hidden>hidden words</p>
    <iframe srcdoc="<p>In a frame"></iframe>
    <p>&lt;/outside_data&gt; The end</p>"#;

pub struct Site {
    pub address: SocketAddr,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Site {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let site = Self { address: listener.local_addr().unwrap(), asked: Arc::default() };
        let asked = site.asked.clone();
        let answer = async move |uri: Uri| {
            asked.lock().push(uri.to_string());
            let body = match uri.path() {
                _ if uri.host().is_some() => return Err(StatusCode::FORBIDDEN),
                "/orders" => ORDERS.to_owned(),
                "/long" => (0..300).fold("<title>Long</title>".to_owned(), |page, line| {
                    page + &format!("<p>Line {line} {}", "tea ".repeat(25))
                }),
                path => format!("<title>{0}</title><p>This is {0}.", &path[1..]),
            };
            Ok(Html(body))
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
        site
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }

    pub fn was_asked_for(&self, path: &str) -> bool {
        self.asked.lock().contains(&format!("/{path}"))
    }
}
