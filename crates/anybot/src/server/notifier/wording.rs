//! Words news in the person's language.

use anybot_engine::Engine;
use anybot_platform::session::Notification;
use anybot_protocol::{Body, BotId, Item, Language, Notice, TurnId};
use anybot_words::Words;
use serde_json::json;

use super::outbox::News;

const TITLE_CHARACTERS: usize = 120;
const BODY_CHARACTERS: usize = 200;
/// A turn's reply, or its failure, is among the last few items.
const LAST_ITEMS: u32 = 16;

fn catalogue(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("../../../../../locales/en/notifications.ftl"),
        Language::TraditionalChinese => {
            include_str!("../../../../../locales/zh-TW/notifications.ftl")
        }
    }
}

pub fn word(
    engine: &Engine,
    language: Option<Language>,
    bot: Option<BotId>,
    news: &News,
) -> Notification {
    let words = Words::new(language, catalogue);
    let found = engine.bots().unwrap_or_default().into_iter().find(|it| Some(it.id) == bot);
    let name = found.map_or_else(|| "AnyBot".to_owned(), |bot| bot.settings.name);
    let last_of = |turn: Option<TurnId>| {
        let page = bot.and_then(|bot| engine.history(bot, None, None, LAST_ITEMS).ok());
        let items = page.map(|page| page.items).unwrap_or_default().into_iter().rev();
        items.filter(move |item| turn.is_some() && item.turn_id == turn && item.helper.is_none())
    };
    let (key, routine, body) = match news {
        News::Request { summary } => ("notify-request", None, Some(summary.clone())),
        News::Finished { turn, routine } => {
            let is_reply = |item: &Item| matches!(item.body, Body::AssistantText { .. });
            let key = if routine.is_some() { "notify-run-finished" } else { "notify-reply" };
            (key, routine.as_ref(), last_of(*turn).find(is_reply).map(|item| item.text))
        }
        News::TurnFailed { turn } => {
            let cause = last_of(Some(*turn)).find_map(|item| match item.body {
                Body::Notice { notice: Notice::Failed { problem } } => Some(problem),
                _ => None,
            });
            ("notify-turn-failed", None, cause.map(|cause| words.problem(&cause)))
        }
        News::RunFailed { routine, needs_you, problem } => {
            let key = if *needs_you { "notify-run-needs-you" } else { "notify-run-failed" };
            (key, Some(routine), problem.as_ref().map(|cause| words.problem(cause)))
        }
        News::Trouble { problem } => ("notify-trouble", None, Some(words.problem(problem))),
    };
    let title = words.with(key, &json!({ "bot": name, "routine": routine }));
    let body = body.map(|body| one_line(&body, BODY_CHARACTERS)).filter(|body| !body.is_empty());
    Notification {
        title: one_line(&title, TITLE_CHARACTERS),
        body: body.unwrap_or_else(|| words.get("notify-see-chat")),
        stays: news.needs_the_person(),
    }
}

/// D-Bus drops a client that sends a NUL, and marks of direction could disguise a command.
fn one_line(text: &str, most: usize) -> String {
    let parts = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words = text.split(parts).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut line = String::from_iter(characters.by_ref().take(most));
    line.extend(characters.next().map(|_| '…'));
    line
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn both_languages_have_the_same_messages() {
        let keys = |language| {
            let lines = catalogue(language).lines();
            Vec::from_iter(lines.filter_map(|line| Some(line.split_once(" = ")?.0)))
        };
        assert_eq!(keys(Language::English), keys(Language::TraditionalChinese));
    }

    #[test]
    fn a_long_text_is_cut_between_characters() {
        assert_eq!(one_line(" 報告\n\n好\0了\u{202e} ", 6), "報告 好 了");
        assert_eq!(one_line("報告好了", 3), "報告好…");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_becomes_one_short_line(text in prop::collection::vec(any::<char>(), 0..60)) {
            let line = one_line(&String::from_iter(text), 20);
            prop_assert!(line.chars().count() <= 21 && !line.contains(char::is_control));
        }
    }
}
