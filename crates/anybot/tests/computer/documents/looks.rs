//! Where a document's look carries part of what it says.

use super::make::{self, run, stream};
use super::*;

fn at(x: u32, y: u32, size: u32, text: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text})Tj ET ")
}

/// A page with these keys and instructions. `others` are the objects from 5 on.
fn page(keys: &str, content: &str, others: &[String]) -> Vec<u8> {
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 595 842]>>".into(),
        format!("<</Type/Page/Parent 2 0 R/Contents 4 0 R{keys}>>"),
        stream("", content),
    ];
    make::pdf_of(&[&objects, others].concat())
}

/// A row with each value in its format.
fn formatted(values: &[(&str, f64)]) -> Vec<u8> {
    let (mut formats, mut styles, mut cells) = (String::new(), String::new(), String::new());
    for (style, (code, value)) in values.iter().enumerate() {
        formats += &format!("<numFmt numFmtId='20{style}' formatCode='{code}'/>");
        styles += &format!("<xf numFmtId='20{style}'/>");
        cells += &format!("<c s='{style}'><v>{value}</v></c>");
    }
    let styles = format!("<numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs>");
    make::styled_xlsx(&format!("<row>{cells}</row>"), &styles)
}

#[tokio::test]
async fn an_invoice_keeps_its_figures_apart_and_its_lines_in_order() {
    let mut app = start().await;
    let invoice = [
        at(300, 780, 40, "BILL"),
        at(40, 785, 8, "Acme"),
        at(40, 775, 8, "Taipei"),
        at(40, 700, 10, "5 May"),
        at(90, 712, 10, "Tea from"),
        at(90, 700, 10, "the high"),
        at(90, 688, 10, "hills"),
        at(190, 700, 10, "15"),
        at(190, 660, 10, "99"),
        "BT /F 10 Tf 40 600 Td (Fee 100)Tj /F 6 Tf 4 Ts (12)Tj ET".into(),
    ];
    let text = read(&mut app, "a.pdf", make::pdf_with(&[invoice.concat()], "")).await;
    let expected = [
        "BILL\nTaipei",
        "          Tea from",
        "5 May     the high            15",
        "          hills",
        "                              99",
        "Fee 100^12\n",
    ];
    assert_says(&text, &expected.join("\n"));
}

#[tokio::test]
async fn a_form_shows_its_ticks_and_the_answers_that_it_does_not_draw() {
    let mut app = start().await;
    let fields = [
        ("Name", "/FT/Tx/V<FEFF67977F8E>"),
        ("City", "/FT/Tx/V(Taipei)/AP<</N 5 0 R>>"),
        ("Code", "/FT/Tx/Ff 8192/V(secret)"),
        ("Yes", "/Parent 6 0 R/AS/Yes"),
        ("No", "/Parent 6 0 R/AS/Off"),
    ];
    let (mut labels, mut widgets) = (String::new(), String::new());
    for (y, (label, keys)) in (600..700).step_by(20).rev().zip(fields) {
        labels += &at(40, y, 10, label);
        widgets += &format!("<</Subtype/Widget/Rect[80 {} 200 {}]{keys}>>", y - 3, y + 10);
    }
    let keys = format!("/Annots[{widgets}]/Resources<</Font<</F<</BaseFont/Helvetica>>>>>>");
    let others = [stream("/BBox[0 0 120 13]", ""), "<</FT/Btn/V/Yes>>".into()];
    assert_eq!(
        read(&mut app, "form.pdf", page(&keys, &labels, &others)).await,
        "[Page 1 of 1]\nName    林美\nCity    Taipei\nCode\nYes     ☑\nNo      ☐\n"
    );
}

#[tokio::test]
async fn tex_fonts_name_their_own_shapes() {
    let mut app = start().await;
    let fonts = "/F<</Subtype/Type1/BaseFont/CMR10/FontDescriptor<</FontFile 5 0 R>>>>\
                 /B<</Subtype/Type3/Encoding<</Differences[72/a72 105/a105]>>>>";
    let program = "/Encoding 256 array\ndup 12 /fi put\ndup 123 /endash put\ncurrentfile eexec";
    let content = at(40, 700, 10, r"De\014ne 1{2") + "BT /B 10 Tf 40 680 Td (Hi)Tj ET";
    let paper = page(&format!("/Resources<</Font<<{fonts}>>>>"), &content, &[stream("", program)]);
    assert_eq!(read(&mut app, "paper.pdf", paper).await, "[Page 1 of 1]\nDefine 1–2\nHi\n");
}

#[tokio::test]
async fn a_cell_loses_neither_its_sign_nor_its_value_to_its_format() {
    let mut app = start().await;
    let sheet = formatted(&[
        ("#,##0;[Red]#,##0", -1234.0),
        ("#,##0;[Red](#,##0)", -1234.0),
        ("0.00", -1e-13),
        ("[DBNum1][$-404]General", 12345.0),
        (r"m/d\(aaa\)", 46086.0),
        ("[$-411]ggge/m/d", 46086.0),
        (r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", 46086.0),
    ]);
    assert_says(
        &read(&mut app, "a.xlsx", sheet).await,
        "A1: -1,234 | (1,234) | 0.00 | 12345 | 3/5(週四) | 2026-03-05 | 2026-03-05\n",
    );

    // The values that a merged cell covers do not make the sheet seem to end.
    let rows: String = (1..=6).map(|n| format!("<row><c><v>{n}</v></c></row>")).collect();
    put(app.folder().join("a.xlsx"), make::xlsx(&format!(r#"{rows}<mergeCell ref="A1:A4"/>"#)));
    assert_eq!(
        app.tool("read_file", json!({"path": "a.xlsx", "limit": 3})).await,
        "[Sheet 1 of 1: One]\nA1:A4: 1\n[There is more. Read on with page 1 and offset 5.]"
    );
}

#[tokio::test]
async fn struck_and_raised_figures_in_a_contract_are_marked() {
    let mut app = start().await;
    let styled = |look, text| format!("<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>");
    let clause = [
        styled("<w:strike/>", "3"),
        styled("<w:strike/>", "0"),
        styled(r#"<w:strike w:val="0"/>"#, "45"),
        run(" days, fee 100"),
        styled(r#"<w:vertAlign w:val="superscript"/>"#, "1"),
        styled(r#"<w:vertAlign w:val="superscript"/>"#, "2"),
    ];
    let contract = make::docx(&format!("<w:p>{}</w:p>", clause.concat()), &[]);
    assert_eq!(read(&mut app, "a.docx", contract).await, "~~30~~45 days, fee 100^12\n");
}

#[tokio::test]
async fn thousands_and_millions_are_rounded_and_thresholds_hold() {
    let mut app = start().await;
    let stepped = r#"[&gt;999999]0,,"M";[&gt;999]0,"K";General"#;
    let sheet = formatted(&[
        (r#"0,,"M""#, 1_999_999.0),
        ("#,##0,", 999.0),
        ("#,##0,", 1_499.0),
        ("#,##0,", 2_500.0),
        ("#,##0,,", -2_750_000.0),
        (r#"#,##0,"K""#, 1_234_567.0),
        (stepped, 999.0),
        (stepped, 1_900.0),
        (r#"[=0.5]"half";0.00"#, 0.5),
    ]);
    assert_says(
        &read(&mut app, "a.xlsx", sheet).await,
        "A1: 2M | 1 | 1 | 3 | -3 | 1,235K | 999 | 2K | half\n",
    );
}

#[tokio::test]
async fn a_cell_keeps_what_its_fonts_say() {
    let mut app = start().await;
    let styles = "<fonts><font/><font><strike/></font><font><name val='Wingdings'/></font></fonts>\
                  <cellXfs><xf/><xf fontId='1'/><xf fontId='2'/></cellXfs>";
    let piece = |look, text| format!("<r><rPr>{look}</rPr><t>{text}</t></r>");
    let cell = |style, text: String| format!("<c s='{style}' t='inlineStr'><is>{text}</is></c>");
    let cells = [
        cell(0, piece("", "10") + &piece("<vertAlign val='superscript'/>", "2")),
        cell(0, piece("", "5 ") + &piece("<rFont val='Symbol'/>", "m") + &piece("", "g")),
        cell(2, "<r><t>ü</t></r>".to_owned() + &piece("<rFont val='Arial'/>", " paid")),
        "<c s='1'><v>30</v></c><c s='1'/>".into(),
    ];
    let sheet = make::styled_xlsx(&format!("<row>{}</row>", cells.concat()), styles);
    assert_says(&read(&mut app, "a.xlsx", sheet).await, "A1: 10^2 | 5 μg | ✓ paid | ~~30~~\n");
}

#[tokio::test]
async fn symbols_choices_and_equations_read_as_they_look() {
    let mut app = start().await;
    let tag = |name: &str, inside: &str| format!("<m:{name}>{inside}</m:{name}>");
    let part = |name, text| tag(name, &run(text));
    let row = |left, right| tag("mr", &(part("e", left) + &part("e", right)));
    let paragraphs = [
        run("5 ")
            + "<w:r><w:rPr><w:rFonts w:ascii='Symbol'/></w:rPr><w:t>m</w:t></w:r>"
            + &run("g"),
        "<w:r><w:sym w:font='Symbol' w:char='F0B3'/><w:t>18</w:t></w:r>".into(),
        "<w:r><w:fldChar><w:ffData><w:ddList><w:result w:val='1'/><w:listEntry w:val='Red'/>\
         <w:listEntry w:val='Blue'/></w:ddList></w:ffData></w:fldChar></w:r>"
            .into(),
        tag("f", &(part("num", "1") + &part("den", "n+2")))
            + &tag("sSup", &(part("e", "x") + &part("sup", "3"))),
        tag(
            "nary",
            &("<m:naryPr><m:chr m:val='∑'/></m:naryPr>".to_owned()
                + &part("sub", "i=1")
                + &part("sup", "9")
                + &tag("e", &tag("rad", &(tag("deg", "") + &part("e", "i"))))),
        ),
        tag("d", &tag("e", &tag("m", &(row("1", "2") + &row("3", "4"))))),
    ];
    let body: String = paragraphs.iter().map(|inside| format!("<w:p>{inside}</w:p>")).collect();
    assert_eq!(
        read(&mut app, "a.docx", make::docx(&body, &[])).await,
        "5 μg\n≥18\nBlue\n(1/(n+2))x^(3)\n∑_(i=1)^(9) (√(i))\n(1, 2; 3, 4)\n"
    );
}
