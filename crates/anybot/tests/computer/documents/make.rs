//! Small documents, put together by hand.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub fn stream(keys: &str, data: &str) -> String {
    format!("<<{keys}/Length {}>>\nstream\n{data}\nendstream", data.len())
}

/// Each page is drawing instructions, with Helvetica as `/F` and the form `form` as `/X`.
pub fn pdf_with(pages: &[String], form: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 5 + 2 * page)).collect();
    let resources = "/Resources<</Font<</F 3 0 R>>/XObject<</X 4 0 R>>>>";
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 595 842]>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
        stream("/Subtype/Form/BBox[0 0 595 842]", form),
    ];
    for page in pages {
        let contents = objects.len() + 2;
        objects.push(format!("<</Type/Page/Parent 2 0 R{resources}/Contents {contents} 0 R>>"));
        objects.push(stream("", page));
    }
    pdf_of(&objects)
}

/// The objects are numbered from 1, which is the catalogue.
pub fn pdf_of(objects: &[String]) -> Vec<u8> {
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, at) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{at}\n%%EOF\n");
    format!("{file}xref\n0 {size}\n{table}{trailer}").into()
}

/// Fifty lines to a page.
pub fn pdf(lines: &[String]) -> Vec<u8> {
    let page = |lines: &[String]| {
        let shown: String = lines.iter().map(|line| format!("({line})'")).collect();
        format!("BT /F 10 Tf 14 TL 40 800 Td {shown} ET")
    };
    pdf_with(&lines.chunks(50).map(page).collect::<Vec<_>>(), "")
}

pub fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in parts {
        archive.start_file(name.as_str(), options).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each of `others` is a kind of part, which is also its id, and its XML.
fn office(main: String, others: &[(&str, &str)]) -> Vec<u8> {
    let link =
        |kind: &str| format!(r#"<Relationship Id="{kind}" Type="x/{kind}" Target="{kind}.xml"/>"#);
    let list = |links: String| format!("<Relationships>{links}</Relationships>");
    let links = others.iter().map(|(kind, _)| link(kind)).collect();
    let mut parts = vec![
        ("officeDocument.xml".into(), main),
        ("_rels/.rels".into(), list(link("officeDocument"))),
        ("_rels/officeDocument.xml.rels".into(), list(links)),
    ];
    let part =
        |(kind, xml): &(&str, &str)| (format!("{kind}.xml"), format!("<{kind}>{xml}</{kind}>"));
    parts.extend(others.iter().map(part));
    zip(&parts)
}

pub fn docx(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    office(format!("\u{feff}<w:document><w:body>{body}</w:body></w:document>"), others)
}

pub fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

pub fn xlsx(sheet: &str) -> Vec<u8> {
    styled_xlsx(sheet, "")
}

pub fn styled_xlsx(sheet: &str, styles: &str) -> Vec<u8> {
    let book = r#"<workbook><sheets><sheet name="One" r:id="worksheet"/></sheets></workbook>"#;
    office(book.into(), &[("worksheet", sheet), ("styles", styles)])
}
