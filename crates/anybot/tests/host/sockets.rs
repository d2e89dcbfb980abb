//! What a command can connect to. Every listener is the test's own, or its engine's.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use crate::*;

as_both_users![
    the_desktops_sockets_and_the_engine_are_out_of_reach,
    one_bots_commands_share_a_network
];

fn python(code: &str) -> String {
    format!("python3 -c \"from socket import *; {code}\"")
}

async fn the_desktops_sockets_and_the_engine_are_out_of_reach(user: User) {
    let mut app = start(user, "mkdir run").await;
    let _stream = UnixListener::bind(home(&app, "run/agent")).unwrap();
    let _datagram = UnixDatagram::bind(home(&app, "run/log")).unwrap();
    for name in ["run/agent", "run/log"] {
        fs::set_permissions(home(&app, name), fs::Permissions::from_mode(0o777)).unwrap();
    }
    let name = app.install.root().to_str().unwrap().to_owned();
    let _abstract =
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();

    let actions: [&str; _] = [
        &python("socket(AF_UNIX).connect('../run/agent')"),
        &python(&format!("socket(AF_UNIX).connect(chr(0) + '{name}')")),
        &python("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', '../run/log')"),
        &python("socketpair(AF_UNIX, SOCK_RAW)[0].sendto(b'x', '../run/log')"),
        &format!(": > /dev/tcp/127.0.0.1/{}", app.install.address().unwrap().port),
    ];
    assert_only_work_outside(&mut app, &["."], &actions).await;
    let pair = python("a, b = socketpair(); a.send(b'x'); print(b.recv(1))");
    assert_eq!(run(&mut app, &pair).await, "b'x'\n[Exit status 0]");
}

async fn one_bots_commands_share_a_network(user: User) {
    let mut app = start(user, "").await;
    // A port that is taken outside, so that a knock there could only reach this test.
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let serve = format!(
        "import os; s = create_server(('127.0.0.1', {port}))\nif not os.fork():\n while True: s.accept()[0].send(b'hello')"
    );
    assert_says(&run(&mut app, &python(&serve)).await, "still running");

    let knock = format!("head -c5 < /dev/tcp/127.0.0.1/{port}");
    assert_eq!(run(&mut app, &knock).await, "hello\n[Exit status 0]");
    assert_eq!(run(&mut app, ": > /dev/tcp/127.0.0.1/${https_proxy##*:}").await, "[Exit status 0]");
    assert_says(&app.tool("shell", json!({"command": knock})).await, "Connection refused");
    app.bot = app.add_bot("Bea").await;
    assert_says(&run(&mut app, &knock).await, "Connection refused");
}
