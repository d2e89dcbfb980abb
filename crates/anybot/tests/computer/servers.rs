//! Reaching a server on the bot's own computer from outside.

use futures_util::future::join_all;
use tokio::io::AsyncReadExt;

use crate::direct::Direct;

/// Each listener greets with its address.
const SERVE: &str = r#"python3 - <<'END'
import os, select, socket
servers = [socket.create_server(('127.0.0.1', 8001)), socket.create_server(('0.0.0.0', 8002)),
           socket.create_server(('::1', 8003), family=socket.AF_INET6)]
if os.fork(): os._exit(0)
while True:
    for server in select.select(servers, [], [])[0]:
        server.accept()[0].sendall(server.getsockname()[0].encode())
END"#;

#[tokio::test]
async fn only_the_sandboxs_own_servers_answer() {
    let direct = Direct::new();
    let greeting = async |port| {
        let mut greeting = String::new();
        direct.workstation.own_server(port).await?.read_to_string(&mut greeting).await.unwrap();
        Some(greeting)
    };
    assert_eq!(greeting(8001).await, None);
    assert!(!direct.install.data.join("bot").exists(), "no sandbox was started");

    direct.way_out.forwarded.lock().unwrap().push(8005);
    let proxy = direct.run(&format!("{SERVE}\necho -n ${{http_proxy##*:}}")).await;
    let outside = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let others = [8004, 8005, proxy.parse().unwrap(), outside.local_addr().unwrap().port()];
    let greetings = join_all([8001, 8002, 8003].into_iter().chain(others).map(&greeting)).await;
    let greetings: Vec<_> = greetings.iter().map(|it| it.as_deref().unwrap_or("-")).collect();
    assert_eq!(greetings, ["127.0.0.1", "0.0.0.0", "::1", "-", "-", "-", "-"]);

    direct.workstation.shut_down().await;
    assert_eq!(greeting(8001).await, None);
}
