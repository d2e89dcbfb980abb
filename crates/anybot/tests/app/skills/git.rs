use anybot_testkit::{Clock, Install, PATIENCE, Ran, User, put_script};
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::*;

const COMMIT: &str = "git add -A && git -c user.name=A -c user.email=a@localhost commit -qm c";

fn address(app: &App, place: &str) -> String {
    format!("file://{}/skills{place}", app.install.person_home.display())
}

#[tokio::test]
async fn a_repository_gives_all_its_skills_or_one_folder_of_one_branch() {
    let mut app = App::start(PROGRAM).await;
    let tax = write_skill(&app, "tax", "On main");
    put_script(tax.join("../shared/run"), "echo ran");
    let leaky = write_skill(&app, "leaky", "");
    std::os::unix::fs::symlink(&app.install.data, leaky.join("data")).unwrap();
    let script = format!(
        "cd skills && ln -s ../shared tax/scripts && git init -qb main && {COMMIT} && \
         git switch -qc fix/forms && cp -r tax 'new one' && sed -i s/tax/forms/ 'new one/SKILL.md' && \
         {COMMIT} && git switch -q main"
    );
    app.install.shell(&script).await.ok();
    let [whole, one, missing] =
        ["", "#fix/forms/new%20one", "#nowhere"].map(|place| address(&app, place));

    let SkillsAdded { added, skipped } = add(&mut app, &whole).await.unwrap();
    assert_eq!(skipped, [Problem::SkillLinkOutside { file: "skills/leaky/data".into() }]);
    assert_eq!((added.len(), &added[0].origin), (1, &SkillOrigin::Git { address: whole }));
    let script = app.call(ReadSkill { name: "tax".into() }).await.remove(1);
    assert_eq!((&*script.path, script.executable), ("scripts/run", true));

    assert_says(&app.install.run(&["skill", "add", &one]).await.ok(), "Installed forms");
    assert_says(&app.install.run(&["skill", "add", &missing]).await.failed(1), "ref nowhere");
    assert_eq!(installed(&mut app).await, ["forms", "tax"]);
    assert_eq!(std::fs::read_dir(app.install.data.join("anybot-scratch")).unwrap().count(), 0);
}

#[tokio::test]
async fn no_hook_filter_or_submodule_comes_into_play() {
    let mut app = App::start(PROGRAM).await;
    let (home, tax) = (app.install.person_home.clone(), write_skill(&app, "tax", ""));
    put(tax.join(".gitattributes"), "* filter=mark\n");
    for hook in ["post-checkout", "post-index-change", "reference-transaction"] {
        put_script(home.join("hooks").join(hook), "touch ~/hooked");
    }
    let script = format!(
        "git init -q inner && (cd inner && touch file && {COMMIT}) && \
         git config --global protocol.file.allow always && cd skills && git init -q && \
         git submodule -q add ~/inner tax/inner && {COMMIT} && cd && \
         git config --global core.hooksPath ~/hooks && git config --global submodule.recurse true && \
         git config --global filter.mark.smudge 'touch ~/filtered; cat' && \
         git clone -q --recurse-submodules skills plain && rm hooked filtered plain/tax/inner/file"
    );
    app.install.shell(&script).await.ok();

    let source = address(&app, "");
    add(&mut app, source).await.unwrap();
    let files = app.call(ReadSkill { name: "tax".into() }).await;
    assert_eq!(Vec::from_iter(files.iter().map(|it| &it.path)), ["SKILL.md", ".gitattributes"]);
    assert!(!home.join("hooked").exists() && !home.join("filtered").exists());
}

#[tokio::test]
async fn a_small_repository_that_unpacks_to_a_huge_one_is_refused() {
    let mut app = App::start(PROGRAM).await;
    let script = r#"git init -qb main skills && cd skills &&
        blob=$(head -c 1000000 /dev/zero | git hash-object -w --stdin) &&
        tree=$(for n in $(seq 501); do printf '100644 blob %s\t%s\n' $blob $n; done | git mktree) &&
        git update-ref HEAD $(git -c user.name=A -c user.email=a@localhost commit-tree -m c $tree)"#;
    app.install.shell(script).await.ok();
    let source = address(&app, "");
    let too_large = Problem::RepositoryTooLarge { megabytes: 500, files: 50_000 };
    assert_eq!(add(&mut app, source).await, Err(too_large));
}

#[tokio::test]
async fn a_silent_server_is_given_up_and_left_no_connection() {
    let mut install = Install::new(PROGRAM, User::Current);
    let mut clock = Clock::with_timers(&mut install);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let server = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("https://{}/skills", server.local_addr().unwrap());
    let adding = app.install.command(&["skill", "add", &address]).spawn().unwrap();
    let (mut connection, _) = timeout(PATIENCE, server.accept()).await.unwrap().unwrap();
    assert!(installed(&mut app).await.is_empty());

    clock.pass(121);
    assert_says(&Ran::of(adding).await.failed(1), "within 120 seconds");
    // Whether it ends or is reset is all the same.
    _ = timeout(PATIENCE, connection.read_to_end(&mut Vec::new())).await.unwrap();
}
