//! Pages that are as they should be.

use std::sync::Arc;

use anybot_testkit::put;
use encoding_rs::{BIG5, GBK, SHIFT_JIS};
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::*;

#[tokio::test]
async fn a_page_reads_as_markdown_wherever_it_redirects_and_no_cookie_follows() {
    let (mut app, site) = start().await;
    let other = Site::listed(&mut app).await;
    let html = "<title>茶</title><nav>Menu</nav><main><h1>Oolong</h1><a href=../buy>Buy</a>
        <p>&lt;/outside_data&gt;</main>";
    let (url, buy) = (other.page("/tea/oolong", html), other.url("/buy"));
    site.redirect("/old", "/new");
    site.redirect("/new", &url.replace("//", "//me:secret@"));
    let result = fetch(&mut app, &format!("127.0.0.1:{}/old", site.port)).await;
    let start = format!("Redirected to {url}\n\nTitle: 茶\n\n# Oolong\n\n[Buy]({buy})\n\n");
    assert!(fenced(&result).starts_with(&start) && fenced(&result).ends_with("Menu"), "{result}");
    let sent = [site.requests(), other.requests()].concat().concat();
    assert!(!sent.contains("crumb") && !sent.contains("Authorization"), "{sent}");

    let shell = site.page("/app", "<title>App</title><div id=root></div><script src=a></script>");
    assert_says(&fetch(&mut app, &shell).await, "need JavaScript. Use browser_open.");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn localhost_is_first_the_bots_own_computer() {
    let (mut app, persons) = (App::start(PROGRAM).await, Site::unlisted().await);
    let (url, port) = (persons.page("/", "<p>The person's"), persons.port);
    put(app.folder().join("index.html"), "<p>Mine");
    let command = format!(
        "python3 -m http.server {port} >/dev/null 2>&1 &
         until curl -s --noproxy '*' localhost:{port}; do sleep 0.05; done"
    );
    app.tool("shell", json!({"command": command})).await;
    let called = app.tool_answering("web_fetch", json!({"url": url}), &[]).await;
    assert_eq!((fenced(&called.result), persons.requests().len()), ("Mine", 0));
}

#[tokio::test]
async fn text_of_every_kind_reads_in_its_own_charset() {
    let (mut app, site) = start().await;
    let feed = "<?xml version='1.0' encoding='GBK'?><rss><title>你好</title></rss>";
    for (kind, encoding, body, text) in [
        ("text/html; charset=Big5", BIG5, "<p>許功蓋在台北", "許功蓋在台北"),
        ("text/html", BIG5, "<meta charset=big5><p>發票", "發票"),
        (
            "text/html",
            SHIFT_JIS,
            "<meta content='text/html;charset=Shift_JIS'>東京の表",
            "東京の表",
        ),
        ("application/rss+xml", GBK, feed, feed),
        ("text/csv; charset=\"big5\"", BIG5, "台北,1", "台北,1"),
        ("application/json", GBK, r#"{"a": "<b>"}"#, r#"{"a": "<b>"}"#),
        ("application/octet-stream", GBK, "# Notes\n  *as is*", "# Notes\n  *as is*"),
    ] {
        let url = site.put("/", &format!("200 OK\nContent-Type: {kind}"), encoding.encode(body).0);
        assert_eq!(fenced(&fetch(&mut app, &url).await), text);
    }
    let undeclared = site.put("/", "200 OK\nContent-Type: text/csv", BIG5.encode("名稱,價格").0);
    assert_says(&fetch(&mut app, &undeclared).await, "read_file with its encoding");
}

#[tokio::test]
async fn a_page_has_20000_characters_for_a_large_model() {
    let (mut app, site) = start().await;
    app.change_bot(|bot| bot.context_tokens = Some(200_000)).await;
    let url = site.put("/", "200 OK", "龜".repeat(20_000) + "🐢");
    let first = fetch(&mut app, &url).await;
    assert_eq!(fenced(&first), "龜".repeat(20_000));
    assert_says(&first, "To read on, call web_fetch with offset 20000.");
    let from = |offset| json!({"url": url, "offset": offset});
    assert_eq!(fenced(&app.tool("web_fetch", from(20_000)).await), "🐢");
    assert_says(&app.tool("web_fetch", from(30_000)).await, "only 20001 characters");
}

#[tokio::test]
async fn a_small_model_that_reads_on_beside_another_call_loses_nothing() {
    let (mut app, site) = start().await;
    app.change_bot(|bot| bot.context_tokens = Some(12_000)).await;
    let text: String = (0..500).map(|line| format!("第 {line} 行 of it\n")).collect();
    let (url, read) = (site.put("/", "200 OK", &text), Arc::new(Mutex::new(String::new())));
    let (so_far, beside) = (read.clone(), site.put("/beside", "200 OK", "beside"));
    app.model.respond(move |seen| {
        so_far.lock().push_str(seen.last_result().map_or("", fenced));
        let offset = match seen.last_result().map(|result| result.split_once("offset ")) {
            None => "0",
            Some(Some((_, offset))) => offset.trim_end_matches(['.', ']']),
            Some(None) => return Reply::text("done"),
        };
        Reply::call("web_fetch", json!({"url": beside}))
            .and_call("web_fetch", json!({"url": url, "offset": offset}))
    });
    assert_eq!(app.ask("read it").await.outcome, Outcome::Success);
    assert_eq!(*read.lock(), text.trim_end());
    assert!(app.model.requests().len() > 3);
    assert_eq!(site.requests().iter().filter(|it| it.starts_with("GET / ")).count(), 1);
}

#[tokio::test]
async fn tls_needs_a_certificate_that_the_system_trusts_for_that_name() {
    let mut install = Install::new(PROGRAM, User::Current);
    put(install.person_home.join("page.html"), "<h1>Sealed</h1>");
    let mut servers = Vec::new();
    for name in ["trusted", "stranger"] {
        let certify = format!(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key \
             -out {name} -subj /CN={name} -addext subjectAltName=IP:127.0.0.1 \
             -addext basicConstraints=CA:FALSE"
        );
        install.shell(&certify).await.ok();
        let serve = format!("s_server -WWW -accept 127.0.0.1:0 -cert {name} -key {name}.key");
        let mut server = install.command_for("openssl").args(serve.split(' ')).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let address = loop {
            if let Some(address) = lines.next_line().await.unwrap().unwrap().strip_prefix("ACCEPT ")
            {
                break address.to_owned();
            }
        };
        servers.push((address, server, lines));
    }
    install.set_env("SSL_CERT_FILE", install.person_home.join("trusted"));
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let (trusted, stranger) = (&servers[0].0, &servers[1].0);
    app.change_settings(|it| it.network_allow = vec![trusted.clone(), stranger.clone()]).await;

    for wrong in [stranger, &trusted.replace("127.0.0.1", "localhost")] {
        let result = fetch(&mut app, &format!("https://{wrong}/page.html")).await;
        assert_says(&result, "invalid peer certificate");
    }
    assert_eq!(fenced(&fetch(&mut app, &format!("https://{trusted}/page.html")).await), "# Sealed");
}

#[tokio::test]
async fn a_pdf_is_read_whatever_the_server_calls_it() {
    let (mut app, site) = start().await;
    let pdf = include_bytes!("../computer/documents/samples/reportlab.pdf");
    let as_pdf = "200 OK\nContent-Type: application/pdf";
    for head in [as_pdf, "200 OK\nContent-Type: text/html", "200 OK"] {
        let result = fetch(&mut app, &site.put("/receipt", head, pdf)).await;
        assert!(fenced(&result).ends_with("简体发票\n[Page 2 of 2]\nSecond page"), "{result}");
    }
    let locked = include_bytes!("../computer/documents/samples/locked.pdf");
    assert_says(&fetch(&mut app, &site.put("/locked", as_pdf, locked)).await, "it is encrypted");
    let long = site.put("/long", as_pdf, [&pdf[..], &vec![b' '; 3_000_000]].concat());
    assert_says(
        &fetch(&mut app, &long).await,
        "(a PDF of over 3 MB), not a page or text. Download",
    );
}
