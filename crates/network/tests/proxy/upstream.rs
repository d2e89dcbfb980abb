use crate::*;

async fn behind(scheme: &str) -> (Rig, TcpListener) {
    let (upstream, address) = listen().await;
    let world = World { upstream: format!("{scheme}://me:pw@{address}"), ..World::default() };
    (Rig::with(world).await, upstream)
}

#[tokio::test]
async fn the_upstream_is_given_the_checked_address_unless_the_name_is_trusted() {
    let (rig, upstream) = behind("http").await;
    let table = [
        ("a.test", "127.0.0.1"),
        ("trusted.test", "trusted.test"),
        ("unknown.test", "unknown.test"),
    ];
    for (host, asked_for) in table {
        let _client = rig.client(&format!("GET http://{host}:PORT/x HTTP/1.1\r\n\r\n")).await;
        let mut tunnel = soon(upstream.accept()).await.unwrap().0;
        let request = head(&mut tunnel).await;
        assert_starts(&request, &format!("CONNECT {asked_for}:{} ", rig.port));
        assert!(request.contains("Proxy-Authorization: Basic bWU6cHc=\r\n"), "{request}");
        rig.send(&mut tunnel, "HTTP/1.1 200 OK\r\n\r\n").await;
        let inner = format!("GET /x HTTP/1.1\r\nHost: {host}:{}\r\n\r\n", rig.port);
        assert_eq!(head(&mut tunnel).await, inner);
    }
    assert_untouched(&rig.server).await;
}

#[tokio::test]
async fn private_and_excepted_hosts_do_not_go_upstream() {
    let (rig, upstream) = behind("http").await;
    rig.tunnel("private.test").await;
    rig.tunnel("direct.test").await;
    assert_untouched(&upstream).await;
}

#[tokio::test]
async fn the_upstreams_own_words_never_reach_the_client() {
    let (rig, upstream) = behind("http").await;
    let mut client = rig.client("TRACE http://a.test:PORT/ HTTP/1.1\r\n\r\n").await;
    let mut tunnel = soon(upstream.accept()).await.unwrap().0;
    let echo = head(&mut tunnel).await;
    rig.send(&mut tunnel, &format!("HTTP/1.1 407 bWU6cHc=\r\n\r\n{echo}")).await;
    let reply = rest(&mut client).await;
    assert_starts(&reply, "HTTP/1.1 502");
    assert!(reply.contains("authorization required"), "{reply}");
    assert!(!reply.contains("bWU6cHc") && !reply.contains("pw"), "{reply}");
    assert_untouched(&rig.server).await;
}

#[tokio::test]
async fn a_socks_upstream_is_given_the_checked_address() {
    let (rig, upstream) = behind("socks5h").await;
    let mut client = rig.client("CONNECT a.test:PORT HTTP/1.1\r\n\r\n").await;
    let mut tunnel = soon(upstream.accept()).await.unwrap().0;
    let connect = [&[5, 1, 0, 1, 127, 0, 0, 1][..], &rig.port.to_be_bytes()].concat();
    let talk: [(&[u8], &[u8]); 3] = [
        (&[5, 1, 2], &[5, 2]),
        (b"\x01\x02me\x02pw", &[1, 0]),
        (&connect, &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]),
    ];
    for (expected, reply) in talk {
        let mut heard = vec![0; expected.len()];
        tunnel.read_exact(&mut heard).await.unwrap();
        assert_eq!(heard, expected);
        tunnel.write_all(reply).await.unwrap();
    }
    assert_starts(&head(&mut client).await, "HTTP/1.1 200");
    rig.send(&mut client, "hello.").await;
    assert_eq!(until(&mut tunnel, ".").await, "hello.");
}

#[tokio::test]
async fn an_unsupported_upstream_is_not_gone_round() {
    let (rig, upstream) = behind("socks4").await;
    let reply = rest(&mut rig.client("CONNECT a.test:PORT HTTP/1.1\r\n\r\n").await).await;
    assert!(reply.contains("only http:// and socks5:// proxies"), "{reply}");
    assert_untouched(&upstream).await;
    assert_untouched(&rig.server).await;
}
