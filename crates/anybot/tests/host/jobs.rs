//! Everyday jobs, written as a model would write them. Each asks once at most.

use crate::*;

#[tokio::test]
async fn a_downloads_folder_is_sorted() {
    let setup = "mkdir 下載; cd 下載; touch '報 告.pdf' \"it's.jpg\" ./-a.zip";
    let mut app = start(User::Current, setup).await;
    let listing = unasked(&mut app, "shell", json!({"command": "ls ~/下載"})).await;
    assert_says(&listing, "報 告.pdf");

    let nowhere = json!({"command": "mkdir ~/下載/文件"});
    assert_says(&unasked(&mut app, "shell", nowhere).await, "`writes`");
    let entered = json!({"command": "cd ~/下載 && mkdir 文件 && mv *.pdf 文件/"});
    assert_eq!(allowed(&mut app, "shell", entered).await, "[Exit status 0]");
    let rename = r#"python3 -c "import os; os.rename('-a.zip', '其他/-a.zip')""#;
    let nested = json!({"command": rename, "cwd": "下載", "writes": [".", "其他"]});
    assert_eq!(allowed(&mut app, "shell", nested).await, "[Exit status 0]");

    let sorted = outside(&app, "cd ../下載; find . -type f | sort").await;
    assert_eq!(sorted, "./it's.jpg\n./其他/-a.zip\n./文件/報 告.pdf\n");
}

#[tokio::test]
async fn work_with_chinese_names_is_reviewed_and_committed() {
    let mut app = start(User::Current, "git init -q app; cd app; plant .env; touch 說明.md").await;
    put(home(&app, "app/.gitignore"), ".*\n");
    let status = json!({"command": "git -C \"$HOME/app\" status --short"});
    assert_eq!(unasked(&mut app, "shell", status).await, "?? 說明.md\n[Exit status 0]");

    let commit = json!({"command": "cd ~/app && git add -A && git commit -qm 更新"});
    assert_eq!(allowed(&mut app, "shell", commit).await, "[Exit status 0]");
    assert_eq!(outside(&app, "git log --format=%s; git ls-files -z").await, "更新\n說明.md\0");
}
