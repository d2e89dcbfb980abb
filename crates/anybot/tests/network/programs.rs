use crate::*;

#[tokio::test]
async fn curl_and_git_reach_public_sites_and_only_through_the_proxy() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let publish = "git init -q work; cd work; echo cloned > file; git add file
        git -c user.name=A -c user.email=a@site.test commit -qm first
        git clone -q --bare . ../repo.git; git -C ../repo.git update-server-info";
    world.shell(publish).await;
    let fetch = "curl -sSO http://site.test/certificate
        curl -sS --cacert certificate https://site.test/page
        git clone -q http://site.test/repo.git && cat repo/file";
    assert_eq!(unasked(&mut app, fetch).await, "the page\ncloned\n[Exit status 0]");
    assert_eq!(log(&mut app).await, []);

    let direct = "curl -sS --noproxy '*' http://93.184.216.34/page";
    assert_eq!(world.shell(direct).await, "the page\n");
    world.take_requests();
    assert_says(&unasked(&mut app, direct).await, "[Exit status 7]");
    assert!(world.take_requests().is_empty());
}

#[tokio::test]
async fn pip_and_npm_install_from_their_registries_even_in_a_private_topic() {
    let Some(world) = World::enter().await else { return };
    let wheel = [
        ("greet.py", "print('from pip')"),
        ("greet-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: greet\nVersion: 1\n"),
        ("greet-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n"),
        ("greet-1.dist-info/RECORD", ""),
    ];
    wheel.iter().for_each(|(name, text)| put(world.files.join(name), text));
    let dist = json!({"tarball": "https://registry.npmjs.org/greet.tgz"});
    let package =
        json!({"name": "greet", "version": "1.0.0", "bin": {"greet": "greet.js"}, "dist": dist});
    let listing =
        json!({"name": "greet", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": package}});
    put(world.files.join("greet"), listing.to_string());
    put(world.files.join("package/package.json"), package.to_string());
    put(world.files.join("package/greet.js"), "#!/usr/bin/env node\nconsole.log('from npm')");
    let publish = "tar czf greet.tgz package; mkdir -p simple/greet
        python3 -m zipfile -c simple/greet/greet-1-py3-none-any.whl greet.py greet-1.dist-info";
    world.shell(publish).await;

    let mut install = World::install();
    let node = which::which("node").unwrap().canonicalize().unwrap();
    install.set_env("PATH", format!("/usr/bin:/bin:{}", node.parent().unwrap().display()));
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    std::fs::copy(world.files.join("certificate"), app.folder().join("certificate")).unwrap();
    read_from_host(&mut app).await;
    // The addresses are spelt out in case this machine is set to use a mirror.
    let command = "pip install -q --cert certificate -i https://pypi.org/simple greet &&
        npm install -g --cafile certificate --registry https://registry.npmjs.org greet &&
        python3 -m greet && greet";
    let called = app.tool_answering("shell", json!({"command": command, "wait_seconds": 100}), &[]);
    assert_says(&called.await.result, "from pip\nfrom npm\n[Exit status 0]");
}

#[tokio::test]
async fn the_persons_proxy_is_used_but_opens_nothing_private_and_keeps_its_password() {
    let Some(world) = World::enter().await else { return };
    let mut install = World::install();
    install.set_env("http_proxy", "http://me:hunter2@127.0.0.1:8080");
    install.set_env("no_proxy", "127.0.0.1,other.test");
    let mut app = App::start_in(install, ProviderKind::Compatible).await;

    let command = "curl -sSv http://site.test/page http://other.test/page; env";
    let result = unasked(&mut app, command).await;
    assert!(!result.contains("hunter2") && !result.contains("bWU6aHVudGVyMg"), "{result}");
    let tunnel = "CONNECT 93.184.216.34:80 Basic bWU6aHVudGVyMg==";
    assert_eq!(world.take_requests(), [tunnel, "GET site.test /page", "GET other.test /page"]);

    run(&mut app, "curl -sS http://nas.test/page http://wiki.test/page", &[deny(), deny()]).await;
    assert!(world.take_requests().is_empty());
    run(&mut app, "curl -sS http://wiki.test/page", &[Answer::Once]).await;
    let tunnel = "CONNECT wiki.test:80 Basic bWU6aHVudGVyMg==";
    assert_eq!(world.take_requests(), [tunnel, "GET wiki.test /page"]);
}
