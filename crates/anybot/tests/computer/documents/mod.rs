//! PDF, DOCX and XLSX. The samples are named after the programs that made them.

mod bad_input;
mod jobs;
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
