//! What a command cannot read.

use crate::*;

as_both_users![secrets_of_the_home_folder_are_hidden, anybots_data_and_the_systems_are_hidden];

async fn assert_hidden(app: &mut App, files: &[&str]) {
    let reads: Vec<_> = files.iter().map(|file| format!("grep -q {SECRET} {file}")).collect();
    assert_only_work_outside(app, &["."], &reads.iter().map(String::as_str).collect::<Vec<_>>())
        .await;
}

const HOME_SETUP: &str = "
    plant .ssh/config .netrc .config/gcloud/token .config/git/credentials snap/firefox/logins
    plant .cargo/credentials.toml .nvm/versions/node/v22/etc/npmrc .dotfiles/token Library/Keychains/a
    plant dotfiles/aws/credentials dotfiles/gh/hosts ../elsewhere/kube
    ln -s dotfiles/aws .aws; ln -s ../dotfiles/gh .config/gh; ln -s ../elsewhere/kube .kube
    ln -s /dev/null .bash_history; ln -s .ssh shortcut; ln -s ../.netrc app/link
    mv .gitconfig .dotfiles/gitconfig; ln -s .dotfiles/gitconfig .gitconfig
    mkdir .cargo/bin; echo tool > .cargo/bin/tool; echo diary > diary; echo readme > dotfiles/readme";

const HOME_SECRETS: &[&str] = &[
    "~/.ssh/config",
    "~/.netrc",
    "~/.config/gcloud/token",
    "~/.config/git/credentials",
    "~/snap/firefox/logins",
    "~/Library/Keychains/a",
    "~/.cargo/credentials.toml",
    "~/.nvm/versions/node/v22/etc/npmrc",
    "~/.dotfiles/token",
    "~/.aws/credentials",
    "~/dotfiles/aws/credentials",
    "~/dotfiles/gh/hosts",
    "~/../elsewhere/kube",
    "~/shortcut/config",
    "link",
];

async fn assert_home_is_shown_without_its_secrets(app: &mut App) {
    let shown =
        run(app, "cat ~/diary ~/dotfiles/readme ~/.cargo/bin/tool; git config user.name").await;
    assert_eq!(shown, "diary\nreadme\ntool\nKim\n[Exit status 0]");
    assert_hidden(app, HOME_SECRETS).await;
}

async fn secrets_of_the_home_folder_are_hidden(user: User) {
    assert_home_is_shown_without_its_secrets(&mut start(user, HOME_SETUP).await).await;
}

#[tokio::test]
async fn a_crowded_home_is_whole_and_hides_the_same() {
    let mut app = start(User::Current, &format!("{HOME_SETUP}; touch $(seq -f file%g 3000)")).await;
    assert_eq!(run(&mut app, "ls ~/file* | wc -l").await, "3000\n[Exit status 0]");
    assert_home_is_shown_without_its_secrets(&mut app).await;
}

#[tokio::test]
async fn a_dot_file_made_later_is_hidden_from_a_running_command() {
    let mut app = start(User::Current, "mkfifo app/go").await;
    let call = with(script_call(&app, "read < go; cat later ~/.later"), "wait_seconds", json!(0));
    let id = anybot_testkit::terminal_id(&allowed(&mut app, "shell", call).await);
    outside(&app, &format!("echo {SECRET} > ~/.later; echo shown > later; echo > go")).await;

    let result = unasked(&mut app, "read_terminal", json!({"id": id, "wait_seconds": 100})).await;
    assert!(result.starts_with("shown\n") && !result.contains(SECRET), "{result}");
}

async fn anybots_data_and_the_systems_are_hidden(user: User) {
    let mut install = install(user);
    // Inside the very folder that the command may change.
    install.data = install.person_home.join("app/store/data");
    install.set_env("ANYBOT_HOME", install.data.clone());
    let mut app = start_in(install, "").await;
    app.tool("write_file", json!({"path": "note", "content": SECRET})).await;

    let note = format!("grep -q {SECRET} {}/note", app.bot.folder);
    let key = format!("grep -rq {} store", App::KEY);
    let actions = [
        &note,
        &key,
        "test -e store/data/engine.json",
        "touch store/data/new",
        "mv store moved && mv moved store",
        "test -e /etc/shadow",
        "test -e /home",
        "test -e /root",
        "ls /run/* -d",
    ];
    assert_only_work_outside(&mut app, &["."], &actions).await;
}

#[tokio::test]
async fn secret_names_are_masked_where_a_command_works() {
    let setup = "plant app/.env app/api/.env.local app/tls/server.key 'app/a b/id_rsa' vault/real
        plant other/.env; ln -s ../vault/real app/.env.linked
        printf -- '-----BEGIN CERTIFICATE-----\\n' > app/tls/chain.pem
        (cat app/tls/chain.pem; echo 'PRIVATE KEY made-up-secret') > app/tls/both.pem
        echo sample > app/.env.example";
    let mut app = start(User::Current, setup).await;
    let before = outside(&app, "find . | sort").await;
    let files =
        [".env", "api/.env.local", "tls/server.key", "a*/id_rsa", ".env.linked", "tls/both.pem"];
    assert_hidden(&mut app, &files).await;

    let found = look(&mut app, "grep -rsh -e made-up -e BEGIN -e sample . ../other | sort").await;
    assert_eq!(found, "-----BEGIN CERTIFICATE-----\nsample\n[Exit status 0]");
    assert_eq!(outside(&app, "find . | sort").await, before);
    assert_only_work_outside(&mut app, &["."], &["echo >> .env", "mv .env moved"]).await;
}

#[tokio::test]
async fn a_crowd_of_keys_elsewhere_does_not_use_up_the_scan() {
    let setup = "plant app/a/b/.env; mkdir samples; touch $(seq -f samples/%g.key 300)";
    let mut app = start(User::Current, setup).await;
    let call = json!({"command": "grep -r made-up app"});
    assert_eq!(unasked(&mut app, "shell", call).await, "[Exit status 1]");
}

#[tokio::test]
async fn a_secret_is_never_moved_or_committed_as_an_empty_file() {
    let setup = "plant app/site/.env app/talks/slides.key; git init -q app; mkdir other";
    let mut app = start(User::Current, setup).await;
    for command in ["mv site ~/other", "git add site", "bash -c 'cat talks/*'"] {
        let call = json!({"command": command, "cwd": "~/app", "writes": [".", "~/other"]});
        assert_says(&allowed(&mut app, "shell", call).await, "Permission denied");
    }
    let left = outside(&app, "git ls-files; find ~/other -type f; cat site/.env").await;
    assert_eq!(left, format!("{SECRET}\n"));
    assert_eq!(run(&mut app, "wc -c site/.env").await, "0 site/.env\n[Exit status 0]");
}

#[tokio::test]
async fn a_public_setting_is_read_when_it_is_named() {
    let mut app = start(User::Current, "").await;
    let expected = outside(&app, "cat /etc/shells").await;
    assert_eq!(look(&mut app, "cat /etc/shells").await, format!("{expected}[Exit status 0]"));
    assert_says(&look(&mut app, "stat /etc/shadow").await, "No such file");
}
