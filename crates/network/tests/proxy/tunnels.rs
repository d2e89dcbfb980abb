use crate::*;

#[tokio::test]
async fn a_tunnel_keeps_early_bytes_and_outlives_a_half_close() {
    let rig = Rig::new().await;
    let mut client = rig.client("CONNECT a.test:PORT HTTP/1.0\r\n\r\nearly").await;
    assert!(head(&mut client).await.contains(" 200 "));
    client.shutdown().await.unwrap();
    let mut server = rig.accept().await;
    assert_eq!(rest(&mut server).await, "early");
    let large: String = (0..500_000).map(|number| number.to_string()).collect();
    let sending = async {
        rig.send(&mut server, &large).await;
        drop(server);
    };
    assert!(tokio::join!(sending, rest(&mut client)).1 == large);
    assert_eq!(*rig.world.looked_up.lock(), ["a.test"]);
}

#[tokio::test]
async fn the_server_may_finish_first() {
    let rig = Rig::new().await;
    let (mut client, mut server) = rig.tunnel("a.test").await;
    server.shutdown().await.unwrap();
    assert_eq!(rest(&mut client).await, "");
    rig.send(&mut client, "late").await;
    drop(client);
    assert_eq!(rest(&mut server).await, "late");
}

#[tokio::test]
async fn a_revoked_tunnel_is_cut_at_both_ends() {
    let rig = Rig::new().await;
    let (mut client, mut server) = rig.tunnel("a.test").await;
    rig.world.revoked.cancel();
    assert_eq!([rest(&mut client).await, rest(&mut server).await], ["", ""]);
}

#[tokio::test]
async fn a_client_that_leaves_calls_off_its_question() {
    let rig = Rig::new().await;
    let client = rig.client("CONNECT waiting.test:PORT HTTP/1.1\r\n\r\n").await;
    soon(rig.world.waiting.cancelled()).await;
    assert!(!rig.world.gave_up.is_cancelled());
    drop(client);
    soon(rig.world.gave_up.cancelled()).await;
    assert!(rig.world.looked_up.lock().is_empty());
}

#[tokio::test]
async fn a_forwarded_port_carries_any_protocol() {
    let rig = Rig::new().await;
    let (mut client, served) = pair().await;
    rig.send(&mut client, "PING").await;
    client.shutdown().await.unwrap();
    let serving = async {
        let mut server = rig.accept().await;
        assert_eq!(rest(&mut server).await, "PING");
        rig.send(&mut server, "PONG").await;
    };
    tokio::join!(rig.proxy.forward(rig.port, served), serving);
    assert_eq!(rest(&mut client).await, "PONG");
}

#[tokio::test]
async fn connections_are_counted_and_their_places_come_back() {
    let rig = Rig::new().await;
    let mut idle = Vec::new();
    for _ in 0..256 {
        idle.push(rig.client("").await);
    }
    let mut extra = rig.client("CONNECT a.test:PORT HTTP/1.1\r\n\r\n").await;
    assert_starts(&rest(&mut extra).await, "HTTP/1.1 503 AnyBot: Too many connections");
    idle[0].shutdown().await.unwrap();
    rest(&mut idle[0]).await;
    rig.tunnel("a.test").await;
}
