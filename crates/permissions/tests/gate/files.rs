use std::ffi::OsStr;
use std::path::Path;

use anybot_permissions::hidden::{is_protected, is_secret_name, program_files};
use anybot_permissions::{Decision, Reach, Refusal, Topic};

use crate::scene::{HOME, PROJECT, SSH, Scene, files, outcome, permit, question};

#[test]
fn secret_names_are_told_from_templates_and_public_halves() {
    let secret = ".env .ENV .env.local .env.example.bak a.pem A.KEY id_rsa id_rsa.old id_ed25519_sk id_ecdsa id_rſa";
    let public = ".env.example .env.local.sample .environment env id_rsa.pub id_rsakit cacert.pem key monkey a.keys";
    for name in secret.split(' ') {
        assert!(is_secret_name(OsStr::new(name)), "{name}");
    }
    for name in public.split(' ') {
        assert!(!is_secret_name(OsStr::new(name)), "{name}");
    }
}

#[test]
fn what_steers_git_is_protected_in_any_repository() {
    let protects = |path| is_protected(Path::new(HOME), &Path::new("/work").join(path));
    for path in [
        ".git/hooks",
        ".GIT/Hooks/a",
        ".g\u{200c}it/config",
        ".git/modules/a/config",
        ".git/worktrees/a/commondir",
    ] {
        assert!(protects(path), "{path}");
    }
    for path in ["hooks/a", "config", ".git/index", ".git/refs/heads/config", ".github/hooks"] {
        assert!(!protects(path), "{path}");
    }
}

#[test]
fn file_tools_are_refused_hidden_files_in_every_mode() {
    let paths = "project/.env project/a.pem project/.git/HEAD project/.git /work/id_rsa ~/.ssh/config .netrc ~/.config \
        ~/.config/git/credentials ~/library/keychains/a project/keys/config project/linked.pem project/../.aws/a \
        /proc/self/environ /dev/zero /sys/kernel /run/secrets/a";
    for computer in ["host", SSH] {
        let scene = Scene { approved: true, ..Scene::on(computer).direct() };
        for path in paths.split_whitespace() {
            assert_eq!(scene.read(path), Decision::Refuse(Refusal::Hidden { path: path.into() }));
            assert_eq!(scene.write(path), Decision::Refuse(Refusal::Hidden { path: path.into() }));
        }
    }
    assert_eq!(outcome(&Scene::on("host").read("/srv/anybot/bots/2/notes.txt")), "hidden");
}

#[test]
fn toolchains_and_gits_settings_can_be_read_and_never_written() {
    let host = Scene { approved: true, ..Scene::on("host") };
    for path in [
        "~/.gitconfig",
        "~/.config/git/ignore",
        "~/.cargo/bin/cargo",
        "/opt/anybot/anybot",
        "dotfiles/.zshrc",
    ] {
        assert_eq!(outcome(&host.read(path)), "reads", "{path}");
        assert_eq!(outcome(&host.write(path)), "protected", "{path}");
    }
    assert_eq!(outcome(&host.write("project/.git/hooks/pre-commit")), "protected");
}

#[test]
fn only_the_programs_own_files_are_protected_in_its_folder() {
    let host = Scene::on("host");
    assert_eq!(outcome(&host.write("/opt/anybot/anybot-desktop")), "protected");
    assert_eq!(outcome(&host.write("/opt/anybot/notes.txt")), "asks");
    for (program, guarded) in [
        ("/Applications/AnyBot.app/Contents/MacOS/anybot", "/Applications/AnyBot.app"),
        ("/home/ann/my.app/tools/bin/anybot", "/home/ann/my.app/tools/bin/anybot"),
    ] {
        assert_eq!(program_files(Path::new(program))[0], Path::new(guarded));
    }
}

#[test]
fn cloud_drives_are_ordinary_folders_and_the_rest_of_the_library_is_not() {
    let host = Scene::on("host");
    for drive in ["Mobile Documents/com~apple~CloudDocs", "CloudStorage/Dropbox"] {
        assert_eq!(outcome(&host.read(&format!("~/Library/{drive}/a.txt"))), "reads");
        assert_eq!(outcome(&host.write(&format!("~/Library/{drive}/a.txt"))), "asks");
        assert_eq!(outcome(&host.read(&format!("~/Library/{drive}/.env"))), "hidden");
    }
    for path in ["Mobile Documents/com~apple~mail/a", "CloudStorage/../Keychains/a"] {
        assert_eq!(outcome(&host.read(&format!("~/Library/{path}"))), "hidden");
    }
}

#[test]
fn a_read_reaches_only_where_its_path_really_leads() {
    assert_eq!(
        permit(Scene::on("host").read("project/elsewhere/a")).reach(),
        &Reach::Read("/home/ann/other/a".into())
    );
}

#[test]
fn a_write_asks_with_leave_to_read_that_file_and_offers_its_folder() {
    let asked = question(Scene::on("host").write("project/a.txt"));
    assert_eq!(asked.always, Some(vec![files(PROJECT)]));
    let Topic::Action { reach, sandboxed: true, preview: Some(preview) } = asked.topic else {
        panic!("{asked:?}")
    };
    assert_eq!(reach, Reach::Write("/home/ann/project/a.txt".into()));
    assert_eq!(preview.reach(), &Reach::Read("/home/ann/project/a.txt".into()));
    assert!(preview.effect().only_reads());
}

#[test]
fn one_file_in_the_home_folder_can_be_allowed_but_never_always() {
    let host = Scene::on("host");
    assert_eq!(question(host.write("~/a.txt")).always, None);
    assert_eq!(outcome(&Scene { approved: true, ..host.clone() }.write("~/a.txt")), "allowed");
    assert_eq!(host.write("~"), Decision::Refuse(Refusal::WholeHome));
}
