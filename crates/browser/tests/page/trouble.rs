use std::time::Duration;

use anybot_browser::page::Report;

use crate::common::{Rig, SIZE, World, eventually};
use crate::steps::{click, notes, shows, the};

async fn with_limit(seconds: u64) -> Rig {
    let mut world = World::new().await;
    world.launch.time_limit = Duration::from_secs(seconds);
    world.start().await
}

/// On a busy machine, even a good page can take longer than so short a limit.
async fn opened(rig: &Rig, html: &str, words: &str) -> Report {
    let (url, mut last) = (rig.world.site.add(html), None);
    let has_opened = eventually(async || {
        last = Some(rig.open(&url).await);
        matches!(&last, Some(Ok(report)) if report.page.contains(words))
    });
    assert!(has_opened.await, "{last:?}");
    last.unwrap().unwrap()
}

#[tokio::test]
async fn a_page_that_never_loads_leaves_the_tab_usable() {
    let rig = with_limit(4).await;
    let page = opened(&rig, "<a href=/hang>Slow</a>", "Slow").await;
    let error = rig.open(&rig.world.site.url("/hang")).await.unwrap_err();
    assert!(error.to_string().contains("did not answer"), "{error}");
    let clicked = format!("{:?}", rig.act(click(the(&page, "Slow"))).await);
    assert!(clicked.contains("did not answer"), "{clicked}");
    rig.sees("Slow").await;
    let partial = opened(&rig, "<p>The start<script src=/hang></script>The end", "The start").await;
    notes(&partial, "still loading");
    opened(&rig, "<img src=/hang><iframe src=/hang></iframe>Usable", "Usable").await;
}

#[tokio::test]
async fn a_page_that_loops_leaves_the_tab_usable() {
    let rig = with_limit(4).await;
    let page = opened(&rig, "<button onclick=\"for (;;);\">Spin</button>", "Spin").await;
    rig.refuses(click(the(&page, "Spin")), "responding").await;
    rig.sees("Spin").await;
    let endless =
        rig.world.site.add("<script>setInterval(() => { for (;;); }); for (;;);</script>");
    assert!(rig.open(&endless).await.unwrap_err().to_string().contains("responding"));
    opened(&rig, "Calm", "Calm").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_crashed_tab_is_replaced() {
    use rustix::process::{Pid, Signal, kill_process};

    fn descendants(process: &str) -> Vec<String> {
        let threads =
            std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        let lists = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
        let children: Vec<String> =
            lists.collect::<String>().split_whitespace().map(Into::into).collect();
        children.iter().flat_map(|child| descendants(child)).chain(children.clone()).collect()
    }

    let rig = Rig::start().await;
    rig.show("Doomed").await;
    let profile = rig.world.profile().display().to_string();
    for process in descendants("self") {
        let command =
            std::fs::read_to_string(format!("/proc/{process}/cmdline")).unwrap_or_default();
        if command.contains("--type=renderer") && command.contains(&profile) {
            let _ = kill_process(Pid::from_raw(process.parse().unwrap()).unwrap(), Signal::KILL);
        }
    }
    let is_reported = async || format!("{:?}", rig.browser.read(0, SIZE).await).contains("crashed");
    assert!(eventually(is_reported).await);
    shows(&rig.show("Reborn").await, "Reborn");
}

#[tokio::test]
async fn a_page_of_fifty_megabytes_gives_a_bounded_result() {
    // Laying it out is slow on a busy machine, and it is the size that is bounded here.
    let rig = with_limit(120).await;
    let paragraph = format!("<p>{}</p>", "Lorem ipsum dolor sit amet. ".repeat(36));
    let page = rig.show(&paragraph.repeat(50_000)).await;
    shows(&page, "Lorem ipsum");
    notes(&page, "very large");
    assert!(page.page.len() <= SIZE);
    shows(&rig.show("Small").await, "Small");
}
