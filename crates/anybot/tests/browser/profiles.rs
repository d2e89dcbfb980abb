use rustix::process::Signal;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::*;

fn profiles(action: &str, name: &str) -> rig::Move {
    call("browser_profiles", json!({"action": action, "name": name}))
}

#[tokio::test]
async fn names_follow_the_rules_and_the_current_profile_outlasts_a_restart() {
    let mut rig = Rig::start(&[]).await;
    let mut add = async |name: &str| rig.try_call(AddProfile { name: name.into() }).await;
    assert_eq!(add(" Café ").await.unwrap().name.as_deref(), Some("Café"));
    add(&"龜".repeat(30)).await.unwrap();
    for name in ["", " ", ".hidden", "a/b", "a:b", "a\nb", &"龜".repeat(31)] {
        assert_eq!(add(name).await, Err(Problem::BadProfileName), "{name}");
    }
    for name in ["CAFE\u{301}", "ｃａｆé", "default", "預設", "my chrome", "你的瀏覽器"]
    {
        assert_eq!(add(name).await, Err(Problem::NameTaken { name: name.into() }));
    }

    let moves = [profiles("add", "公司"), profiles("use", "公司"), profiles("use", "Nope")];
    let results = rig.run("Ada", moves, &[]).await.results;
    assert_says(&results[2], "There is no profile named \"Nope\"");
    assert_says(&results[2], "\"公司\": shared, current");
    let doomed = rig.call(AddProfile { name: "Doomed".into() }).await.id;
    rig.kill().await;
    // As if it had been killed between removing a profile and erasing its folder.
    let logins = rig.install.data.join(format!("browser/{doomed}"));
    put(logins.join("cookies"), "login=1");
    let store = anybot_store::Store::open(&rig.install.data.join("anybot.db")).unwrap();
    store.write(|tables| tables.remove_profile(doomed)).unwrap();
    drop(store);
    rig.revive().await;
    eventually("the end of its logins", async || !logins.exists()).await;
    assert_eq!(rig.current_profile("Ada").await.name.as_deref(), Some("公司"));

    let denied = rig.run("Ada", [profiles("use", "café")], &[deny()]).await;
    assert_eq!(denied.asked[0].subject, Subject::Profile { name: Some("Café".into()) });
    rig.run("Ada", [profiles("use", "café")], &[Answer::Always]).await;
    let cafe = rig.current_profile("Ada").await.id;
    rig.run("Ada", [profiles("use", "預設"), profiles("use", "Café")], &[]).await;

    rig.call(RemoveProfile { profile: cafe }).await;
    let announced =
        |event| if let Event::Profiles { profiles } = event { Some(profiles) } else { None };
    assert!(rig.event(announced).await.iter().all(|profile| profile.id != cafe));
    assert_eq!(rig.call(ListGrants {}).await, []);
    let (own, bo) = (rig.current_profile("Ada").await, rig.add_bot("Bo").await.id);
    assert_eq!(own.name, None);
    assert!(rig.try_call(UseProfile { bot: bo, profile: own.id }).await.is_err());
    assert_eq!(rig.try_call(OpenProfileWindow { profile: own.id }).await, Err(Problem::NoDisplay));

    for number in 2..50 {
        rig.call(AddProfile { name: format!("p{number}") }).await;
    }
    let refused = rig.try_call(AddProfile { name: "one more".into() }).await;
    assert_eq!(refused, Err(Problem::TooMany { field: "profiles".into(), limit: 50 }));
}

#[tokio::test]
async fn a_window_keeps_bots_out_until_it_closes_and_removing_erases_the_logins() {
    let (site, mut install) = (Site::of_cookies().await, install(User::Current));
    let mut screen = install.command_for("Xvfb");
    screen.args(["-displayfd", "1", "-screen", "0", "640x480x24", "-extension", "GLX"]);
    let mut screen = screen.spawn().unwrap();
    let number = BufReader::new(screen.stdout.take().unwrap()).lines().next_line().await;
    install.set_env("DISPLAY", format!(":{}", number.unwrap().unwrap()));
    let mut rig = Rig::start_in(install, &[&site]).await;

    let profile = rig.current_profile("Ada").await.id;
    rig.call(OpenProfileWindow { profile }).await;
    let opened = rig.current_profile("Ada").await;
    assert!(opened.window_open && opened.has_logins);
    assert_says(&rig.one("Ada", open(site.url("/"))).await, "open in a window");
    processes::signal(&rig.install, Signal::TERM);
    eventually("the window's end", async || !rig.current_profile("Ada").await.window_open).await;
    assert_says(&rig.one("Ada", open(site.url("/set?login=1"))).await, "At /set");

    let folder = rig.install.data.join(format!("browser/{profile}"));
    let keys = rig.install.data.join("keys");
    let count_keys = || keys.read_dir().unwrap().count();
    let before = count_keys();
    assert!(folder.exists());
    rig.call(RemoveProfile { profile }).await;
    processes::until_none(&rig.install).await;
    assert!(!folder.exists() && count_keys() == before - 1);
    assert!(!rig.current_profile("Ada").await.has_logins);
    assert_says(&rig.one("Ada", open(site.url("/"))).await, "with ()");

    let bot = rig.bot.id;
    rig.call(RemoveBot { bot }).await;
    processes::until_none(&rig.install).await;
    assert_eq!(rig.call(ListProfiles {}).await, []);
    assert_eq!(rig.install.data.join("browser").read_dir().unwrap().count(), 0);
}
