//! Screenshots on their way to a model.

use std::collections::HashSet;
use std::path::Path;

use crate::*;

/// Whether any file holds the start of a JPEG, as bytes or as Base64.
fn holds_a_jpeg(path: &Path) -> bool {
    if let Ok(entries) = std::fs::read_dir(path) {
        return entries.flatten().any(|entry| holds_a_jpeg(&entry.path()));
    }
    let bytes = if path.is_file() { std::fs::read(path).unwrap() } else { Vec::new() };
    bytes.windows(4).any(|four| four == b"JFIF" || four == b"/9j/")
}

#[tokio::test]
async fn the_persons_screen_reaches_every_format_and_never_the_disk() {
    use ProviderKind::*;
    let desk = Desk::start("320x200").await;
    let mut app = start_at(&desk).await;
    go_direct(&mut app).await;
    let mut formats = HashSet::new();
    for kind in [Openrouter, Openai, Anthropic, Gemini, Ollama] {
        let provider = app.add_provider(kind).await;
        app.change_bot(|bot| bot.provider = provider).await;
        app.call(NewTopic { bot: app.bot.id }).await;
        all_done(turn(&mut app, [on("host", [look()])]).await);
        let seen = app.model.requests().pop().unwrap();
        assert!(seen.pictures == 1 && seen.body.contains("/9j/"), "{kind:?}: {}", seen.body);
        formats.insert(seen.format);
    }
    assert_eq!((formats.len(), app.model.rejections()), (5, Vec::new()));

    let provider = app.add_provider(Xai).await;
    app.change_bot(|bot| bot.provider = provider).await;
    let mut sent = Vec::new();
    for _ in 0..10 {
        all_done(turn(&mut app, [on("host", [look()])]).await);
        sent.push(app.model.requests().pop().unwrap().pictures);
    }
    assert_eq!(sent, [2, 3, 4, 5, 6, 7, 8, 3, 4, 5]);
    assert!(!holds_a_jpeg(app.install.root()));

    all_done(turn(&mut app, [on("bot", [look()])]).await);
    assert!(holds_a_jpeg(&app.install.data), "those of its own screen are kept");
}
