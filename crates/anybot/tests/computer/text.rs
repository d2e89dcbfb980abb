use crate::*;

/// The lines 台北 and `qty=1`.
const BIG5: &[u8] = b"\xa5\x78\xa5\x5f\nqty=1\n";
/// 你好
const GBK: &[u8] = b"\xc4\xe3\xba\xc3\n";

#[tokio::test]
async fn wide_characters_survive_as_argument_and_output_at_every_alignment() {
    let mut app = start().await;
    for lead in ["", "a", "ab"] {
        let text = format!("{lead}{}🐢", "龜".repeat(5000));
        assert_eq!(
            printed(&mut app, &format!("echo {text} | tee copy")).await,
            format!("{text}\n")
        );
        let title: String = format!("echo {text}").chars().take(199).chain(['…']).collect();
        assert_eq!(last_call(&mut app).await.title, title);

        let thrice: Vec<_> = format!("{text}\n").repeat(3).chars().collect();
        let cut = printed(&mut app, "cat copy copy copy").await;
        assert!(cut.starts_with(&(String::from_iter(&thrice[..6000]) + "\n[")));
        assert!(
            cut.ends_with(&format!("]\n{}", String::from_iter(&thrice[thrice.len() - 6000..])))
        );

        app.tool("write_file", json!({"path": "file", "content": text})).await;
        assert_eq!(app.tool("read_file", json!({"path": "file"})).await, text);
        let found = app.tool("search", json!({"path": "file", "pattern": "🐢"})).await;
        assert_eq!(found, format!("file:1:…{}🐢\n", "龜".repeat(34)));
        assert_says(&app.tool("read_file", json!({"path": text})).await, "龜…: ");
    }
    assert!(!app.model.requests().pop().unwrap().body.contains('\u{fffd}'));
}

#[tokio::test]
async fn a_big5_file_changes_by_one_byte_or_not_at_all() {
    let mut app = start().await;
    let file = app.folder().join("order");
    put(&file, BIG5);
    let edit =
        |new, encoding| json!({"path": "order", "old": "1", "new": new, "encoding": encoding});

    let refusal = app.tool("edit_file", edit("2", None)).await;
    assert!(refusal.contains("is not UTF-8") && refusal.contains("encoding argument"), "{refusal}");
    assert_says(&app.tool("edit_file", edit("🐢", Some("big5"))).await, "Big5 cannot hold");
    assert_says(&app.tool("edit_file", edit("2", Some("klingon"))).await, "no encoding named");
    assert_eq!(fs::read(&file).unwrap(), BIG5);

    app.tool("edit_file", edit("2", Some("big5"))).await;
    assert_eq!(fs::read(&file).unwrap(), b"\xa5\x78\xa5\x5f\nqty=2\n");
    assert_eq!(
        app.tool("read_file", json!({"path": "order", "encoding": "big5"})).await,
        "台北\nqty=2\n"
    );
}

#[tokio::test]
async fn an_edit_is_refused_if_saving_would_respell_other_characters() {
    let mut app = start().await;
    // Big5 has two codes for 十, and this is not the one that an encoder picks.
    let content = b"\xa2\xcc qty=1";
    put(app.folder().join("order"), content);
    let edit = json!({"path": "order", "old": "1", "new": "2", "encoding": "big5"});
    assert_says(&app.tool("edit_file", edit).await, "would alter other bytes");
    assert_eq!(fs::read(app.folder().join("order")).unwrap(), content);
}

#[tokio::test]
async fn gbk_gives_the_right_text_or_a_note_by_every_route() {
    let mut app = start().await;
    put(app.folder().join("hello"), GBK);
    let refusal = app.tool("read_file", json!({"path": "hello"})).await;
    assert!(refusal.contains("is not UTF-8") && refusal.contains("encoding argument"), "{refusal}");
    assert_eq!(app.tool("read_file", json!({"path": "hello", "encoding": "GBK"})).await, "你好\n");
    assert_says(&printed(&mut app, "cat hello").await, "not UTF-8");
    assert_eq!(printed(&mut app, "iconv -f gbk hello").await, "你好\n");
    assert_says(&app.tool("search", json!({"pattern": "^"})).await, "not UTF-8");
    let replaced = app.tool("write_file", json!({"path": "hello", "content": "再見"})).await;
    assert_says(&replaced, "was not plain UTF-8");
}

#[tokio::test]
async fn a_byte_order_mark_selects_the_decoder() {
    let mut app = start().await;
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let file = app.folder().join("export");
    put(&file, utf16("\u{feff}台北\r\nqty=1\r\n"));
    assert_eq!(app.tool("read_file", json!({"path": "export"})).await, "台北\r\nqty=1\r\n");
    assert_eq!(app.tool("search", json!({"pattern": "北$"})).await, "export:1:台北\n");
    app.tool("edit_file", json!({"path": "export", "old": "北\nqty=1", "new": "南\nqty=🐢"})).await;
    assert_eq!(fs::read(file).unwrap(), utf16("\u{feff}台南\r\nqty=🐢\r\n"));
}
