use crate::terminal::Terminal;
use crate::*;

/// Writes `ssh.conf`, through which `ssh` speaks to a real sshd over a pipe, and prints the
/// fingerprint of its key.
const SET_UP: &str = r#"set -e
mkdir -p /run/sshd 2> /dev/null || true
for key in host person; do ssh-keygen -q -t ed25519 -N '' -f $key; done
printf '%s\n' "HostKey $PWD/host" "AuthorizedKeysFile $PWD/person.pub" "StrictModes no" \
    "SetEnv HOME=$PWD" > sshd.conf
printf '%s\n' "ProxyCommand /usr/sbin/sshd -i -f $PWD/sshd.conf" "IdentityFile $PWD/person" \
    "IdentitiesOnly yes" "UserKnownHostsFile $PWD/known" > ssh.conf
ssh-keygen -l -f host.pub | cut -d ' ' -f 2
"#;

#[tokio::test]
async fn an_unknown_host_key_is_accepted_only_by_its_fingerprint_or_a_typed_yes() {
    let app = App::start(PROGRAM).await;
    let fingerprint = app.install.shell(SET_UP).await.ok().trim().to_owned();
    let add = |name: &str| format!("computer add {name} --ssh {name}.test --ssh-config ssh.conf");
    let flag = format!("--accept-key {fingerprint}");
    assert_has(&run(&app, &add("pi")).await.failed(1), &[&flag]);
    let wrong = run(&app, &format!("{} --accept-key SHA256:other", add("pi"))).await;
    assert_has(&wrong.failed(1), &["not the fingerprint"]);
    let missing = run(&app, &format!("{}.gone", add("pi"))).await;
    assert_has(&missing.failed(1), &["Cannot read ssh.conf.gone"]);
    assert_eq!(run(&app, "computer list --json").await.ok(), "");
    run(&app, &format!("{} {flag}", add("pi"))).await.ok();

    for (answer, status) in [("no\n", 1), ("yes\n", 0)] {
        let mut terminal = Terminal::run(&app.install, &format!(r#""$ANYBOT" {}"#, add("nas")));
        assert_has(&terminal.see("yes or no: ").await, &[&fingerprint]);
        terminal.press(answer).await;
        assert_eq!(terminal.end().await, status);
    }
    assert_eq!(run(&app, "computer test nas").await.ok(), "Connected to nas.\n");
    run(&app, "computer remove nas").await.ok();
    assert_has(&run(&app, "computer test nas").await.failed(1), &["no computer named “nas”"]);
    let config = app.install.person_home.join("ssh.conf");
    assert_eq!(
        run(&app, "computer list --json").await.json(),
        [json!({ "name": "pi", "destination": "pi.test", "config": config })]
    );
}
