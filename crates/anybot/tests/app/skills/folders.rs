use std::os::unix::fs::symlink;

use super::*;

#[tokio::test]
async fn a_broken_skill_is_named_with_its_cause_and_the_others_load() {
    let app = App::start(PROGRAM).await;
    let pack = app.install.person_home.join("pack");
    let untidy = "\u{feff}--- \r\nname: 報稅\r\ndescription: Use when: tax is due\r\n---\r\nSteps";
    for (path, text) in [
        ("SKILL.md", "# An index"),
        ("skills/tax/Skill.md", untidy),
        (".agents/skills/pdf/SKILL.md", &manifest("pdf", "Steps")),
        (".claude/skills/pdf/SKILL.md", &manifest("pdf", "Steps")),
        ("z/z/z/pdf/SKILL.md", &manifest("pdf", "Other steps")),
        ("node_modules/x/SKILL.md", &manifest("litter", "")),
        ("bare/SKILL.md", "# Only a title"),
        ("mute/SKILL.md", "---\nname: mute\n---\n"),
        ("torn/SKILL.md", "---\nname: [torn\ndescription: d\n---\n"),
    ] {
        put(pack.join(path), text);
    }
    let ran = app.install.run(&["skill", "add", "pack", "--bot", "ada"]).await;
    for cause in [
        "pack/SKILL.md must start with",
        "bare/SKILL.md must start with",
        "mute/SKILL.md has no “description”",
        "torn/SKILL.md cannot be read",
        "z/pdf was left out",
    ] {
        assert_says(&ran.stderr, cause);
    }
    assert_eq!(ran.ok().lines().count(), 2);
    let listed = app.install.run(&["skill", "list", "--json"]).await.json();
    assert_eq!((&listed[0]["name"], &listed[1]["name"]), (&json!("pdf"), &json!("報稅")));
    assert_eq!(listed[1]["description"], "Use when: tax is due");
    assert_eq!(listed[1]["bots"], json!([app.bot.id]));

    for (path, cause) in [("pack/mute/SKILL.md", "has no"), ("nowhere", "nowhere cannot be read")] {
        assert_says(&app.install.run(&["skill", "add", path]).await.failed(1), cause);
    }
    app.install.run(&["skill", "off", "PDF", "--bot", "Ada"]).await.ok();
    assert_eq!(app.install.run(&["skill", "list"]).await.ok().matches("Ada").count(), 1);
    app.install.run(&["skill", "on", "pdf", "--bot", "Ada"]).await.ok();
    assert_eq!(app.install.run(&["skill", "list"]).await.ok().matches("Ada").count(), 2);
    assert_says(&app.install.run(&["skill", "show", "pdf"]).await.ok(), "│ Steps");
    app.install.run(&["skill", "remove", "pdf"]).await.ok();
    assert_says(&app.install.run(&["skill", "remove", "pdf"]).await.failed(1), "no skill named");
    assert_eq!(folders_kept(&app), 1);
}

#[tokio::test]
async fn the_logins_that_scripts_keep_beside_them_stay_behind() {
    let mut app = App::start(PROGRAM).await;
    let skill = write_skill(&app, "mail", "");
    let logins = [".npmrc", ".netrc", "credentials.json", "Token.json", "client_secret_1.json"];
    let others = ["credentials.example.json", "credentials.py", "secrets.md", "tokens.json"];
    logins.iter().chain(&others).for_each(|name| put(skill.join(name), "made-up"));

    assert_eq!(add(&mut app, "~/skills").await.unwrap().skipped.len(), logins.len());
    let files = app.call(ReadSkill { name: "mail".into() }).await;
    assert_eq!(Vec::from_iter(files.iter().skip(1).map(|it| &it.path)), others);
}

#[tokio::test]
async fn only_what_is_inside_a_skill_and_no_secret_is_copied() {
    let mut app = App::start(PROGRAM).await;
    let home = app.install.person_home.clone();
    put(home.join("diary"), "private");
    put(home.join("elsewhere/SKILL.md"), manifest("elsewhere", ""));
    let [good, leaky, huge] = ["good", "leaky", "huge"].map(|name| write_skill(&app, name, ""));
    put(good.join("docs/a.md"), "A");
    put(good.join(".env"), "KEY=made-up");
    symlink("docs/a.md", good.join("alias.md")).unwrap();
    symlink("..", good.join("docs/loop")).unwrap();
    symlink("../../diary", leaky.join("notes")).unwrap();
    symlink("../elsewhere", home.join("skills/linked")).unwrap();
    std::fs::File::create(huge.join("blob")).unwrap().set_len(10_000_001).unwrap();
    app.install.shell("mkfifo skills/good/pipe").await.ok();

    let SkillsAdded { added, skipped } = add(&mut app, "~/skills").await.unwrap();
    let file = |path: &str| home.join("skills").join(path).to_str().unwrap().to_owned();
    let expected = [
        Problem::SkillLinkOutside { file: file("linked") },
        Problem::SkillSecretLeftOut { file: file("good/.env") },
        Problem::SkillTooLarge { file: file("huge"), megabytes: 10, files: 1_000 },
        Problem::SkillLinkOutside { file: file("leaky/notes") },
    ];
    assert_eq!((added.len(), skipped), (1, expected.into()));
    let files = app.call(ReadSkill { name: "good".into() }).await;
    assert_eq!(
        Vec::from_iter(files.iter().map(|it| &it.path)),
        ["SKILL.md", "alias.md", "docs/a.md"]
    );
    assert_eq!(files[1].text.as_deref(), Some("A"));
}

#[tokio::test]
async fn a_skill_is_replaced_only_on_request_and_stays_on() {
    let mut app = App::start(PROGRAM).await;
    let folder = write_skill(&app, "tax", "Old");
    add(&mut app, &folder).await.unwrap();
    assert_eq!(add(&mut app, &folder).await.unwrap().skipped, []);
    let old = use_skill(&mut app, "tax").await;

    write_skill(&app, "tax", "New");
    assert_says(&app.install.run(&["skill", "add", "skills/tax"]).await.failed(1), "--replace");
    put(folder.with_file_name("bare").join("SKILL.md"), "");
    let causes = app.install.run(&["skill", "add", "skills"]).await.failed(1);
    assert!(causes.contains("bare/SKILL.md") && causes.contains("--replace"), "{causes}");
    assert_says(&text_of(&mut app, "tax").await, "Old");
    app.install.run(&["skill", "add", "skills/tax", "--replace"]).await.ok();
    std::fs::remove_dir_all(folder).unwrap();
    app.kill().await;
    app.revive().await;
    assert_says(&done(&mut app, "use_skill", json!({"name": "tax"})).await, "New");
    assert_eq!((folders_kept(&app), Path::new(&old).exists()), (1, false));
}
