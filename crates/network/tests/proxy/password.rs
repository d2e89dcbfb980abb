use super::*;

/// `amy:secret`
const RIGHT: &str = "Proxy-Authorization: Basic YW15OnNlY3JldA==\r\n";

#[tokio::test]
async fn only_a_client_with_the_password_is_served() {
    let mut rig = Rig::new().await;
    let world = rig.world.clone();
    let connector = Connector { guard: world.clone(), surroundings: world, own_servers: None };
    rig.proxy = Arc::new(Proxy::with_password(Arc::new(connector), "amy", "secret"));
    for request in ["CONNECT site.test:PORT", "GET http://site.test:PORT/"] {
        for wrong in ["", &RIGHT.replace("==", ""), &RIGHT.replace("YW15", "YW16")] {
            let mut client = rig.client(&format!("{request} HTTP/1.1\r\n{wrong}\r\n")).await;
            assert_starts(&head(&mut client).await, "HTTP/1.1 407");
        }
    }
    assert!(rig.world.looked_up.lock().is_empty());
    assert_untouched(&rig.server).await;

    let mut client = rig.client("").await;
    let own = client.peer_addr().unwrap();
    rig.send(&mut client, &format!("GET http://{own}/ HTTP/1.1\r\n{RIGHT}\r\n")).await;
    assert_starts(&head(&mut client).await, "HTTP/1.1 204");
    rig.send(&mut client, &format!("GET http://site.test:PORT/ HTTP/1.1\r\n{RIGHT}\r\n")).await;
    let passed_on = head(&mut rig.accept().await).await;
    assert!(!passed_on.contains("Authorization"), "{passed_on}");
}
