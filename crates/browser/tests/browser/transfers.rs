use std::fs;
use std::time::Duration;

use anybot_browser::Downloads;
use anybot_browser::page::{Act, Target};

use crate::common::{Rig, Site, eventually};
use crate::{CORNER, click};

async fn collect(rig: &Rig, count: usize) -> Downloads {
    let mut all = Downloads::default();
    let ended = eventually(async || {
        let more = rig.browser.downloads(Duration::from_secs(1)).await;
        all.finished.extend(more.finished);
        all.failed.extend(more.failed);
        all.finished.len() + all.failed.len() >= count
    });
    assert!(ended.await, "{all:?}");
    all
}

#[tokio::test]
async fn downloads_keep_their_names_within_limits_and_uploads_are_read_from_staging() {
    let rig = Rig::start().await;
    let site = &rig.world.site;
    rig.show(&format!(
        "<button {CORNER} onclick=\"Object.assign(document.createElement('a'),
        {{ href: window.URL.createObjectURL(new Blob(['月,額'])), download: '報表.csv' }}).click()\">Save</button>"
    ))
    .await;
    rig.act(click()).await.unwrap();
    let download = collect(&rig, 1).await.finished.remove(0);
    assert_eq!(download.name, "報表.csv");
    assert_eq!(fs::read_to_string(&download.file).unwrap(), "月,額");
    assert!(download.file.starts_with(rig.world.profile()));
    drop(download);

    let named = "Content-Disposition: attachment; filename=\"../../.profile.sh\"";
    rig.open(&site.reply("/named", "200 OK", &[named], b"text")).await.unwrap();
    let name = collect(&rig, 1).await.finished.remove(0).name;
    assert!(
        name.ends_with("profile.sh") && !name.contains('/') && !name.starts_with('.'),
        "{name}"
    );

    let pdf = site.reply("/bill.pdf", "200 OK", &["Content-Type: application/pdf"], b"%PDF-1.4");
    rig.open(&pdf).await.unwrap();
    assert_eq!(collect(&rig, 1).await.finished[0].name, "bill.pdf");

    let (zip, start) = ("Content-Type: application/zip", [0; 4096]);
    let huge = site.reply("/huge.zip", "200 OK", &[zip, "Content-Length: 3000000000"], &start);
    rig.open(&huge).await.unwrap();
    assert_eq!(collect(&rig, 1).await.failed, ["huge.zip (downloads are limited to 2 GiB)"]);
    let staged = || fs::read_dir(rig.world.profile().join("Transfers")).unwrap().count();
    assert!(eventually(async || staged() == 0).await);

    let file = rig.browser.upload_file("../收據.txt").unwrap();
    fs::write(&file, "paid in full").unwrap();
    site.page("/sent", "Thanks");
    rig.show(&format!(
        "<form method=post action=/sent enctype=multipart/form-data>
        <input type=file name=file onchange='form.submit()' {CORNER}></form>"
    ))
    .await;
    let target = Target::At { x: 40.0, y: 10.0 };
    rig.act(Act::Upload { target, files: vec![file.clone()] }).await.unwrap();
    rig.sees("Thanks").await;
    let sent = site.last_request("/sent").unwrap();
    assert!(sent.contains("收據.txt") && sent.contains("paid in full"), "{sent}");

    // The browser quotes the body when it asks about a request, which makes too long a message.
    // Quoted, this body makes too long a message, so it is not known who sends it.
    let storage = Site::start().await;
    rig.world.admit(&storage);
    let body = "{ method: 'POST', mode: 'no-cors', body: '\\x01'.repeat(10e6) }";
    let large = format!("<script>fetch('{}', {body})</script>", storage.page("/large", ""));
    rig.show(&large).await;
    assert!(eventually(async || storage.last_request("/large").is_some()).await);
    assert!(storage.requests()[0].len() > 10_000_000 && rig.world.visits.was_asked(storage.port));

    let slow = site.reply("/slow.zip", "200 OK", &[zip, "Content-Length: 9000"], &start);
    rig.open(&slow).await.unwrap();
    let running = async || rig.browser.downloads(Duration::ZERO).await.running == ["slow.zip"];
    assert!(eventually(running).await);
    rig.browser.close().await;
    assert_eq!(collect(&rig, 1).await.failed.len(), 1);
    assert!(!file.exists());
}
