use std::os::unix::fs::MetadataExt;

use anybot_protocol::{CallDetail, CallState};

use crate::*;

const MIB: usize = 1 << 20;

async fn read(app: &mut App, path: &str) -> String {
    app.tool("read_file", json!({"path": path})).await
}

async fn write(app: &mut App, path: &str, content: &str) -> String {
    app.tool("write_file", json!({"path": path, "content": content})).await
}

async fn edit(app: &mut App, path: &str, old: &str, new: &str) -> String {
    app.tool("edit_file", json!({"path": path, "old": old, "new": new})).await
}

#[tokio::test]
async fn a_written_file_is_in_the_bots_folder_by_any_of_its_names() {
    let mut app = start().await;
    assert_eq!(write(&mut app, "報表/a b.txt", "one\n").await, "Wrote 4 bytes to 報表/a b.txt.");
    let file = app.folder().join("報表/a b.txt");
    assert_eq!(fs::read_to_string(&file).unwrap(), "one\n");
    for path in ["./報表/a b.txt", "~/報表/a b.txt", file.to_str().unwrap()] {
        assert_eq!(read(&mut app, path).await, "one\n");
    }
}

#[tokio::test]
async fn a_path_that_cannot_work_says_what_to_do() {
    let mut app = start().await;
    assert_says(&write(&mut app, "/home/user/note.txt", "x").await, "use a relative path");
    assert_eq!(last_call(&mut app).await.state, CallState::Failed);
    assert_says(&read(&mut app, "missing.txt").await, "does not exist. Relative paths start in");
    assert_says(&edit(&mut app, "missing.txt", "a", "b").await, "does not exist");
    assert_says(&read(&mut app, ".").await, "it is a folder");
    assert_says(&write(&mut app, "new/", "x").await, "it is a folder");
    assert_eq!(fs::read_dir(app.folder()).unwrap().count(), 0);
}

#[tokio::test]
async fn no_file_tool_hangs_on_a_pipe_a_device_or_a_loop() {
    let mut app = start().await;
    printed(&mut app, "mkfifo pipe; ln -s loop loop").await;
    for (path, words) in [
        ("pipe", "not a regular file"),
        ("/dev/zero", "not a regular file"),
        ("loop", "symbolic links"),
    ] {
        assert_says(&read(&mut app, path).await, words);
        assert_says(&write(&mut app, path, "x").await, words);
        assert_says(&edit(&mut app, path, "a", "b").await, words);
        assert_says(&app.tool("search", json!({"path": path, "pattern": "a"})).await, words);
    }
    assert_eq!(app.tool("search", json!({"pattern": "a"})).await, "[No matches]");
}

#[tokio::test]
async fn a_file_is_paged_by_line_up_to_eight_mebibytes() {
    let mut app = start().await;
    put(
        app.folder().join("lines"),
        (1..=5000).map(|number| format!("{number}\n")).collect::<String>(),
    );
    assert!(
        read(&mut app, "lines")
            .await
            .ends_with("\n2000\n[Lines 1 to 2000 of 5000. Read on with offset 2001.]")
    );
    let page = app.tool("read_file", json!({"path": "lines", "offset": 4999, "limit": 1})).await;
    assert_eq!(page, "4999\n[Lines 4999 to 4999 of 5000. Read on with offset 5000.]");
    assert_says(
        &app.tool("read_file", json!({"path": "lines", "offset": 5001})).await,
        "ends at line 5000",
    );

    put(app.folder().join("largest"), "x".repeat(8 * MIB - 3) + "end");
    let first = read(&mut app, "largest").await;
    assert!(first.len() < 41_000 && first.ends_with("Read on with offset 1 and column 40001.]"));
    let last = app.tool("read_file", json!({"path": "largest", "column": 8 * MIB - 3})).await;
    assert_eq!(last, "xend\n[Lines 1 to 1 of 1.]");
    assert_says(&edit(&mut app, "largest", "end", "ends").await, "larger than 8 MiB");

    put(app.folder().join("larger"), "x".repeat(8 * MIB + 1));
    assert_says(&read(&mut app, "larger").await, "larger than 8 MiB");
}

#[tokio::test]
async fn a_picture_goes_to_the_model_and_a_binary_file_is_named() {
    let mut app = start().await;
    let pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    printed(&mut app, &format!("echo {pixel} | base64 -d > pixel; printf 'ELF\\0\\1' > program"))
        .await;
    assert_says(&read(&mut app, "program").await, "program is a binary file of 5 bytes");

    assert_says(&read(&mut app, "pixel").await, "pixel is a picture");
    let request = app.model.requests().pop().unwrap();
    assert!(request.pictures == 1 && request.body.contains(pixel));
    assert_eq!(
        last_call(&mut app).await.detail,
        Some(CallDetail::Picture { media_type: "image/png".into() })
    );
}

#[tokio::test]
async fn an_edit_changes_only_the_bytes_asked_for() {
    let mut app = start().await;
    let file = app.folder().join("run.bat");
    put(&file, "\u{feff}one\r\ntwo\r\nthree");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o775)).unwrap();

    assert_eq!(
        edit(&mut app, "run.bat", "one\ntwo", "one\n2\n2½").await,
        "Replaced 1 match in run.bat."
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "\u{feff}one\r\n2\r\n2½\r\nthree");
    assert_eq!(file.metadata().unwrap().mode() & 0o7777, 0o775);
    let Some(CallDetail::Change { diff, .. }) = last_call(&mut app).await.detail else {
        panic!("no diff")
    };
    assert_says(&diff, " one\r\n-two\r\n+2\r\n+2½\r\n three");
}

#[tokio::test]
async fn an_edit_needs_exactly_one_match_unless_it_is_for_all() {
    let mut app = start().await;
    let file = app.folder().join("list");
    put(&file, "a, a\n");
    assert_says(&edit(&mut app, "list", "b", "c").await, "there is no match");
    assert_says(&edit(&mut app, "list", "a", "c").await, "there are 2 matches");
    assert_eq!(fs::read_to_string(&file).unwrap(), "a, a\n");

    app.tool("edit_file", json!({"path": "list", "old": "a", "new": "", "all": true})).await;
    assert_eq!(fs::read_to_string(&file).unwrap(), ", \n");
}

#[tokio::test]
async fn a_write_replaces_the_file_at_once_and_goes_through_a_link() {
    let mut app = start().await;
    let make = "mkdir real; echo old > real/file; chmod 600 real/file; ln -s real/file link; ln -s real/new dangling";
    printed(&mut app, make).await;
    let folder = app.folder();
    let reader = fs::File::open(folder.join("real/file")).unwrap();

    write(&mut app, "link", "new\n").await;
    write(&mut app, "dangling", "made\n").await;
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old\n");
    assert_eq!(printed(&mut app, "ls -A real; cat real/*").await, "file\nnew\nnew\nmade\n");
    assert!(folder.join("link").is_symlink() && folder.join("dangling").is_symlink());
    assert_eq!(folder.join("real/file").metadata().unwrap().mode() & 0o777, 0o600);
}
