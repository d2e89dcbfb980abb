//! The file tools.

use crate::*;

as_both_users![file_tools_change_one_file_and_keep_its_mode];

async fn file_tools_change_one_file_and_keep_its_mode(user: User) {
    let mut app = start(user, "echo one > app/run; chmod 750 app/run; ln -s run app/link").await;
    let edit = json!({"path": "~/app/link", "old": "one", "new": "two"});
    assert_says(&allowed(&mut app, "edit_file", edit).await, "Replaced 1");
    for path in ["notes.txt", "new/報 告/a'\n.txt"] {
        assert_says(
            &allowed(&mut app, "write_file", json!({"path": path, "content": "hi"})).await,
            "Wrote",
        );
        assert_eq!(fs::read_to_string(home(&app, path)).unwrap(), "hi");
        assert_says(&unasked(&mut app, "read_file", json!({"path": path})).await, "hi");
    }
    assert_eq!(
        outside(&app, "ls -A; readlink link; stat -c %a run; cat run").await,
        "link\nrun\nrun\n750\ntwo\n"
    );
}

#[tokio::test]
async fn search_skips_secrets_and_prints_paths_that_can_be_read() {
    let setup = "plant .netrc .ssh/config app/.env app/tls.key app/.git/config dotfiles/aws/token
        ln -s dotfiles/aws .aws; mkdir ../work; echo made-up > app/a.txt; echo made-up > ../work/b.txt";
    let mut app = start(User::Current, setup).await;
    let root = app.install.root().to_owned();
    put(app.folder().join("note"), SECRET);

    let found = unasked(&mut app, "search", json!({"path": root, "pattern": "^made-up"})).await;
    assert_eq!(found, format!("app/a.txt:1:made-up\n{}/work/b.txt:1:made-up\n", root.display()));
    for line in found.lines() {
        let path = line.split(':').next().unwrap();
        assert_says(&unasked(&mut app, "read_file", json!({"path": path})).await, "made-up");
    }
}

#[tokio::test]
async fn file_tools_heed_what_only_the_disk_can_tell() {
    let setup = "plant dotfiles/aws/token; ln -s dotfiles/aws .aws
        mv .gitconfig dotfiles/git; ln -s dotfiles/git .gitconfig
        git init -q app; git -C app config core.hooksPath checks";
    let mut app = start(User::Root, setup).await;
    for path in ["dotfiles/aws/token", "/etc/shadow"] {
        assert_says(
            &unasked(&mut app, "read_file", json!({"path": path})).await,
            "permission is denied",
        );
    }
    for path in ["dotfiles/aws/token", "dotfiles/git", "app/checks/pre-commit"] {
        let before = fs::read(home(&app, path)).ok();
        allowed(&mut app, "write_file", json!({"path": path, "content": "changed"})).await;
        assert_eq!(fs::read(home(&app, path)).ok(), before, "{path}");
    }
}

#[tokio::test]
async fn a_document_is_read_unless_it_is_in_a_secret_place() {
    let mut app = start(User::Current, "").await;
    for (path, is_read) in [("app/收據.pdf", true), (".ssh/收據.pdf", false)] {
        put(home(&app, path), include_bytes!("../computer/documents/samples/reportlab.pdf"));
        let result = unasked(&mut app, "read_file", json!({"path": path})).await;
        assert_eq!(result.contains("統一發票 臺北市"), is_read, "{result}");
    }
}
