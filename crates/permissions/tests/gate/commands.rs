use std::path::PathBuf;

use anybot_permissions::{Decision, Reach, Refusal};

use crate::scene::{HOME, PROJECT, SSH, Scene, outcome, permit, question, writes};

/// Each command of the table, with its decision on `host`, over SSH and in direct mode.
pub fn table() -> Vec<(String, Vec<&'static str>)> {
    let mut expected = Vec::new();
    let mut rows = Vec::new();
    for line in include_str!("commands.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("##"))
    {
        match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            Some(heading) => expected = heading.split(' ').collect(),
            None => rows.push((line.replace('⏎', "\n"), expected.clone())),
        }
    }
    rows
}

#[test]
fn each_command_of_the_table_gets_its_decision() {
    let scenes = [Scene::on("host"), Scene::on(SSH), Scene::on("host").direct(), Scene::on("bot")];
    let rows = table();
    assert!(rows.len() > 400);
    let mut wrong = Vec::new();
    for (command, mut expected) in rows {
        expected.push(if expected[0] == "forbidden" { "forbidden" } else { "free" });
        let found: Vec<_> = scenes.iter().map(|scene| outcome(&scene.run(&command))).collect();
        if found != expected {
            wrong.push(format!("{command:?}: {found:?}, not {expected:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn wiping_the_home_folder_is_refused_by_any_of_its_names() {
    for scene in [Scene::on("host"), Scene::on(SSH)] {
        for command in
            ["rm -rf /home/ann", "rm -rf /home", "rm -rf ..", "rm -rf ../*", "rm -rf up/"]
        {
            assert_eq!(outcome(&scene.run(command)), "forbidden", "{command}");
        }
        assert_eq!(outcome(&scene.run_in("rm -rf *", None, None)), "forbidden");
    }
    assert_eq!(outcome(&Scene::on("bot").run_in("rm -rf *", None, None)), "free");
}

#[test]
fn a_reading_command_can_write_nowhere_and_names_its_paths() {
    let allowed =
        permit(Scene::on("host").run("grep -r TODO elsewhere /var/log/*.log && cd src && cat a"));
    let named = ["/home/ann/other", "/var/log", "/home/ann/project/src", "/home/ann/project/src/a"];
    assert_eq!(
        allowed.reach(),
        &Reach::Look { cwd: PROJECT.into(), named: named.map(PathBuf::from).into() }
    );
    assert!(allowed.is_sandboxed());
    assert!(!permit(Scene::on(SSH).run("ls")).is_sandboxed());
}

#[test]
fn a_name_is_judged_in_the_folder_that_cd_leads_to() {
    let host = Scene::on("host");
    assert_eq!(outcome(&host.run_in("cd project && ls .github", None, None)), "reads");
    assert_eq!(outcome(&host.run_in("ls .github", None, None)), "hidden");
    assert_eq!(outcome(&host.run_in("ls", Some("~/.ssh"), None)), "hidden");
    // Were the `cd` to fail, this would read ~/.netrc, and over SSH nothing would stop it.
    assert_eq!(outcome(&Scene::on(SSH).run_in("cd nowhere; cat .netrc", None, None)), "asks");
    assert_eq!(outcome(&Scene::on(SSH).run_in("cd project | cat .netrc", None, None)), "asks");
}

#[test]
fn a_command_may_change_its_own_folder_unless_it_names_others() {
    let host = Scene::on("host");
    let paths = |paths: &[&str]| paths.iter().map(PathBuf::from).collect::<Vec<_>>();
    assert_eq!(writes(host.run("make")), paths(&[PROJECT]));
    assert_eq!(
        writes(host.run_in("make", Some("project"), Some(&["project", "."]))),
        paths(&[PROJECT])
    );
    let named = host.run_in("make", Some(PROJECT), Some(&["build", "elsewhere", "~/報表"]));
    assert_eq!(
        writes(named),
        paths(&["/home/ann/project/build", "/home/ann/other", "/home/ann/報表"])
    );
    assert_eq!(writes(host.run_in("make", Some(PROJECT), Some(&[]))), paths(&[]));
    for cwd in [None, Some("~"), Some(HOME), Some("/")] {
        assert_eq!(writes(host.run_in("make", cwd, None)), paths(&[]));
    }
}

#[test]
fn a_leading_cd_stands_in_for_a_missing_working_folder() {
    let (host, none) = (Scene::on("host"), Vec::<PathBuf>::new());
    for command in ["cd project && make", "cd ~/project; make; cd ../other; make"] {
        assert_eq!(writes(host.run_in(command, None, None)), [PathBuf::from(PROJECT)]);
        assert_eq!(writes(host.run_in(command, None, Some(&[]))), none);
    }
    for command in ["cd / && make", "cd /etc && make", "cd $A && make", "make; cd project; make"] {
        assert_eq!(writes(host.run_in(command, None, None)), none, "{command}");
    }
    assert_eq!(writes(host.run("cd ../other && make")), [PathBuf::from(PROJECT)]);
}

#[test]
fn a_change_with_no_folder_to_make_it_in_is_sent_back_before_anyone_is_asked() {
    let host = Scene::on("host");
    for command in ["mkdir -p ~/a && mv Downloads/*.pdf a", "rm Downloads/*", "ls > project/list"] {
        assert_eq!(host.run_in(command, None, None), Decision::Refuse(Refusal::WholeHome));
        assert_eq!(outcome(&Scene::on(SSH).run_in(command, None, None)), "asks");
    }
    assert_eq!(outcome(&host.run_in("cp a.zip /tmp; make > /tmp/log", None, None)), "asks");
}

#[test]
fn the_home_folder_and_what_is_hidden_or_protected_are_never_write_folders() {
    let host = Scene { approved: true, ..Scene::on("host").direct() };
    let writing = |folder| host.run_in("make", Some(PROJECT), Some(&[folder]));
    for folder in ["~", "~/", HOME, "/home", "/", "..", "up", "/HOME/Ann"] {
        assert_eq!(writing(folder), Decision::Refuse(Refusal::WholeHome), "{folder}");
    }
    for folder in ["~/.ssh", "~/.config", "keys", "/srv/anybot/bots/2", ".git"] {
        assert_eq!(outcome(&writing(folder)), "hidden", "{folder}");
    }
    for folder in [
        ".git/hooks",
        "~/.local/bin",
        "~/.rustup",
        "/opt/anybot/anybot",
        "/etc",
        "/proc",
        "/dev/shm",
        "/run/user",
    ] {
        assert_eq!(outcome(&writing(folder)), "protected", "{folder}");
    }
    for folder in ["/run/media/ann/stick", "/opt/anybot"] {
        assert_eq!(outcome(&writing(folder)), "allowed", "{folder}");
    }
}

#[test]
fn a_command_too_large_or_too_deep_to_follow_asks() {
    let many: String = (0..200).map(|number| format!(" {number}.txt")).collect();
    for command in [
        format!("cat{many}"),
        format!("echo {}", "a".repeat(200_000)),
        format!("{}ls", "ls && ".repeat(5000)),
        format!("{}ls{}", "( ".repeat(20_000), " )".repeat(20_000)),
        format!("{}ls{}", "echo $(".repeat(10_000), ")".repeat(10_000)),
        format!("{}ls", "env ".repeat(5000)),
    ] {
        assert_eq!(question(Scene::on("host").run(&command)).always, None);
        assert_eq!(outcome(&Scene::on("bot").run(&format!("{command}\nsudo ls"))), "forbidden");
    }
    assert_eq!(outcome(&Scene::on("host").run(&format!("cat{many} ~/.netrc"))), "hidden");
}

#[test]
fn past_its_budget_the_gate_asks_even_in_direct_mode() {
    let direct = Scene::on("host").direct();
    for command in [
        format!("touch {}", "a ".repeat(1000)),
        "ls>a;".repeat(600),
        format!("{}c", "a | b 2>&1 | ".repeat(800)),
        format!("{}{}", "eval ".repeat(11), "a/ ".repeat(400)),
        format!("echo {}", "${a".repeat(3000)),
    ] {
        assert_eq!(question(direct.run(&command)).always, None);
        let wrapped = format!("bash <<'END'\n{command}\nsudo ls\nEND");
        assert_eq!(outcome(&Scene::on("bot").run(&wrapped)), "forbidden");
    }
    // What models really write stays within it.
    for command in [
        "mv '報 告.pdf' 文件/\n".repeat(300),
        format!("cat > a.py <<'END'\n{}END", "print('a $line of code', [1, 2])\n".repeat(3500)),
        format!("cat > a.json <<END\n{}\nEND", "[1, 2], ".repeat(14_000)),
    ] {
        assert_eq!(outcome(&direct.run(&command)), "goes", "{}", command.len());
    }
}
