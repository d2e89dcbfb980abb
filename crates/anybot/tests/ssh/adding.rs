//! Adding, testing and removing computers, and their host keys.

use anybot_protocol::request::{ListComputers, RemoveComputer, TestComputer};
use anybot_protocol::{Event, Problem, SshComputer};

use super::*;

async fn try_add(app: &mut App, computer: SshComputer, key: Option<&str>) -> Result<(), Problem> {
    app.try_call(AddComputer { computer, accept_key: key.map(Into::into) }).await.map(drop)
}

/// All that AnyBot keeps about hosts.
fn kept(app: &App) -> String {
    let files = fs::read_dir(app.install.data.join("ssh")).unwrap();
    files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect()
}

#[tokio::test]
async fn an_unknown_host_is_not_signed_in_to_until_its_key_is_accepted() {
    let (mut app, server) = (start_in(install()).await, Server::start());
    server.configure_client("StrictHostKeyChecking no\nNoHostAuthenticationForLocalhost yes");
    let (computer, fingerprint) = (server.computer("box"), server.fingerprint());
    let unknown = Problem::UnknownHostKey {
        host: format!("[127.0.0.1]:{}", server.port),
        key_type: "ssh-ed25519".into(),
        fingerprint: fingerprint.clone(),
    };
    for key in [None, Some("SHA256:another")] {
        assert_eq!(try_add(&mut app, computer.clone(), key).await, Err(unknown.clone()));
    }
    assert_eq!((server.sign_ins(), kept(&app)), (0, String::new()));
    assert_eq!(app.call(ListComputers {}).await, []);

    try_add(&mut app, computer.clone(), Some(&fingerprint)).await.unwrap();
    let announced = |event| match event {
        Event::Computers { computers } => Some(computers),
        _ => None,
    };
    assert_eq!(app.event(announced).await, [computer]);
    assert_eq!(server.sign_ins(), 1);
    app.call(TestComputer { name: "BOX".into() }).await;
    assert!(!server.path("known_hosts").exists());
}

#[tokio::test]
async fn a_host_with_a_certificate_of_an_unknown_signer_is_accepted_by_its_key() {
    let (mut app, server) = (start_in(install()).await, Server::start());
    server.make_key("signer", "ed25519");
    let folder = server.folder.display();
    app.install
        .shell(&format!("ssh-keygen -h -I far -s {folder}/signer {folder}/host.pub"))
        .await
        .ok();
    server.configure_server(&format!("HostCertificate {folder}/host-cert.pub"));
    add(&mut app, &server).await;
    assert_says(&look(&mut app, "pwd").await, server.home.to_str().unwrap());
}

#[tokio::test]
async fn a_changed_host_key_is_never_accepted() {
    let (mut app, server) = connected().await;
    for kind in ["ed25519", "ecdsa"] {
        server.make_key("host", kind);
        let tested = app.try_call(TestComputer { name: "box".into() }).await;
        let added = try_add(&mut app, server.computer("new"), Some(&server.fingerprint())).await;
        for result in [tested, added] {
            assert!(matches!(result, Err(Problem::HostKeyChanged { .. })), "{result:?}");
        }
    }
    assert_says(&look(&mut app, "pwd").await, "its host key has changed");
    assert_eq!(server.sign_ins(), 1);

    app.call(RemoveComputer { name: "box".into() }).await;
    add(&mut app, &server).await;
}

#[tokio::test]
async fn the_persons_known_hosts_are_honoured_and_never_written() {
    let (mut app, server) = (start_in(install()).await, Server::start());
    server.make_known();
    let known = fs::read(server.path("known_hosts")).unwrap();
    server.make_key("second", "ecdsa");
    server.configure_server(&format!("HostKey {}", server.path("second").display()));
    server.configure_client("UpdateHostKeys yes");
    try_add(&mut app, server.computer("box"), None).await.unwrap();

    server.make_key("host", "ed25519");
    let added = try_add(&mut app, server.computer("new"), Some(&server.fingerprint())).await;
    assert!(matches!(added, Err(Problem::HostKeyChanged { .. })), "{added:?}");
    assert_eq!((fs::read(server.path("known_hosts")).unwrap(), kept(&app)), (known, String::new()));
}

#[tokio::test]
async fn a_refused_sign_in_adds_nothing() {
    let (mut app, server) = (start_in(install()).await, Server::start());
    server.make_key("user", "ed25519");
    let added = try_add(&mut app, server.computer("box"), Some(&server.fingerprint())).await;
    assert!(matches!(added, Err(Problem::SshSignInFailed { .. })), "{added:?}");
    assert_eq!((app.call(ListComputers {}).await, kept(&app)), (Vec::new(), String::new()));
}

#[tokio::test]
async fn bad_settings_are_refused_before_any_connection() {
    let (mut app, server) = connected().await;
    let before = server.connections_ever();
    for name in ["Bot", "HOST", " BOX "] {
        let taken = Problem::NameTaken { name: name.trim().into() };
        assert_eq!(try_add(&mut app, server.computer(name), None).await, Err(taken));
    }
    let good = || server.computer("new");
    let missing = server.path("missing").to_str().unwrap().to_owned();
    for (bad, wrong) in [
        (server.computer("a\nb"), "name"),
        (SshComputer { destination: "-V".into(), ..good() }, "destination"),
        (SshComputer { destination: "far pwd".into(), ..good() }, "destination"),
        (SshComputer { config: Some(missing), ..good() }, "ssh_config"),
        (SshComputer { config: Some("config".into()), ..good() }, "ssh_config"),
    ] {
        let added = try_add(&mut app, bad, None).await;
        assert!(
            matches!(&added, Err(Problem::Invalid { field, .. }) if field == wrong),
            "{added:?}"
        );
    }
    server.configure_client("NoSuchSetting yes");
    let added = try_add(&mut app, good(), None).await;
    assert!(
        matches!(&added, Err(Problem::SshFailed { detail }) if detail.contains("nosuchsetting"))
    );
    assert_eq!(server.connections_ever(), before);
}

#[tokio::test]
async fn a_jump_host_and_a_key_alias_work() {
    let (mut app, server, jump) = (start_in(install()).await, Server::start(), Server::start());
    jump.make_known();
    let (folder, port) = (jump.folder.display(), jump.port);
    server.configure_client(&format!(
        "Host far\nProxyJump gate\nHostKeyAlias inner\n\
         Host gate\nPort {port}\nIdentityFile {folder}/user\nUserKnownHostsFile {folder}/known_hosts"
    ));
    let (host, key_type, fingerprint) =
        ("inner".into(), "ssh-ed25519".into(), server.fingerprint());
    let unknown = Problem::UnknownHostKey { host, key_type, fingerprint };
    assert_eq!(try_add(&mut app, server.computer("box"), None).await, Err(unknown));
    add(&mut app, &server).await;
    assert_says(&look(&mut app, "pwd").await, server.home.to_str().unwrap());
    assert!(jump.connections_now() > 0);
    app.call(RemoveComputer { name: "box".into() }).await;
    eventually("the jump host is left", async || jump.connections_now() == 0).await;
}

#[tokio::test]
async fn removing_a_computer_ends_its_commands_and_forgets_its_key() {
    let (mut app, server) = connected().await;
    try_add(&mut app, server.computer("twin"), None).await.unwrap();
    let (turn, pids) = start_a_tree(&mut app, &server).await;
    app.call(RemoveComputer { name: "Box".into() }).await;
    assert_eq!(alive(&pids), 0);
    app.answer_all(turn, &[]).await;
    eventually("the connection closes", async || server.connections_now() == 0).await;

    app.call(TestComputer { name: "twin".into() }).await;
    app.call(RemoveComputer { name: "twin".into() }).await;
    assert_eq!(kept(&app), "");
    let again = app.try_call(RemoveComputer { name: "twin".into() }).await;
    assert_eq!(again, Err(Problem::UnknownComputer { name: "twin".into() }));
}
