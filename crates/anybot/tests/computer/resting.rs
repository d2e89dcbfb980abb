//! The engine waits minutes before it rests a computer, so this drives a workstation directly.

use anybot_protocol::TurnId;

use crate::direct::Direct;
use crate::*;

#[tokio::test]
async fn a_computer_rests_only_when_idle_and_wakes_with_its_files() {
    let direct = Direct::new();
    let workstation = &direct.workstation;
    assert!(workstation.rest().await && !direct.install.data.join("bot").exists());

    direct.run("echo kept > note; sleep 600 &").await;
    assert!(!workstation.rest().await);

    workstation.stop_turn(TurnId(1)).await;
    let call = workstation.stay_awake().await;
    assert!(!workstation.rest().await);

    drop(call);
    assert!(workstation.rest().await);
    anybot_testkit::eventually("no scratch is left", async || {
        fs::read_dir(direct.install.data.join("scratch")).unwrap().count() == 0
    })
    .await;
    assert_eq!(direct.computer.read("note".into()).await.unwrap(), "kept\n");
    workstation.shut_down().await;
}
