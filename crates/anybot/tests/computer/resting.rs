//! The engine waits minutes before it rests a computer, so this drives a workstation directly.

use std::sync::Arc;

use anybot_computers::{Site, Workstation};
use anybot_protocol::{BotId, ItemId, TurnId};
use anybot_testkit::PATIENCE;

use crate::*;

#[tokio::test]
async fn a_computer_rests_only_when_idle_and_wakes_with_its_files() {
    let install = install(User::Current);
    let (folder, scratch) = (install.data.join("bot"), install.data.join("scratch"));
    let site = Site {
        program: install.program.clone(),
        person_home: install.person_home.clone(),
        hidden: vec![install.data.clone()],
        scratch: scratch.clone(),
    };
    let workstation = Workstation::new(Arc::new(site), BotId(1), folder.clone());
    let computer = workstation.own_computer();
    assert!(workstation.rest().await && !folder.exists());

    let script = "echo kept > note; sleep 600 &".to_owned();
    let terminal = workstation.start(computer, TurnId(1), ItemId(1), script, None).unwrap();
    terminal.wait(PATIENCE, |_| {}).await;
    assert!(!workstation.rest().await);

    workstation.stop_turn(TurnId(1)).await;
    let call = workstation.stay_awake().await;
    assert!(!workstation.rest().await);

    drop(call);
    assert!(workstation.rest().await);
    anybot_testkit::eventually("no scratch is left", async || {
        fs::read_dir(&scratch).unwrap().count() == 0
    })
    .await;
    assert_eq!(computer.read("note".into()).await.unwrap(), "kept\n");
    workstation.shut_down().await;
}
