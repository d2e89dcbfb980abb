use super::*;

/// Makes an archive's first part claim to unpack to a gigabyte.
fn inflated(mut archive: Vec<u8>) -> Vec<u8> {
    let entry = archive.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    archive[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    archive
}

/// Spoils the end of the first packed stream, which is the page's.
fn torn(mut pdf: Vec<u8>) -> Vec<u8> {
    let end = pdf.windows(9).position(|mark| mark == b"endstream").unwrap();
    pdf[end - 60..end - 40].fill(0);
    pdf
}

#[tokio::test]
async fn what_cannot_be_read_says_why_and_harms_nothing_else() {
    let mut app = start().await;
    let waiting =
        json!({"command": "until [ -e go ]; do sleep 0.2; done; echo alive", "wait_seconds": 0});
    let terminal = terminal_id(&app.tool("shell", waiting).await);

    let half = |name| sample(name)[..sample(name).len() / 2].to_vec();
    let old = [&sample("locked.xlsx")[..128], b"W\0o\0r\0k\0b\0o\0o\0k\0"].concat();
    for (name, bytes, words) in [
        ("locked.pdf", sample("locked.pdf"), "it is encrypted"),
        ("locked.xlsx", sample("locked.xlsx"), "it is encrypted"),
        ("scan.pdf", sample("scan.pdf"), "it is scanned"),
        ("old.xls", old, "old .doc, .xls or .ppt format"),
        ("half.xlsx", half("openpyxl.xlsx"), "damaged or incomplete"),
        ("half.pdf", half("reportlab.pdf"), "damaged or incomplete"),
        ("torn.pdf", torn(sample("chromium.pdf")), "This page is damaged"),
        ("unclosed.docx", make::docx("<w:p>", &[]), "damaged or incomplete"),
        ("rows.xlsx", make::xlsx(r#"<row r="4000000000"/>"#), "damaged or incomplete"),
        ("loop.pdf", make::pdf_with(&["/X Do".into()], "/X Do"), "contains itself"),
        ("deep.docx", make::docx(&"<w:tbl>".repeat(9000), &[]), "unpacks to far more"),
        ("bomb.docx", inflated(make::docx("", &[])), "unpacks to far more"),
        ("bomb.pdf", sample("bomb.pdf"), "Cannot read bomb.pdf: it is"),
        ("other.zip", make::zip(&[("a".into(), "b".into())]), "is a binary file"),
        ("page.pdf", b"<h1>Please log in</h1>".to_vec(), "Please log in"),
    ] {
        assert_says(&read(&mut app, name, bytes).await, words);
    }
    printed(&mut app, "truncate -s 101M half.pdf; touch go").await;
    assert_says(&app.tool("read_file", json!({"path": "half.pdf"})).await, "larger than 100 MiB");
    let wait = json!({"id": terminal, "wait_seconds": 120});
    assert_says(&app.tool("read_terminal", wait).await, "alive");
}

#[tokio::test]
async fn the_tools_for_text_neither_ruin_a_document_nor_claim_to_have_searched_it() {
    let mut app = start().await;
    // Every byte of this PDF is ASCII.
    let pdf = make::pdf(&["Total 100".into()]);
    let docx = make::docx(&make::paragraph("Total 100"), &[]);
    for (name, bytes) in [("a.pdf", &pdf), ("a.docx", &docx), ("unnamed", &pdf)] {
        put(app.folder().join(name), bytes);
        let edit = json!({"path": name, "old": "Total 100", "new": "Total 9"});
        assert_says(&app.tool("edit_file", edit).await, "would be ruined");
        let write = json!({"path": name, "content": "Total 9"});
        assert_says(&app.tool("write_file", write).await, "would be ruined");
        assert_eq!(&fs::read(app.folder().join(name)).unwrap(), bytes);
    }
    assert_says(&app.tool("write_file", json!({"path": "b.xlsx", "content": "a,b"})).await, ".csv");
    assert!(!app.folder().join("b.xlsx").exists());
    assert_eq!(
        app.tool("search", json!({"pattern": "Total", "glob": "a.*"})).await,
        "[No matches]\n[PDF, DOCX and XLSX files were not searched: 2. Use read_file.]"
    );
}
