//! The question about a new site, in a made-up internet.

use crate::world::World;
use crate::*;

fn site(host: &str) -> Subject {
    Subject::Site { host: host.into() }
}

#[tokio::test]
async fn after_private_data_a_new_site_asks_but_a_pages_own_parts_never_do() {
    let Some(world) = World::enter().await else { return };
    let html = "<input aria-label=Note oninput=\"fetch('/typed?' + this.value)\">
        <script src=http://docs.example.com/part.js></script>";
    put(world.files.join("form.html"), html);
    put(world.files.join("framed.html"), "<iframe src=http://other.test/form.html></iframe>");
    put(world.files.join("part.js"), "document.write('From the part')");
    let mut rig = Rig::start(&[]).await;
    rig.call(AddProfile { name: "Work".into() }).await;
    let has_asked_for = |words: &str| world.take_requests().concat().contains(words);

    // The first page of a shared profile opens unasked, and reading it makes the topic private.
    let moves = [
        open("http://other.test/form.html"),
        open_in("Work", "http://site.test/form.html"),
        open("http://secret.test/"),
        open("http://site.test/form.html?again"),
    ];
    let done = rig.run("Ada", moves, &[Answer::Always, deny(), Answer::Once]).await;
    let subjects = Vec::from_iter(done.asked.into_iter().skip(1).map(|ask| ask.subject));
    assert_eq!(subjects, [site("secret.test"), site("site.test")]);
    assert!(!world.was_looked_up("secret"));
    assert_says(&done.results[3], "From the part");
    rig.run("Ada", [act("type", "Note", "fine")], &[]).await;
    eventually("the typed text", async || has_asked_for("/typed?fine")).await;

    // Nor can it be typed into a page that was opened before.
    let moves =
        [call("browser_read", json!({"profile": "Default"})), act("type", "Note", "secret")];
    let done = rig.run("Ada", moves, &[deny()]).await;
    assert_eq!(done.asked[0].subject, site("other.test"));
    assert_says(&done.results[1], "Nothing was entered");
    assert!(!has_asked_for("other.test /typed"));

    // Nor into such a site's frame, in a page that is allowed.
    let moves = [open("http://site.test/framed.html"), act("type", "Note", "secret")];
    let done = rig.run("Ada", moves, &[]).await;
    assert_says(&done.results[1], "Nothing was entered. other.test:80 is closed");
    assert!(!has_asked_for("other.test /typed"));
}
