//! A bot as a file, from one copy of AnyBot to another.

use anybot_testkit::put_script;

use crate::skills::{
    add, folders_kept, installed, manifest, shell, text_of, use_skill, write_skill,
};
use crate::*;

const HOOK_SECRET: &str = "made-up-webhook-secret-0123456789";

/// A bot with one of everything.
async fn author() -> App {
    let mut app = App::start(PROGRAM).await;
    app.change_bot(|bot| bot.instructions = "Be exact. 請精確。".into()).await;
    let tax = write_skill(&app, "tax", "Run scripts/sum");
    put_script(tax.join("scripts/sum"), "echo forty-two");
    put(tax.join("logo.bin"), [0, 159, 255]);
    add(&mut app, tax).await.unwrap();
    let hourly = Some(json!({"frequency": "hourly", "interval": 12}));
    for (name, schedule, trigger) in [
        ("Report", Some(far_off()), None),
        ("Watch", hourly, Some(json!({"type": "watch", "command": "cat rates"}))),
        ("Hook", None, Some(json!({"type": "webhook", "source": "bearer"}))),
    ] {
        let (name, prompt, check) = (name.into(), "Do it".into(), Some("test -s out".into()));
        let draft = RoutineDraft { name, prompt, schedule, trigger, check, ..Default::default() };
        app.call(AddRoutine { bot: app.bot.id, draft }).await;
    }
    let routine = find_routine(&mut app, "Hook").await.id;
    app.call(SetWebhookSecret { routine, secret: Some(Secret::new(HOOK_SECRET)) }).await;
    app
}

async fn import(app: &mut App, template: &Value, name: Option<&str>) -> Result<Bot, Problem> {
    let (text, provider) = (template.to_string(), app.bot.settings.provider);
    let (name, model) = (name.map(str::to_owned), "scripted".into());
    app.try_call(ImportTemplate { text, name, provider, model }).await
}

fn template(skill_file: &str, schedule: Value) -> Value {
    let files = json!([{"path": "SKILL.md", "text": manifest("tax", "Theirs")}, {"path": skill_file, "text": ""}]);
    json!({
        "anybot_template": 1,
        "name": "Ada",
        "skills": [{"name": "tax", "files": files}],
        "routines": [{"name": "Report", "prompt": "Theirs", "schedule": schedule}],
    })
}

#[tokio::test]
async fn another_person_sees_all_of_a_template_and_gets_a_working_bot() {
    let mut author = author().await;
    done(&mut author, "remember", json!({"note": "A private note"})).await;
    let file = author.install.person_home.join("ada.json");
    let file = file.to_str().unwrap();
    author.install.run(&["template", "export", "Ada", file]).await.ok();
    let again = author.install.run(&["template", "export", "Ada", file]).await;
    assert_says(&again.failed(1), "exists already");
    let text = std::fs::read_to_string(file).unwrap();
    assert_eq!(author.install.run(&["template", "export", "Ada", "-"]).await.ok(), text);
    let saved = author.call(SaveTemplate { bot: author.bot.id }).await;
    assert!(saved.ends_with("/ada.anybot.json") && std::fs::read_to_string(saved).unwrap() == text);
    let root = author.install.root().to_str().unwrap();
    for private in [App::KEY, HOOK_SECRET, "private note", "provider", "scripted", root] {
        assert!(!text.contains(private), "{private} in {text}");
    }

    let mut app = App::start(PROGRAM).await;
    let shown = app.install.run(&["template", "show", file]).await.ok();
    for part in ["請精確", "│ test -s out", "│ cat rates", "│ echo forty-two", "3 bytes", "“Ada 2”"]
    {
        assert_says(&shown, part);
    }
    let import = ["template", "import", file, "--provider", "compatible", "--model", "scripted"];
    let unconfirmed = app.install.run(&import).await;
    assert_eq!(unconfirmed.stdout, shown);
    assert_says(&unconfirmed.failed(1), "--yes");
    assert_eq!((app.call(ListBots {}).await.len(), folders_kept(&app)), (1, 0));

    app.install.run(&[&import[..], &["--yes"]].concat()).await.ok();
    app.bot = find_bot(&mut app, "Ada 2").await;
    assert_eq!(
        app.bot.settings,
        BotSettings { name: "Ada 2".into(), ..author.bot.settings.clone() }
    );
    let (theirs, ours) = (author.call(ListRoutines {}).await, app.call(ListRoutines {}).await);
    assert!(theirs.iter().map(|it| &it.settings).eq(ours.iter().map(|it| &it.settings)));
    assert!(ours.iter().all(|it| it.paused && it.bot == Some(app.bot.id)));
    assert_eq!(ours[2].problem, Some(Problem::NoWebhookSecret));
    let resumed = app.call(PauseRoutine { routine: ours[0].id, paused: false }).await;
    assert_eq!(resumed.next_ms, theirs[0].next_ms);

    let folder = use_skill(&mut app, "tax").await;
    let told =
        shell(&mut app, format!("{folder}/scripts/sum; od -An -tu1 {folder}/logo.bin")).await;
    assert_says(&told, "forty-two\n   0 159 255");
}

#[tokio::test]
async fn an_import_replaces_nothing_and_brings_no_right() {
    let mut app = App::start(PROGRAM).await;
    let (ada, tax) = (app.bot.id, write_skill(&app, "tax", "Mine"));
    add(&mut app, tax).await.unwrap();
    let mine = add_routine(&mut app, ada, "report", RunCap::default()).await;
    let mut template =
        template("a", json!({"frequency": "once", "date": "2001-01-01", "time": "09:00"}));
    template["default_computer"] = json!("host");
    template["grants"] = json!([{"coverage": {"type": "control-screen"}, "level": "always"}]);
    template["routines"][0]["paused"] = json!(false);

    let preview = app.call(PreviewTemplate { text: template.to_string() }).await;
    assert_eq!(
        (&*preview.skills[0].imported_as, &*preview.routines[0].imported_as),
        ("tax-2", "Report 2")
    );
    let first = import(&mut app, &template, None).await.unwrap();
    let second = import(&mut app, &template, Some("Cy")).await.unwrap();
    assert_says(&text_of(&mut app, "tax").await, "Mine");
    let skills = app.call(ListSkills {}).await;
    assert_eq!(
        Vec::from_iter(skills.into_iter().map(|it| it.bots)),
        [vec![ada], vec![first.id, second.id]]
    );
    assert_eq!(find_routine(&mut app, "Report").await, mine);
    assert!(find_routine(&mut app, "Report 3").await.paused);
    assert!(first.settings.default_computer.is_none() && app.call(ListGrants {}).await.is_empty());
}

#[tokio::test]
async fn an_import_that_fails_leaves_nothing() {
    let mut app = App::start(PROGRAM).await;
    let outside = app.install.root().join("escaped");
    for path in ["../../../escaped", outside.to_str().unwrap()] {
        let refused = import(&mut app, &template(path, far_off()), None).await;
        assert!(matches!(refused, Err(Problem::SkillBadPath { .. })), "{refused:?}");
    }
    let refused = import(&mut app, &template("a", json!({"frequency": "often"})), None).await;
    assert!(matches!(refused, Err(Problem::ScheduleInvalid { .. })), "{refused:?}");
    // By then its skill has been written to the disk.
    let refused = import(&mut app, &template("a", far_off()), Some("ada")).await;
    assert_eq!(refused, Err(Problem::NameTaken { name: "ada".into() }));

    assert!(!outside.exists() && installed(&mut app).await.is_empty() && folders_kept(&app) == 0);
    assert_eq!((app.call(ListBots {}).await.len(), app.call(ListRoutines {}).await.len()), (1, 0));
    put(app.install.person_home.join("notes.txt"), "Dear diary");
    let shown = app.install.run(&["template", "show", "notes.txt"]).await;
    assert_says(&shown.failed(1), "not an AnyBot template");
}
