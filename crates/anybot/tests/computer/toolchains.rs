use crate::*;

/// Makes the wheel of a package whose program `greet` prints hello.
const MAKE_WHEEL: &str = r#"python3 - <<'END'
import zipfile
with zipfile.ZipFile("greet-1-py3-none-any.whl", "w") as wheel:
    wheel.writestr("greet.py", "def main(): print('hello')")
    for name, text in {
        "METADATA": "Metadata-Version: 2.1\nName: greet\nVersion: 1\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[console_scripts]\ngreet = greet:main\n",
        "RECORD": "",
    }.items():
        wheel.writestr("greet-1.dist-info/" + name, text)
END
"#;

/// Runs an installer, and checks that `greet` then works from `place` in the bot's folder.
async fn assert_installs(app: &mut App, installer: &str, place: &str) {
    let command = format!("set -e\n{installer}\ncommand -v greet; greet");
    let result = app.tool("shell", json!({"command": command, "wait_seconds": 600})).await;
    let expected = format!("{}/{place}/greet\nhello\n[Exit status 0]", app.bot.folder);
    assert!(result.ends_with(&expected), "{result}");
}

#[tokio::test]
async fn toolchains_run_from_a_bare_path_without_their_credentials() {
    let install = install(User::Current);
    let home = install.person_home.clone();
    put_script(home.join(".cargo/bin/cargo"), "cat \"$RUSTUP_HOME/settings.toml\"");
    put(home.join(".rustup/settings.toml"), "stable\n");
    put_script(home.join(".nvm/versions/node/v20.1.0/bin/node"), "echo twenty");
    put_script(home.join(".nvm/versions/node/v22.1.0/bin/node"), "echo twenty-two");
    put(home.join(".nvm/alias/default"), "20\n");
    let private = [
        ".cargo/credentials.toml",
        ".npmrc",
        ".nvm/versions/node/v20.1.0/etc/npmrc",
        ".pyenv/versions/3.1/pip.conf",
    ];
    private.iter().for_each(|file| put(home.join(file), "made-up-token\n"));
    let pry = format!("cd {home:?}; cat {}", private.join(" "));
    assert_eq!(install.shell(&pry).await.ok().matches("made-up-token").count(), 4);

    let mut app = start_in(install).await;
    assert_eq!(printed(&mut app, "cargo; node").await, "stable\ntwenty\n");
    assert!(!shell(&mut app, &pry).await.contains("made-up-token"));
    assert_says(&shell(&mut app, "touch \"$RUSTUP_HOME/new\"").await, "[Exit status 1]");
}

#[tokio::test]
async fn the_systems_pip_installs_into_the_bots_folder() {
    let mut app = start().await;
    assert_installs(&mut app, &format!("{MAKE_WHEEL}python3 -m pip install *.whl"), ".local/bin")
        .await;
}

#[tokio::test]
async fn pip_installs_into_a_virtual_environment() {
    let mut app = start().await;
    // Borrows the system's pip, which takes seconds less than installing one.
    let venv = "python3 -m venv --without-pip env; export PYTHONPATH=$(python3 -c 'import pip; print(pip.__path__[0])')/..
        . env/bin/activate; python -m pip install *.whl";
    assert_installs(&mut app, &format!("{MAKE_WHEEL}{venv}"), "env/bin").await;
}

#[tokio::test]
async fn pyenvs_pip_is_reached_without_its_shim() {
    let install = install(User::Current);
    let pyenv = install.person_home.join(".pyenv");
    put(pyenv.join("version"), "3.11\n");
    put_script(pyenv.join("versions/3.11.7/bin/pip"), "exec python3 -m pip \"$@\"");
    put_script(pyenv.join("shims/pip"), "echo 'pyenv: cannot rehash'; exit 1");
    let mut app = start_in(install).await;
    assert_installs(&mut app, &format!("{MAKE_WHEEL}pip install *.whl"), ".local/bin").await;
}

#[tokio::test]
async fn npm_installs_globally_into_the_bots_folder() {
    let mut install = install(User::Current);
    // Wherever this machine keeps its Node.
    for name in ["PATH", "NVM_DIR"] {
        std::env::var_os(name).inspect(|value| install.set_env(name, value));
    }
    let mut app = start_in(install).await;
    let package = app.folder().join("package");
    put(package.join("package.json"), r#"{"name": "greet", "version": "1.0.0", "bin": "main.js"}"#);
    put(package.join("main.js"), "#!/usr/bin/env node\nconsole.log('hello')");
    assert_installs(
        &mut app,
        "npm install -g --offline --no-update-notifier ./package",
        ".local/bin",
    )
    .await;
}
