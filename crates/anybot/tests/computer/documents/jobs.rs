//! Whole jobs. The scripted model knows only what the tools have told it.

use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anybot_protocol::Outcome;
use anybot_testkit::scripted::{Reply, Said, Seen};

use super::*;

/// Writes `matched.csv` as a workbook, with nothing but Python's own library.
const TO_WORKBOOK: &str = r#"python3 - <<'END'
import csv, zipfile
cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
rows = csv.reader(open('matched.csv', encoding='utf-8'))
rows = ''.join('<row>' + ''.join(map(cell, row)) + '</row>' for row in rows)
link = '<Relationships><Relationship Id="a" Type="x/{}" Target="{}"/></Relationships>'.format
with zipfile.ZipFile('matched.xlsx', 'w', zipfile.ZIP_DEFLATED) as book:
    book.writestr('_rels/.rels', link('officeDocument', 'book.xml'))
    book.writestr('book.xml', '<workbook><sheets><sheet name="Matched" id="a"/></sheets></workbook>')
    book.writestr('_rels/book.xml.rels', link('worksheet', 'sheet.xml'))
    book.writestr('sheet.xml', '<worksheet><sheetData>' + rows + '</sheetData></worksheet>')
END"#;

fn results(request: &Seen) -> Vec<&str> {
    let results = request.messages.iter().filter_map(|said| match said {
        Said::Result { text } => Some(text.as_str()),
        _ => None,
    });
    results.collect()
}

fn photograph(shade: u8) -> Vec<u8> {
    let mut jpeg = Cursor::new(Vec::new());
    let picture = image::GrayImage::from_pixel(8, 8, [shade].into());
    picture.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    jpeg.into_inner()
}

#[tokio::test]
async fn forty_receipts_are_matched_against_a_big5_statement() {
    let mut app = start().await;
    let amount = |number: u8| 100 + 7 * u32::from(number);
    let receipt = |number: u8| match number % 5 {
        0 => (format!("receipts/{number:02}.jpg"), photograph(number)),
        _ => {
            (format!("receipts/{number:02}.pdf"), make::pdf(&[format!("Total {}", amount(number))]))
        }
    };
    let mut originals: Vec<_> = (1..=40).map(receipt).collect();
    // The bank never saw receipt 13.
    let paid = (1..=40).rev().filter(|number| *number != 13);
    let statement: String = paid.map(|it| format!("商店{it},{}\r\n", amount(it))).collect();
    originals.push(("銀行.csv".into(), encoding_rs::BIG5.encode(&statement).0.into()));
    originals.iter().for_each(|(name, bytes)| put(app.folder().join(name), bytes));

    app.model.respond(move |request| match &results(request)[..] {
        [] => Reply::call("search", json!({"path": "receipts"}))
            .and_call("read_file", json!({"path": "銀行.csv", "encoding": "big5"})),
        [names, _, read @ ..] if read.len() < 40 => (names.lines().skip(read.len()).take(10))
            .fold(Reply::empty(), |reply, name| reply.and_call("read_file", json!({"path": name}))),
        [names, statement, read @ ..] if read.len() == 40 => {
            let row = |((number, name), text): ((u8, &str), &&str)| {
                // A script cannot see, so it is told what each photograph shows.
                let total = match text.contains("is a picture") {
                    true => amount(number),
                    false => number_after("Total ", text) as u32,
                };
                let payment = statement.lines().find(|line| line.ends_with(&format!(",{total}")));
                format!("{name},{}\n", payment.unwrap_or("not paid"))
            };
            let content: String = (1..).zip(names.lines()).zip(read).map(row).collect();
            Reply::call("write_file", json!({"path": "matched.csv", "content": content}))
                .and_call("shell", json!({"command": TO_WORKBOOK}))
                .and_call("read_file", json!({"path": "matched.xlsx"}))
        }
        _ => Reply::text("Done."),
    });
    assert_eq!(app.ask("Match my receipts with the statement.").await.outcome, Outcome::Success);

    let request = app.model.requests().pop().unwrap();
    assert_eq!(request.pictures, 8);
    let rows = (1..=40).map(|number| match (number, receipt(number).0) {
        (13, name) => format!("A13: {name} | not paid\n"),
        (_, name) => format!("A{number}: {name} | 商店{number} | {}\n", amount(number)),
    });
    let sheet = format!("[Sheet 1 of 1: Matched]\n{}", rows.collect::<String>());
    assert_eq!(request.last_result().unwrap(), sheet);
    for (name, bytes) in originals {
        assert_eq!(fs::read(app.folder().join(name)).unwrap(), bytes);
    }
}

#[tokio::test]
async fn six_contracts_pass_whole_through_a_small_local_model_with_the_network_off() {
    let mut app = App::start_in(install(User::Current), ProviderKind::Ollama).await;
    app.model.set_context(8192);
    app.change_bot(|bot| (bot.context_tokens, bot.network) = (Some(8192), false)).await;
    let (mut names, mut clauses) = (Vec::new(), Vec::new());
    for number in 0..6 {
        let (kind, words) = match number % 2 {
            0 => ("pdf", "The supplier shall deliver the goods and give notice within"),
            _ => ("docx", "乙方應依約交付貨品，如欲終止本合約，應以書面通知甲方，期限為"),
        };
        let clause = |clause| format!("{number}.{clause} {words} {} days", 30 + number);
        let lines: Vec<_> = (1..=110).map(clause).collect();
        let body: String = lines.iter().map(|line| make::paragraph(line)).collect();
        let bytes = if kind == "pdf" { make::pdf(&lines) } else { make::docx(&body, &[]) };
        names.push(format!("{number}.{kind}"));
        put(app.folder().join(&names[number]), bytes);
        clauses.extend(lines);
    }

    // The contract that is open, and every line that the model has been shown.
    let progress = Arc::new(Mutex::new((None::<usize>, Vec::<String>::new())));
    let shared = progress.clone();
    app.model.respond(move |request| {
        if request.tools.is_empty() {
            return Reply::text("I am comparing six contracts.");
        }
        let (open, seen) = &mut *shared.lock().unwrap();
        let result = request.last_result().unwrap_or_default();
        seen.extend(result.lines().filter(|line| !line.starts_with('[')).map(str::to_owned));
        let call = open.and_then(|open| reading_on(&names[open], result)).or_else(|| {
            let next = *open.insert(open.map_or(0, |open| open + 1));
            Some(json!({"path": names.get(next)?}))
        });
        let slowly = Reply::empty().and_pause(Duration::from_millis(20));
        match call {
            Some(call) => slowly.and_call("read_file", call),
            None => slowly.and_text("The notice periods differ."),
        }
    });
    assert_eq!(app.ask("Compare the six contracts.").await.outcome, Outcome::Success);

    assert_eq!(progress.lock().unwrap().1, clauses);
    assert_eq!(app.model.rejections(), [""; 0]);
    let requests = app.model.requests();
    assert!(requests.iter().any(|request| request.body.contains("I am comparing six")));
    assert!(requests.iter().all(|request| request.json["truncate"] == false));
}
