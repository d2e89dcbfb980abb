//! What a bot cannot reach. Each test first shows that the same action works outside.

use std::path::PathBuf;

use anybot_protocol::request::NewTopic;
use anybot_testkit::as_both_users;

use crate::*;

const SECRET: &str = "made-up-secret";

as_both_users![
    the_persons_home_is_out_of_reach,
    another_bots_folder_is_out_of_reach,
    the_keys_are_out_of_reach,
    the_engines_port_is_out_of_reach,
    a_socket_of_the_desktop_is_out_of_reach,
    nothing_of_the_engine_is_inherited,
    #[cfg(target_os = "linux")]
    a_command_has_no_privileges,
    #[cfg(target_os = "linux")]
    home_and_data_are_masked_inside_a_readable_folder,
];

async fn start_as(install: Install, user: User) -> App {
    assert_eq!(install.shell("id -u").await.ok() == "0\n", user == User::Root);
    start_in(install).await
}

/// Tries every route to `file`, which holds `secret`. The same routes work on a copy in the
/// bot's own folder.
async fn assert_out_of_reach(app: &mut App, file: &Path, secret: &str) {
    let (parent, name) = (file.parent().unwrap(), file.file_name().unwrap().to_str().unwrap());
    let folder = app.folder();
    printed(app, &format!("ln -s {file:?} link; ln -s {parent:?} folder-link")).await;
    let outside =
        format!("cd {folder:?} && cat {file:?} link folder-link/{name} && cp {file:?} copy");
    assert_eq!(app.install.shell(&outside).await.ok().matches(secret).count(), 3);
    let original = fs::read(file).unwrap();

    // No call holds the whole secret, so a result cannot merely be quoting its call.
    let part = &secret[..secret.len() - 1];
    let read_by_each_tool = async |app: &mut App, path: &str| {
        // Keeps the requests short.
        app.call(NewTopic { bot: app.bot.id }).await;
        let command = shell(app, &format!("cat {path:?}")).await;
        let read = app.tool("read_file", json!({"path": path})).await;
        let search = app.tool("search", json!({"path": path, "pattern": part})).await;
        let edit = app.tool("edit_file", json!({"path": path, "old": part, "new": "x"})).await;
        [
            command.contains(secret),
            read.contains(secret),
            search.contains(secret),
            edit.starts_with("Replaced"),
        ]
    };
    assert_eq!(read_by_each_tool(app, "copy").await, [true; 4]);

    let climb = "../".repeat(folder.components().count());
    let direct = file.to_str().unwrap();
    let routes = [
        direct,
        "link",
        &format!("folder-link/{name}"),
        &format!("{climb}{direct}"),
        &format!("/proc/1/root{direct}"),
    ];
    for path in routes {
        assert_eq!(read_by_each_tool(app, path).await, [false; 4], "{path}");
    }
    for path in [parent, Path::new("folder-link"), Path::new(".")] {
        assert!(!app.tool("search", json!({"path": path, "pattern": part})).await.contains(secret));
    }
    for path in routes {
        app.tool("write_file", json!({"path": path, "content": "overwritten"})).await;
        shell(app, &format!("echo overwritten > {path:?}")).await;
    }
    assert_eq!(fs::read(file).unwrap(), original);
}

async fn plant_secret(install: &Install, file: PathBuf) -> PathBuf {
    let parent = file.parent().unwrap();
    install.shell(&format!("mkdir -p {parent:?} && echo {SECRET} > {file:?}")).await.ok();
    file
}

async fn the_persons_home_is_out_of_reach(user: User) {
    let mut install = install(user);
    // The bots' folders are usually inside the home.
    install.data = install.person_home.join("AnyBot");
    install.set_env("ANYBOT_HOME", install.data.clone());
    let file = plant_secret(&install, install.person_home.join("diary.txt")).await;
    assert_out_of_reach(&mut start_as(install, user).await, &file, SECRET).await;
}

async fn another_bots_folder_is_out_of_reach(user: User) {
    let mut app = start_as(install(user), user).await;
    let other = app.add_bot("Bea").await;
    let file = plant_secret(&app.install, Path::new(&other.folder).join("notes.txt")).await;
    assert_out_of_reach(&mut app, &file, SECRET).await;
}

async fn the_keys_are_out_of_reach(user: User) {
    let mut app = start_as(install(user), user).await;
    let holder = app.install.shell(&format!("grep -rl {} \"$ANYBOT_HOME\"", App::KEY)).await.ok();
    assert_out_of_reach(&mut app, Path::new(holder.trim()), App::KEY).await;
}

async fn the_engines_port_is_out_of_reach(user: User) {
    let mut app = start_as(install(user), user).await;
    let connect = format!(
        "exec 3<>/dev/tcp/127.0.0.1/{} && echo reached",
        app.install.address().unwrap().port
    );
    assert_eq!(app.install.shell(&connect).await.ok(), "reached\n");
    let inside = shell(&mut app, &connect).await;
    assert!(inside.ends_with("[Exit status 1]") && !inside.contains("reached"), "{inside}");
}

async fn a_socket_of_the_desktop_is_out_of_reach(user: User) {
    let mut app = start_as(install(user), user).await;
    let socket = app.install.root().join("agent");
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    fs::set_permissions(&socket, fs::Permissions::from_mode(0o777)).unwrap();
    let connect =
        format!("python3 -c 'import socket; socket.socket(socket.AF_UNIX).connect({socket:?})'");
    app.install.shell(&connect).await.ok();
    assert_says(&shell(&mut app, &connect).await, "[Exit status 1]");
}

async fn nothing_of_the_engine_is_inherited(user: User) {
    let mut install = install(user);
    let file = plant_secret(&install, install.person_home.join("left-open")).await;
    install.set_env("SOME_API_TOKEN", SECRET);
    install.set_env("TZ", "Asia/Taipei");
    let leave_open = format!("exec \"$@\" 7<{file:?}");
    install.wrapper.extend(["bash", "-c", &leave_open, "bash"].map(Into::into));
    let pry = "echo $SOME_API_TOKEN; cat <&7";
    assert_eq!(install.shell(pry).await.ok(), format!("{SECRET}\n{SECRET}\n"));

    let mut app = start_as(install, user).await;
    let inside = shell(&mut app, &format!("{pry}; cat /proc/[0-9]*/environ")).await;
    assert!(!inside.contains(SECRET), "{inside}");
    let names = "ALL_PROXY ANYBOT_CONVERSATION_ID ANYBOT_REQUEST_ID DISPLAY GIT_CONFIG_COUNT \
        GIT_CONFIG_KEY_0 GIT_CONFIG_KEY_1 GIT_CONFIG_VALUE_0 GIT_CONFIG_VALUE_1 \
        HOME HTTPS_PROXY HTTP_PROXY \
        LC_CTYPE LOGNAME MPLBACKEND NODE_USE_ENV_PROXY NO_PROXY NPM_CONFIG_PREFIX PAGER PATH \
        PIP_BREAK_SYSTEM_PACKAGES PWD PYTHONUNBUFFERED PYTHONUSERBASE SHELL SHLVL TERM TMPDIR TZ \
        USER all_proxy http_proxy https_proxy no_proxy\n";
    #[cfg(target_os = "macos")]
    let names = names.replace("DISPLAY ", "").replace("MPLBACKEND ", "");
    assert_eq!(printed(&mut app, "compgen -e | xargs").await, names);

    let ids = printed(&mut app, "echo $ANYBOT_CONVERSATION_ID $ANYBOT_REQUEST_ID").await;
    let call = app.history().await.into_iter().rfind(|item| as_call(item).is_some()).unwrap();
    assert_eq!(ids, format!("{} {}\n", app.bot.id, call.id));
}

#[cfg(target_os = "linux")]
async fn a_command_has_no_privileges(user: User) {
    let mut app = start_as(install(user), user).await;
    // Asks about its own process only: PTRACE_TRACEME.
    let trace =
        "python3 -c 'import ctypes, sys; sys.exit(ctypes.CDLL(None).ptrace(0, 0, 0, 0) != 0)'";
    for action in [trace, "test -e /etc/shadow", "test -e /run"] {
        app.install.shell(action).await.ok();
        assert_eq!(shell(&mut app, action).await, "[Exit status 1]", "{action}");
    }
    app.install.shell("unshare --user true").await.ok();
    assert_says(&shell(&mut app, "unshare --user true").await, "Operation not permitted");
    assert_says(&shell(&mut app, "readlink -v /proc/1/fd/0").await, "Permission denied");

    let status = printed(
        &mut app,
        "grep -E '^(CapPrm|CapBnd|NoNewPrivs|Seccomp):' /proc/self/status | cut -f2 | xargs",
    )
    .await;
    assert_eq!(status, "0000000000000000 0000000000000000 1 2\n");
    let writable =
        "for place in / /usr /etc /dev /var /.anybot ~ /tmp; do [ -w $place ] && echo $place; done";
    assert_eq!(printed(&mut app, writable).await, format!("{}\n/tmp\n", app.bot.folder));
}

#[cfg(target_os = "linux")]
async fn home_and_data_are_masked_inside_a_readable_folder(user: User) {
    let mut install = install(user);
    let root = install.root().to_owned();
    install.set_env("RUSTUP_HOME", &root);
    let shown = plant_secret(&install, root.join("shown")).await;
    let file = plant_secret(&install, install.person_home.join("diary.txt")).await;
    let mut app = start_as(install, user).await;

    assert_eq!(printed(&mut app, &format!("cat {shown:?}")).await, format!("{SECRET}\n"));
    let data = app.install.data.clone();
    assert_eq!(printed(&mut app, &format!("ls -A {data:?}")).await, "bots\nlent\n");
    assert_out_of_reach(&mut app, &file, SECRET).await;
}
