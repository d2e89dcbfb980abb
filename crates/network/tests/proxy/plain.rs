use crate::*;

const GET: &str = "GET http://a.test:PORT/ HTTP/1.1\r\n\r\n";

#[tokio::test]
async fn a_request_arrives_for_the_checked_host_without_hop_by_hop_headers() {
    let rig = Rig::new().await;
    let request = "GET http://me@A.test.:PORT?q=1 HTTP/1.1\r\nHost: other.test\r\nX-kept: 1\r\n\
                   Proxy-Authorization: x\r\nConnection: X-Hop, Host\r\nX-Hop: 1\r\n\r\n";
    let mut client = rig.client(request).await;
    let mut server = rig.accept().await;
    let expected = format!("GET /?q=1 HTTP/1.1\r\nX-kept: 1\r\nHost: a.test:{}\r\n\r\n", rig.port);
    assert_eq!(head(&mut server).await, expected);
    let reply = "HTTP/1.0 404 Gone Away\r\nKeep-Alive: 5\r\nContent-Length: 2\r\n\r\nno";
    rig.send(&mut server, reply).await;
    let received = until(&mut client, "\r\n\r\nno").await;
    assert_eq!(received, "HTTP/1.1 404 Gone Away\r\nContent-Length: 2\r\n\r\nno");
    assert_eq!(*rig.world.looked_up.lock(), ["a.test"]);
}

#[tokio::test]
async fn each_request_on_a_kept_connection_is_checked() {
    let rig = Rig::new().await;
    let mut client = rig.client(&(GET.repeat(2) + &GET.replace("a.test", "closed.test"))).await;
    for _ in 0..2 {
        let mut server = rig.accept().await;
        head(&mut server).await;
        rig.send(&mut server, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n").await;
        assert_starts(&head(&mut client).await, "HTTP/1.1 204");
    }
    let refusal = rest(&mut client).await;
    assert_starts(&refusal, "HTTP/1.1 403 AnyBot: It is closed.\r\n");
    assert!(refusal.ends_with("\r\n\r\nAnyBot: It is closed.\n"), "{refusal}");
    assert_eq!(*rig.world.looked_up.lock(), ["a.test", "a.test"]);
    assert_untouched(&rig.server).await;
}

#[tokio::test]
async fn bodies_stream_both_ways_and_a_cut_one_does_not_look_whole() {
    let rig = Rig::new().await;
    let chunked = "Transfer-Encoding: chunked\r\n\r\n5\r\nfirst\r\n";
    let mut client = rig.client(&format!("POST http://a.test:PORT/ HTTP/1.1\r\n{chunked}")).await;
    let mut server = rig.accept().await;
    until(&mut server, "first\r\n").await;
    rig.send(&mut client, "0\r\n\r\n").await;
    until(&mut server, "0\r\n\r\n").await;
    rig.send(&mut server, &format!("HTTP/1.1 200 OK\r\n{chunked}")).await;
    until(&mut client, "first\r\n").await;
    drop(server);
    assert_eq!(rest(&mut client).await, "");
}

#[tokio::test]
async fn a_download_ends_when_it_is_revoked_or_its_client_leaves() {
    for revoke in [true, false] {
        let rig = Rig::new().await;
        let mut client = rig.client(GET).await;
        let mut server = rig.accept().await;
        head(&mut server).await;
        rig.send(&mut server, "HTTP/1.1 200 OK\r\n\r\nfirst").await;
        until(&mut client, "first\r\n").await;
        if revoke {
            rig.world.revoked.cancel();
            assert_eq!(rest(&mut client).await, "");
        }
        drop(client);
        assert_eq!(rest(&mut server).await, "");
    }
}

#[tokio::test]
async fn a_bad_request_is_explained_and_goes_nowhere() {
    let rig = Rig::new().await;
    let huge = format!("GET http://a.test:PORT/ HTTP/1.1\r\nX: {}", "x".repeat(70_000));
    let table = [
        ("GET / HTTP/1.1\r\nHost: a.test:PORT", "400 AnyBot: This is a proxy"),
        ("GET ftp://a.test:PORT/ HTTP/1.1", "400 AnyBot: This is a proxy"),
        ("GET http://a.test:0/ HTTP/1.1", "400"),
        ("GET http://a.test:99999/ HTTP/1.1", "400"),
        ("CONNECT a.test HTTP/1.1", "400 AnyBot: That is not a valid host"),
        ("CONNECT a..test:PORT HTTP/1.1", "400 AnyBot: That is not a valid host"),
        ("\u{5}\u{1}\0", "400"),
        (&huge, "431"),
        ("GET http://unknown.test:PORT/ HTTP/1.1", "502 AnyBot: Cannot find the host unknown.test"),
    ];
    for (request, status) in table {
        let reply = rest(&mut rig.client(&format!("{request}\r\n\r\n")).await).await;
        assert_starts(&reply, &format!("HTTP/1.1 {status}"));
    }
    assert_untouched(&rig.server).await;
}
