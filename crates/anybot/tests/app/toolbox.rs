//! How the tools reach a model.

use anybot_testkit::{Install, User};

use crate::*;

#[tokio::test]
async fn every_format_takes_the_schemas_and_a_nested_schedule_in_a_first_request_under_19_kb() {
    use ProviderKind::*;
    for kind in [Openai, Anthropic, Gemini, Ollama, Compatible] {
        let mut app = App::start_in(Install::new(PROGRAM, User::Current), kind).await;
        app.change_bot(|bot| bot.context_tokens = Some(32_000)).await;
        let last_friday = json!({"week": -1, "day": "FR"});
        let schedule =
            json!({"frequency": "monthly", "weekdayOfMonth": last_friday, "time": "17:30"});
        done(&mut app, "create_routine", json!({"name": "R", "prompt": "x", "schedule": schedule}))
            .await;
        let stored = json!(find_routine(&mut app, "R").await.settings.schedule);
        assert_eq!(stored["weekdayOfMonth"], last_friday);

        assert_eq!(app.model.rejections(), [""; 0]);
        let first = app.model.requests().remove(0);
        assert_eq!(first.tools.len(), 31);
        assert!(first.body.len() < 19_000, "{kind:?}: {} bytes", first.body.len());
        assert_objects_have_properties(&first.json["tools"]);
    }
}

/// Gemini refuses one that has none.
fn assert_objects_have_properties(value: &Value) {
    if value["type"] == "object" {
        assert!(value["properties"].as_object().is_some_and(|it| !it.is_empty()), "{value}");
    }
    let fields = value.as_object().into_iter().flat_map(|fields| fields.values());
    fields.chain(value.as_array().into_iter().flatten()).for_each(assert_objects_have_properties);
}

#[tokio::test]
async fn a_small_model_loads_one_group_at_a_time() {
    let mut app = App::start(PROGRAM).await;
    app.change_bot(|bot| bot.context_tokens = Some(8_000)).await;
    let mut shown = 7;
    for (group, tools) in [
        (
            "routines",
            "list_routines, create_routine, update_routine, delete_routine, run_routine_now",
        ),
        ("bots", "list_bots, create_bot, update_bot, message_bot, start_helper"),
        ("settings", "list_computers, update_settings"),
        ("web", "web_fetch, web_search"),
        ("memory", "remember, forget, search_history"),
    ] {
        assert_says(&done(&mut app, "load_tools", json!({"group": group})).await, tools);
        let mut requests = app.model.requests();
        let (after, before) = (requests.pop().unwrap().tools, requests.pop().unwrap().tools);
        assert_eq!(before.len(), shown);
        shown += tools.split(", ").count();
        assert_eq!(after.len(), shown);
        assert!(tools.split(", ").all(|tool| after.contains(&tool.to_owned())));
    }
}
