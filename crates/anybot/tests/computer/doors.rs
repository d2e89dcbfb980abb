//! How connections leave a sandbox. Every port here is on the sandbox's own loopback.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use anybot_testkit::eventually;

use crate::direct::Direct;
use crate::*;

const PROXY: &str = "/dev/tcp/127.0.0.1/${https_proxy##*:}";

#[tokio::test]
async fn a_port_is_forwarded_only_while_it_is_listed_and_free() {
    let direct = Direct::new();
    let knock = async || direct.run("head -1 < /dev/tcp/127.0.0.1/5432").await;
    let list = |ports: &[u16]| *direct.way_out.forwarded.lock().unwrap() = ports.into();
    assert_eq!(direct.run(&format!("head -1 < {PROXY}")).await, "proxy\n");
    assert_says(&knock().await, "Connection refused");

    let serve = "import os, socket
server = socket.create_server(('127.0.0.1', 5432))
if not os.fork():
    client = server.accept()[0]; server.close(); client.send(b'its own\\n')";
    direct.run(&format!("python3 -c \"{serve}\"")).await;
    list(&[5432]);
    assert_eq!(knock().await, "its own\n");
    assert_eq!(knock().await, "port 5432\n");

    list(&[]);
    eventually("the port closes", async || knock().await.contains("Connection refused")).await;
    list(&[5432]);
    assert_eq!(knock().await, "port 5432\n");
    direct.workstation.shut_down().await;
}

#[tokio::test]
async fn connections_are_bounded_and_end_with_the_sandbox() {
    let direct = Direct::new();
    let serving = || Arc::strong_count(&direct.way_out.serving) - 1;
    direct.run(&format!("for n in $(seq 150); do echo > {PROXY}; done")).await;
    eventually("the room is full", async || serving() >= 128).await;
    direct.run("true").await;
    assert_eq!(direct.way_out.served.load(SeqCst), 128);

    direct.workstation.shut_down().await;
    eventually("all have ended", async || serving() == 0).await;
}
