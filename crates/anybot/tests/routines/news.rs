//! A whole job: each weekday at 07:30, read five sites and report only what is new.

use std::path::PathBuf;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use crate::*;

/// Serves one file on loopback, and returns the address.
async fn site(page: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(async move {
        loop {
            let mut stream = BufReader::new(listener.accept().await.unwrap().0);
            while stream.read_line(&mut String::new()).await.unwrap() > 2 {}
            let body = std::fs::read_to_string(&page).unwrap();
            let head =
                format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}", body.len());
            stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
        }
    });
    address
}

/// Knows only what its request holds, and keeps what it has read in its folder.
fn reader(request: &Seen) -> Reply {
    let Some(result) = request.last_result() else {
        let words = request.last_user().unwrap().split_whitespace();
        let sites: Vec<_> = words.filter(|word| word.starts_with("http://")).collect();
        let sites = sites.join(" ");
        return shell(&format!(
            "touch seen; curl -sS --noproxy '' {sites} | grep -vxFf seen | tee -a seen"
        ));
    };
    let news: Vec<_> = result.lines().filter(|line| line.starts_with("story")).collect();
    Reply::text(if news.is_empty() { QUIET.into() } else { news.join(", ") })
}

#[tokio::test]
async fn the_morning_news_comes_late_after_sleep_and_holds_only_what_is_new() {
    let (mut app, mut clock) = start_at("2027-03-03T22:00:00+08:00", "Asia/Taipei").await;
    let root = app.install.root().to_owned();
    let page = |number| root.join(format!("site-{number}"));
    let mut sites = Vec::new();
    for number in 1..=5 {
        put(page(number), format!("story {number}\n"));
        sites.push(site(page(number)).await);
    }
    app.change_settings(|settings| settings.network_allow = sites.clone()).await;
    let prompt = format!("Report what is new on http://{}", sites.join(" http://"));
    let days = ["MO", "TU", "WE", "TH", "FR"];
    let schedule = json!({"frequency": "weekly", "daysOfWeek": days, "time": "07:30"});
    app.tool("create_routine", json!({"name": "News", "prompt": prompt, "schedule": schedule}))
        .await;
    app.model.respond(reader);

    let mut wake_up = async |app: &mut App, day: &str| {
        jump(app, &mut clock, &format!("{day}T08:10:00+08:00")).await;
        let run = ended(app).await;
        let due_ms = ms(&format!("{day}T07:30:00+08:00"));
        assert_eq!((run.due_ms, run.late, run.outcome), (due_ms, true, SUCCESS));
        let status = app.status().await;
        app.call(MarkRead { bot: app.bot.id }).await;
        status.unread.then_some(status.last_line)
    };
    let thursday = wake_up(&mut app, "2027-03-04").await;
    assert_eq!(thursday.unwrap(), "story 1, story 2, story 3, story 4, story 5");
    assert_eq!(wake_up(&mut app, "2027-03-05").await, None);
    put(page(3), "story 6\nstory 3\n");
    assert_eq!(wake_up(&mut app, "2027-03-08").await.unwrap(), "story 6");

    let routine = app.call(FindRoutine { name: "news".into() }).await.id;
    assert_eq!(outcomes(&mut app, routine).await, [SUCCESS; 3]);
}
