//! PDF, DOCX and XLSX. Every sample was made for these tests, with our own words in it:
//!
//! | Sample | Made with |
//! |---|---|
//! | `reportlab.pdf`, `noprint.pdf`, `locked.pdf` | ReportLab; the last two are encrypted |
//! | `chromium.pdf` | Chromium's printing. It holds some shapes of Noto Sans CJK (OFL) |
//! | `scan.pdf` | Pillow |
//! | `bomb.pdf` | pikepdf: a gibibyte of spaces, deflated twice |
//! | `python-docx.docx` | python-docx, on its default template (MIT) |
//! | `openpyxl.xlsx`, `xlsxwriter.xlsx` | Those libraries |
//! | `locked.xlsx` | msoffcrypto-tool, from `xlsxwriter.xlsx` |

mod bad_input;
mod jobs;
mod looks;
mod make;
mod text;

use crate::*;

fn sample(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/computer/documents/samples");
    fs::read(folder.join(name)).unwrap()
}

async fn read(app: &mut App, name: &str, bytes: impl AsRef<[u8]>) -> String {
    put(app.folder().join(name), bytes);
    app.tool("read_file", json!({"path": name})).await
}

async fn read_sample(app: &mut App, name: &str) -> String {
    read(app, name, sample(name)).await
}

/// The call that a result's last note asks for.
fn reading_on(path: &str, result: &str) -> Option<serde_json::Value> {
    let (_, advice) = result.rsplit_once("[There is more. Read on with ")?;
    let mut call = json!({"path": path});
    for argument in advice.strip_suffix(".]").unwrap().split(" and ") {
        let (name, number) = argument.split_once(' ').unwrap();
        call[name] = number.parse::<u64>().unwrap().into();
    }
    Some(call)
}
