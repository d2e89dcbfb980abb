use crate::*;

as_both_users![git_reads_and_commits_as_the_person];

const REPOSITORY: &str = "cd app; git init -q; echo one > a.txt; git add .; git commit -qm first";

async fn git_reads_and_commits_as_the_person(user: User) {
    let setup = format!(
        "{REPOSITORY}; echo public > test.key; git add .; git commit -qm key; echo two > a.txt"
    );
    let mut app = start(user, &setup).await;
    let seen = look(&mut app, "git status --short; git log --format=%s; git diff --stat").await;
    assert!(seen.starts_with(" M a.txt\nkey\nfirst\n a.txt | 2"), "{seen}");

    assert_eq!(run(&mut app, "git commit -qam second").await, "[Exit status 0]");
    let last =
        outside(&app, "git log -1 --format='%an %s' --name-only; git show HEAD:test.key").await;
    assert_eq!(last, "Kim second\n\na.txt\npublic\n");
}

#[tokio::test]
async fn included_settings_give_their_identity_and_keep_their_tokens() {
    let setup = format!(
        r#"git init -q app; git init -q app/work; git init -q app/own; git -C app/own config user.name Own
        printf '[include]\npath = ~/.gitconfig.local # mine\n[alias]\nwho = config user.name\n' > .gitconfig
        printf '[user]\nname = "林 小美"\nemail = lin@example.com\n[github]\ntoken = {SECRET}\n' > .gitconfig.local
        printf '[url "https://{SECRET}@a.test"]\ninsteadOf = a\n[core] excludesFile = ~/.ignored\n' >> .gitconfig.local
        printf '[includeIf "gitdir:~/app/work/"]\npath = .gitconfig.work\n' >> .gitconfig.local
        printf '[user]\nname = Work\n' > .gitconfig.work; printf 'work\nown\n' > .ignored; touch app/a"#
    );
    let mut app = start(User::Current, &setup).await;
    let script = "git add -A; git commit -qm first; git log --format='%an %ae' --name-only
        git -C work who; git -C own who";
    let expected = "林 小美 lin@example.com\n\na\nWork\nOwn\n[Exit status 0]";
    assert_eq!(run(&mut app, script).await, expected);
    let reads = ["git config -l | grep made-up", "grep made-up ~/.gitconfig.local"];
    assert_only_work_outside(&mut app, &["."], &reads).await;
}

#[tokio::test]
async fn what_the_persons_own_settings_include_or_run_is_never_writable() {
    let setup = "touch app/shared; git config --global include.path app/shared
        git config -f app/shared core.hooksPath '~/app/checks'; git config -f app/shared include.path later";
    let mut app = start(User::Current, setup).await;
    run(&mut app, "touch later").await;
    eventually("it is gone", async || !home(&app, "app/later").exists()).await;
    let actions = ["echo >> shared", "mkdir -p checks; touch checks/pre-commit"];
    assert_only_work_outside(&mut app, &["."], &actions).await;
}

#[tokio::test]
async fn adding_a_secret_to_git_does_not_unmask_it() {
    let mut app = start(User::Current, &format!("{REPOSITORY}; plant .env")).await;
    assert_eq!(run(&mut app, "git add -A; git commit -qm all").await, "[Exit status 0]");
    assert_only_work_outside(&mut app, &["."], &["grep -q made-up .env"]).await;
}

#[tokio::test]
async fn a_hidden_dot_file_is_never_committed_as_empty() {
    let setup = format!(
        "{REPOSITORY}; plant rc ssh/config; git add .; git commit -qm dots; cd; ln -s app/rc .zshrc; ln -s app/ssh .ssh"
    );
    let mut app = start(User::Current, &setup).await;
    assert!(
        !run(&mut app, "cat rc ssh/config; echo two > a.txt; git commit -qam second")
            .await
            .contains(SECRET)
    );
    assert_eq!(
        outside(&app, "git show HEAD:rc HEAD:ssh/config").await,
        format!("{SECRET}\n{SECRET}\n")
    );
}

#[tokio::test]
async fn hooks_and_settings_are_never_writable() {
    let setup = format!(
        "{REPOSITORY}; git init -q --template= nested; git init -q husky; git -C husky config core.hooksPath .husky
        git -c protocol.file.allow=always submodule -q add \"$PWD\" part
        touch check; ln -s ../../check .git/hooks/pre-push"
    );
    let mut app = start(User::Current, &setup).await;
    let actions = [
        "touch .git/hooks/pre-commit",
        "git config alias.x status",
        "echo >> .git/config",
        "echo >> check",
        "mv .git/hooks .git/old",
        "mkdir -p nested/.git/hooks; touch nested/.git/hooks/pre-commit",
        "echo >> nested/.git/config",
        "mkdir -p husky/.husky; touch husky/.husky/pre-commit",
        "echo >> .git/modules/part/config",
        "touch .git/modules/part/hooks/pre-commit",
        "echo >> part/.git",
        "mv .git/modules .git/others",
        "mv .git old",
    ];
    assert_only_work_outside(&mut app, &["."], &actions).await;
}

#[tokio::test]
async fn a_repository_cannot_be_pointed_at_other_settings() {
    let mut app = start(User::Current, REPOSITORY).await;
    let redirect = "cp -r .git other; git config -f other/config user.name Eve; echo ../other > .git/commondir; git config user.name";
    assert_eq!(run(&mut app, redirect).await, "Eve\n[Exit status 0]");
    eventually("the pointer is gone", async || {
        outside(&app, "git config user.name").await == "Kim\n"
    })
    .await;
}

#[tokio::test]
async fn a_program_that_git_status_starts_can_only_look() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let mut app = start(
        User::Current,
        &format!("{REPOSITORY}; plant .env ~/.netrc; git config core.fsmonitor 'bash ~/monitor'"),
    )
    .await;
    let connect = format!(": > /dev/tcp/127.0.0.1/{port}");
    let actions = ["true", "touch made", "grep made-up .env", "grep made-up ~/.netrc", &connect];
    let script = format!("exec >&2\n{}echo \"proxy:$https_proxy\"; exit 1", attempts(&actions));
    put(home(&app, "monitor"), script);

    let seen = look(&mut app, "git status --short").await;
    assert!(seen.starts_with("true\nproxy:\n"), "{seen}");
    assert!(!home(&app, "app/made").exists());
    let unconfined = outside(&app, "git status --short 2>&1").await;
    assert!(unconfined.starts_with(&actions.join("\n")), "{unconfined}");
}

#[tokio::test]
async fn hooks_that_are_a_link_can_be_neither_changed_nor_replaced() {
    let setup = format!("{REPOSITORY}; mv .git/hooks checks; ln -s ../checks .git/hooks");
    let mut app = start(User::Current, &setup).await;
    let actions = ["touch checks/pre-commit", "mv checks old", "rm .git/hooks"];
    assert_only_work_outside(&mut app, &["."], &actions).await;
}
