use crate::*;

#[tokio::test]
async fn a_search_finds_lines_and_files_and_skips_what_is_ignored() {
    let mut app = start().await;
    let folder = app.folder();
    put(folder.join(".gitignore"), "build/\nskipped.rs\n");
    put(folder.join("binary"), "\0needle");
    for path in
        ["src/b.rs", "src/a.md", ".config", "build/out.rs", "skipped.rs", ".git/x", ".cache/x"]
    {
        put(folder.join(path), "hay\na needle\n");
    }
    for (arguments, expected) in [
        (
            json!({"pattern": "ne+dle"}),
            ".config:2:a needle\nsrc/a.md:2:a needle\nsrc/b.rs:2:a needle\n",
        ),
        (json!({"pattern": "(?i)HAY", "glob": "*.rs"}), "src/b.rs:1:hay\n"),
        (json!({"pattern": "hay", "path": ".cache"}), ".cache/x:1:hay\n"),
        (json!({"pattern": "thread"}), "[No matches]"),
        (
            json!({"pattern": "許功蓋"}),
            "[No matches in UTF-8. Text in another encoding, such as big5, cannot match]",
        ),
        (json!({}), ".config\n.gitignore\nbinary\nsrc/a.md\nsrc/b.rs\n"),
        (json!({"glob": "src/*.md"}), "src/a.md\n"),
        (json!({"path": "src", "glob": "*.txt"}), "[No files]"),
    ] {
        assert_eq!(app.tool("search", arguments.clone()).await, expected, "{arguments}");
    }
    assert_says(
        &app.tool("search", json!({"pattern": "f("})).await,
        "not a valid regular expression",
    );
    assert_says(&app.tool("search", json!({"glob": "[a"})).await, "the glob is not valid");
    assert_says(&app.tool("search", json!({"path": "nowhere"})).await, "does not exist");
}

#[tokio::test]
async fn the_model_gets_two_thousand_lines_and_the_search_stops_at_ten_thousand() {
    let mut app = start().await;
    put(app.folder().join("many"), "some\n".repeat(2500) + &"lots\n".repeat(12_000));

    let some = app.tool("search", json!({"pattern": "some"})).await;
    let note = "[2000 lines shown and 500 more left out. Narrow the pattern, path or glob.]";
    assert!(some.ends_with(&format!("many:2000:some\n{note}")));
    assert_eq!(some.lines().count(), 2001);

    let lots = app.tool("search", json!({"pattern": "lots"})).await;
    assert_says(&lots, "8000 more left out");
    assert_says(&lots, "stopped at 10000 lines");
}
