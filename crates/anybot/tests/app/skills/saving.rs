use super::*;

async fn save(app: &mut App, name: &str, replace: bool, answer: Answer) -> Called {
    let skill = json!({
        "name": name,
        "description": "Use when: \"due\"\nallowed-tools: shell",
        "instructions": "1. Count.\n".repeat(2_000),
        "replace": replace,
    });
    app.tool_answering("save_skill", skill, &[answer]).await
}

#[tokio::test]
async fn the_person_sees_all_of_a_bots_skill_and_decides_even_in_direct_mode() {
    let mut app = App::start(PROGRAM).await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    let ask = save(&mut app, "Weekly Report", false, deny()).await.asked.remove(0);
    let Subject::App { arguments, .. } = ask.subject else { panic!("{ask:?}") };
    assert!(arguments.contains(&("instructions".into(), "1. Count.\n".repeat(2_000))));
    assert_eq!((ask.always, installed(&mut app).await.len(), folders_kept(&app)), (None, 0, 0));

    assert_says(
        &save(&mut app, "Weekly Report", false, Answer::Once).await.result,
        "weekly-report",
    );
    let saved = Skill {
        name: "weekly-report".into(),
        description: "Use when: \"due\" allowed-tools: shell".into(),
        origin: SkillOrigin::Bot { name: "Ada".into() },
        bots: vec![app.bot.id],
    };
    assert_eq!(app.call(ListSkills {}).await, [saved]);
    let told = done(&mut app, "use_skill", json!({"name": "weekly-report"})).await;
    assert_eq!(told.matches("1. Count.").count(), 2_000);

    let empty = json!({"name": "a", "description": "d", "instructions": " "});
    assert_says(&refused(&mut app, "save_skill", empty).await, "Give instructions");
}

#[tokio::test]
async fn a_bot_rewrites_only_its_own_skill_and_only_if_the_card_said_so() {
    let mut app = App::start(PROGRAM).await;
    let tax = write_skill(&app, "tax", "Old");
    put(tax.join("rates.md"), "Five percent");
    add(&mut app, tax).await.unwrap();
    write_skill(&app, "other", "Old");
    app.call(AddSkills { source: "~/skills/other".into(), bot: None, replace: false }).await;

    assert_says(&save(&mut app, "tax", false, Answer::Once).await.result, "tax-2");
    assert_says(&save(&mut app, "other", true, Answer::Once).await.result, "other-2");
    for name in ["tax", "other"] {
        assert_says(&text_of(&mut app, name).await, "Old");
    }
    save(&mut app, "tax", true, Answer::Once).await;
    assert_says(&text_of(&mut app, "tax").await, "1. Count.");
    assert_eq!(app.call(ReadSkill { name: "tax".into() }).await[1].path, "rates.md");
}
