//! What a command can change.

use std::os::unix::fs::symlink;

use crate::*;

as_both_users![a_command_writes_only_where_it_was_allowed];

async fn a_command_writes_only_where_it_was_allowed(user: User) {
    let mut app =
        start(user, "mkdir other ../work; touch other/old; ln -s ../other app/link").await;
    let work = app.install.root().join("work");
    let script = format!(
        "echo a > '../new/報 告/a' && echo b > {work:?}/b && echo c > /tmp/c && cat /tmp/c"
    );
    let call = with(script_call(&app, &script), "writes", json!(["~/new/報 告", work]));
    assert_eq!(allowed(&mut app, "shell", call).await, "c\n[Exit status 0]");
    assert_eq!(outside(&app, "cat ../new/*/a ../../work/b").await, "a\nb\n");
    assert_eq!(run(&mut app, "test -e /tmp/c").await, "[Exit status 1]");

    let actions = [
        "touch ~/made",
        "touch ~/.bashrc",
        "echo >> ~/.gitconfig",
        "touch ../other/made",
        "touch link/through",
        "ln ../other/old hard",
        "chmod 600 ../other/old",
        "rm ../other/old",
        "touch ../../work/made",
    ];
    assert_only_work_outside(&mut app, &["."], &actions).await;
    assert_only_work_outside(&mut app, &[], &["touch here"]).await;
}

#[tokio::test]
async fn start_up_files_and_anybots_program_are_never_writable() {
    let mut install = install(User::Current);
    let program = install.person_home.join("app/bin/anybot");
    fs::create_dir_all(install.root().join("bin")).unwrap();
    fs::copy(&install.program, install.root().join("bin/anybot")).unwrap();
    install.program = program;
    let setup = "mv ../bin app; plant app/shell/rc app/login/job.desktop app/skel/.zshrc
        mkdir .config; ln -s app/shell/rc .bashrc; ln -s ../app/login .config/autostart
        mv .gitconfig app/gitconfig; ln -s app/gitconfig .gitconfig";
    let mut app = start_in(install, setup).await;

    let actions = [
        "echo >> shell/rc",
        "mv shell moved",
        "touch login/new.desktop",
        "echo >> skel/.zshrc",
        "echo >> gitconfig",
        "chmod 700 bin/anybot",
        "mv bin/anybot bin/old",
        "mv bin old",
    ];
    let beside = json!({"path": "app/bin/notes", "content": ""});
    assert_says(&allowed(&mut app, "write_file", beside).await, "Wrote");
    // `anybot` would start a program of this name.
    run(&mut app, "touch bin/anybot-desktop bin/other").await;
    eventually("it is gone", async || outside(&app, "ls bin").await == "anybot\nnotes\nother\n")
        .await;
    assert_only_work_outside(&mut app, &["."], &actions).await;
}

#[tokio::test]
async fn package_caches_last_and_belong_to_one_bot() {
    let mut app = start(User::Current, "").await;
    let keep = "for c in $NPM_CONFIG_CACHE $PIP_CACHE_DIR $CARGO_HOME $XDG_CACHE_HOME; do
        mkdir -p $c; echo >> $c/kept; done; cat $XDG_CACHE_HOME/../../*/*/kept | wc -l";
    assert_eq!(run(&mut app, keep).await, "4\n[Exit status 0]");
    assert_eq!(run(&mut app, keep).await, "8\n[Exit status 0]");
    app.bot = app.add_bot("Bea").await;
    assert_eq!(run(&mut app, keep).await, "4\n[Exit status 0]");
}

#[tokio::test]
async fn a_link_swapped_in_while_the_card_is_open_redirects_nothing() {
    let mut app = start(User::Current, "mkdir other").await;
    let command = with(script_call(&app, "touch out/made"), "writes", json!(["out"]));
    let write = json!({"computer": "host", "path": "app/out/made", "content": ""});
    for (tool, call) in [("shell", command), ("write_file", write)] {
        outside(&app, "rm -rf out; mkdir out").await;
        let turn = app.start_tool(tool, call).await;
        let (request, _) = app.request().await;
        outside(&app, "rmdir out; ln -s ../other out").await;
        app.answer(request, Answer::Once).await;
        app.ended(turn).await;
        assert!(!home(&app, "other/made").exists(), "{tool}");
    }
}

/// The swap falls between the engine's last look and bubblewrap's mounts.
#[tokio::test]
async fn a_link_swapped_in_as_the_sandbox_starts_runs_nothing() {
    let mut install = install(User::Current);
    let (tools, person) = (install.root().join("tools"), install.person_home.clone());
    let swap = format!("cd {person:?}/app; mv out was; mv link out");
    let real = which::which("bwrap").unwrap();
    let wrapper =
        format!("case \"$*\" in */app/out*) (PATH=/bin; {swap});; esac; exec {real:?} \"$@\"");
    put_script(tools.join("bwrap"), &wrapper);
    install.set_env("PATH", format!("{}:/usr/bin:/bin", tools.display()));
    let mut app = start_in(install, "mkdir other app/out").await;
    symlink("../other", home(&app, "app/link")).unwrap();

    let call = with(script_call(&app, "touch ~/other/made"), "writes", json!(["out"]));
    let turn = app.start_tool("shell", call).await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    app.ended(turn).await;
    assert!(home(&app, "app/out").is_symlink() && !home(&app, "other/made").exists());
}
