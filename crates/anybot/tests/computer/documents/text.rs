use super::make::{self, paragraph, run};
use super::*;

#[tokio::test]
async fn pdfs_read_as_they_look() {
    let mut app = start().await;
    let receipt = read_sample(&mut app, "reportlab.pdf").await;
    let squeezed = receipt.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    assert_eq!(
        squeezed,
        "[Page 1 of 2]\nCafé receipt — €5\nTea 120.00\nTotal 1,320.00\n統一發票 臺北市 NT$1,320\n\
         简体发票\n[Page 2 of 2]\nSecond page\n"
    );
    // It is encrypted, but only against printing. Its name does not matter either.
    assert_eq!(read(&mut app, "download", sample("noprint.pdf")).await, receipt);
    let printed = read_sample(&mut app, "chromium.pdf").await;
    assert_says(&printed, "長期合約\n人民幣一百元，office fee\n烏龍茶  ");

    let at = |x, y, text: &str| format!("BT /F 10 Tf {x} {y} Td {text} ET ");
    let statement = [
        at(40, 700, "(Item)Tj"),
        at(40, 680, "[(Ba)20(nk)-300(fee)]TJ"),
        at(40, 660, "(Refund)Tj"),
        at(40, 660, "(Refund)Tj"),
        at(140, 700, "(Debit)Tj"),
        at(140, 680, "(15)Tj"),
        at(190, 700, "(Credit)Tj"),
        at(9000, 600, "(Off the page)Tj"),
        "/X Do".into(),
    ];
    let statement = make::pdf_with(&[statement.concat(), String::new()], &at(190, 660, "(99)Tj"));
    let expected = [
        "[Page 1 of 2]",
        "Item                Debit     Credit",
        "Bank fee            15",
        "Refund                        99",
        "[Page 2 of 2]",
        "[This page has no text.]\n",
    ];
    assert_eq!(read(&mut app, "statement.PDF", statement).await, expected.join("\n"));
}

#[tokio::test]
async fn workbooks_show_what_excel_would() {
    let mut app = start().await;
    let book = read_sample(&mut app, "openpyxl.xlsx").await;
    let (first, rest) = book.split_once("[Sheet 2 of 4: Formats]\n").unwrap();
    let expected = [
        "[Sheet 1 of 4: 帳目]",
        "[Hidden, so left out: column D, 1 row.]",
        "[Formulas saved without a value are shown as written, from =.]",
        "A1:C1: 三月支出",
        "A2: 日期 | 品項 | 金額 | E2: 備註",
        r"A3: 2026-03-05 | 咖啡 \| 茶 | NT$1,234.50 | E3: 兩行\n文字",
        "A5: 9:05:00 | TRUE | =SUM(C3:C4)\n",
    ];
    assert_eq!(first, expected.join("\n"));
    let formats = "25.6%;(1,234.50);2026年3月5日;115/3/5;中華民國115年3月5日 星期四;2026-03-05;\
        下午02時24分;36:00;€1,234.50;$1,234;0.3;123456789012345;00042;2.68;2026年3月5日;NT$1,500;\
        2026-03-06 00:00;2026-03-05;5元;5元;x;1.01;3";
    for (row, shown) in (1..).zip(formats.split(';')) {
        assert_says(rest, &format!("A{row}: {shown}\n"));
    }
    assert!(
        rest.ends_with("[Sheet 4 of 4: Far]\nXFD1048576: corner\n") && !rest.contains("tucked")
    );
    let hidden = app.tool("read_file", json!({"path": "openpyxl.xlsx", "page": 3})).await;
    assert_says(&hidden, "[Sheet 3 of 4: Old (hidden)]\nB2: tucked away\n");

    // Its dates count from 1904, and its second formula was saved with a stand-in.
    let book = read_sample(&mut app, "xlsxwriter.xlsx").await;
    assert_says(&book, "A1: 2026-03-05 | 2 | 42 | =B1+1 | #DIV/0!\nA2: rich text & more\n");
}

#[tokio::test]
async fn word_documents_keep_their_numbers_tables_and_notes() {
    let mut app = start().await;
    assert_eq!(
        read_sample(&mut app, "python-docx.docx").await,
        "[Header] 機密\n# 服務合約\n甲方 & 乙方 <agree>.\n1. 付款\n2. 交貨\n• a point\n\
         | Item | Qty | Price |\n| 茶 | 2 | 300 |\n| Total | | 600 |\nSeen[comment 1]\n\
         [comment 1] Mei: Check this\n[Footer] Acme Ltd\n"
    );

    let level = |depth, format, text| {
        format!(
            r#"<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>
               <w:lvlText w:val="{text}"/></w:lvl>"#
        )
    };
    let numbering = format!(
        r#"<w:abstractNum w:abstractNumId="0">{}{}</w:abstractNum>
           <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
           <w:num w:numId="2"><w:abstractNumId w:val="0"/>
             <w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride></w:num>"#,
        level(0, "taiwaneseCountingThousand", "第%1條"),
        level(1, "lowerLetter", "(%2)"),
    );
    let item = |list, depth, mark: &str, content: String| {
        format!(
            r#"<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list}"/></w:numPr>
               <w:rPr>{mark}</w:rPr></w:pPr>{content}</w:p>"#
        )
    };
    let deleted = |text| format!("<w:del><w:r><w:delText>{text}</w:delText></w:r></w:del>");
    let changed = [run("Pay in "), deleted("30"), format!("<w:ins>{}</w:ins>", run("45"))];
    let body = [
        item(1, 0, "", changed.concat() + r#"<w:r><w:footnoteReference w:id="7"/></w:r>"#),
        item(1, 1, "", run("one")),
        item(1, 1, "<w:del/>", deleted("gone")),
        item(1, 1, "", run("two")),
        item(1, 0, "", run("Term")),
        item(1, 1, "", run("again")),
        item(2, 0, "", run("Annex")),
    ];
    let footnotes = format!(r#"<w:footnote w:id="7">{}</w:footnote>"#, paragraph("Working days"));
    let contract =
        make::docx(&body.concat(), &[("numbering", &numbering), ("footnotes", &footnotes)]);
    assert_eq!(
        read(&mut app, "contract.docx", contract).await,
        "[It has tracked changes, and is shown as if all were accepted.]\n\
         第一條 Pay in 45[footnote 1]\n  (a) one\n  (b) two\n第二條 Term\n  (a) again\n\
         第十一條 Annex\n[footnote 1] Working days\n"
    );
}

#[tokio::test]
async fn a_document_past_the_size_of_other_files_is_read_a_piece_at_a_time() {
    let mut app = start().await;
    let rows: String =
        (1..=5).map(|n| format!(r#"<row r="{n}0"><c><v>{n}</v></c></row>"#)).collect();
    put(app.folder().join("a.xlsx"), make::xlsx(&rows));
    let rows = app.tool("read_file", json!({"path": "a.xlsx", "offset": 15, "limit": 2})).await;
    assert_eq!(
        rows,
        "[Sheet 1 of 1: One]\nA20: 2\nA30: 3\n[There is more. Read on with page 1 and offset 40.]"
    );

    let page = |text| format!("BT /F 10 Tf 40 800 Td ({text})Tj ET");
    let large = make::pdf_with(&["one", "two", "three"].map(page), &" ".repeat(9 << 20));
    put(app.folder().join("a.pdf"), large);
    let second = "[Page 2 of 3]\ntwo\n[There is more. Read on with page 3.]";
    for (argument, number, result) in [
        ("page", 2, second),
        ("offset", 2, second),
        ("page", 4, "Cannot read a.pdf: `page` goes from 1 to 3 in this file."),
        ("offset", 4, "Cannot read a.pdf: it ends before that offset."),
    ] {
        let call = json!({"path": "a.pdf", argument: number, "limit": 1});
        assert_eq!(app.tool("read_file", call).await, result);
    }
}
