use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::eventually;
use image::{GenericImageView, Rgba};
use serde_json::json;

use crate::api::{http, own_host};
use crate::*;

async fn request(app: &App, line: &str, headers: &str) -> (u16, String) {
    let address = app.install.address().unwrap();
    let headers = format!("Authorization: Bearer {}\r\n{headers}", address.token.reveal());
    http(&address, line, &own_host(&address), &headers, "").await
}

async fn send_files(app: &mut App, files: Vec<(&str, Vec<u8>)>) -> Vec<Attachment> {
    let (bot, mut attachments) = (app.bot.id, Vec::new());
    for (name, bytes) in files {
        attachments.push(app.client.upload(bot, name, bytes).await.unwrap());
    }
    let turn = app.call(SendMessage { bot, text: String::new(), attachments }).await.turn_id;
    let Body::User { attachments, .. } = app.ended(turn).await.items.remove(0).body else {
        unreachable!()
    };
    attachments
}

#[tokio::test]
async fn attachments_reach_the_bots_computer_and_pictures_the_model_in_every_format() {
    for kind in FORMATS {
        let app = start_with(kind).await;
        let big5 = b"\xa5\x78\xa5\x5f,1\r\n";
        fs::write(app.install.person_home.join("帳 單&.csv"), big5).unwrap();
        fs::write(app.install.person_home.join("a.png"), png(2, 2)).unwrap();
        app.model.push(shell("od -An -tx1 attachments/帳*"));
        app.install
            .run(&["send", "Ada", "look", "--attach", "帳 單&.csv", "--attach", "a.png"])
            .await
            .ok();

        let request = last_request(&app);
        assert!(
            request
                .last_user()
                .unwrap()
                .contains("look\n[Attached on your computer: \"attachments/帳 單&.csv\", 8 bytes]")
        );
        assert!(request.last_result().unwrap().contains("a5 78 a5 5f 2c 31 0d 0a"));
        assert_eq!(request.pictures, 1, "{kind:?}");
    }
}

#[tokio::test]
async fn a_name_never_overwrites_or_leaves_the_attachments_folder() {
    let mut app = start().await;
    let files = ["a.txt", "a.txt", "../../b", "..", "c\nd"].map(|name| (name, name.into())).into();
    let paths = Vec::from_iter(send_files(&mut app, files).await.into_iter().map(|file| file.path));
    assert_eq!(
        paths,
        ["a.txt", "a (2).txt", "b", "file", "c_d"].map(|name| format!("attachments/{name}"))
    );
    assert_eq!(fs::read_dir(app.folder().join("attachments")).unwrap().count(), 5);
}

#[tokio::test]
async fn a_large_picture_is_shrunk_for_the_model_and_kept_whole_on_disk() {
    let mut app = start().await;
    let (wide, broken) = (png(4000, 40), png(9, 9)[..20].to_vec());
    let attached =
        send_files(&mut app, vec![("broken.png", broken), ("wide.png", wide.clone())]).await;
    assert_eq!(Vec::from_iter(attached.iter().map(|file| file.picture)), [None, Some(0)]);
    assert_eq!(fs::read(app.folder().join(&attached[1].path)).unwrap(), wide);

    let (address, item) = (app.install.address().unwrap(), app.history().await[0].id);
    let fetch = format!(
        "curl -sf --noproxy '*' -H 'Authorization: Bearer {}' {}/api/pictures/{item} -o sent",
        address.token.reveal(),
        address.url()
    );
    app.install.shell(&fetch).await.ok();
    let sent =
        image::load_from_memory(&fs::read(app.install.person_home.join("sent")).unwrap()).unwrap();
    assert_eq!((sent.dimensions(), sent.get_pixel(5, 5)), ((2000, 20), Rgba([255; 4])));
}

#[tokio::test]
async fn the_model_gets_eight_pictures_of_a_message_and_the_rest_as_files() {
    let mut app = start().await;
    assert_eq!(send_files(&mut app, vec![("a.png", png(1, 1)); 10]).await.len(), 10);
    assert_eq!(last_request(&app).pictures, 8);
    app.change_bot(|bot| bot.model = "scripted-plain".into()).await;
    let provider = app.add_provider(ProviderKind::Ollama).await;
    app.change_bot(|bot| bot.provider = provider).await;
    app.ask("and now?").await;
    assert!(last_request(&app).pictures == 0 && last_request(&app).body.contains("not shown"));
}

#[tokio::test]
async fn an_oversized_or_missing_file_is_refused_with_the_limit_and_nothing_is_sent() {
    let mut app = start().await;
    fs::write(app.install.person_home.join("small"), "x").unwrap();
    fs::File::create(app.install.person_home.join("huge.iso"))
        .unwrap()
        .set_len(FILE_LIMIT + 1)
        .unwrap();
    for (file, complaint) in [
        ("huge.iso", "“huge.iso” is too large. The limit is 100 MB."),
        ("gone", "Cannot read gone"),
        (".", "directory"),
    ] {
        let ran =
            app.install.run(&["send", "Ada", "hi", "--attach", "small", "--attach", file]).await;
        assert!(ran.failed(1).contains(complaint), "{file}");
    }
    let address = app.install.address().unwrap();
    for length in ["-T huge.iso", "-T - < huge.iso"] {
        let url = format!("{}/api/bots/{}/files?name=huge.iso", address.url(), app.bot.id);
        let post = format!(
            "curl -s --noproxy '*' -X POST -H 'Authorization: Bearer {}' '{url}' {length}",
            address.token.reveal()
        );
        let answer = app.install.shell(&post).await;
        // The refusal can overtake the rest of the upload and close the connection.
        assert!(
            answer.stdout.contains("\"megabytes\":100") || answer.status != Some(0),
            "{answer:?}"
        );
    }
    assert_eq!(app.install.shell(&format!("find '{}' -type f", app.bot.folder)).await.ok(), "");
    let too_many =
        SendMessage { bot: app.bot.id, text: String::new(), attachments: vec!["a".into(); 51] };
    assert_eq!(app.try_call(too_many).await, Err(Problem::TooManyFiles { limit: 50 }));
    assert_eq!(app.history().await, []);
}

#[tokio::test]
async fn a_bots_links_never_lead_the_engine_out_of_its_folder() {
    let mut app = start().await;
    let (home, bot) = (app.install.person_home.clone(), app.bot.id);
    fs::write(home.join("secret.txt"), "private").unwrap();
    symlink(home.join("secret.txt"), app.folder().join("link.txt")).unwrap();
    symlink(&home, app.folder().join("attachments")).unwrap();
    app.tool(
        "shell",
        json!({ "command": "mkfifo pipe.txt; mkdir sub; echo '<script>mine' > sub/page.html" }),
    )
    .await;
    assert_eq!(fs::read_to_string(app.folder().join("attachments/secret.txt")).unwrap(), "private");

    for path in [
        "sub/page.html",
        "~/sub/page.html",
        "./sub/../sub/page.html",
        &format!("{}/sub/page.html", app.bot.folder),
    ] {
        let (status, answer) =
            request(&app, &format!("GET /api/bots/{bot}/files?path={path}"), "").await;
        assert_eq!(status, 200, "{path}");
        assert!(
            answer.contains("content-type: application/octet-stream")
                && answer.contains("content-disposition: attachment")
        );
    }
    for path in [
        "link.txt",
        "attachments/secret.txt",
        "../../../home/secret.txt",
        home.join("secret.txt").to_str().unwrap(),
        "pipe.txt",
        "sub",
    ] {
        assert_eq!(
            request(&app, &format!("GET /api/bots/{bot}/files?path={path}"), "").await.0,
            404,
            "{path}"
        );
        let unavailable = Problem::FileUnavailable { path: path.into() };
        assert_eq!(
            app.try_call(OpenFile { bot, path: path.into() }).await,
            Err(unavailable.clone())
        );
        assert_eq!(
            app.try_call(SendMessage { bot, text: String::new(), attachments: vec![path.into()] })
                .await,
            Err(unavailable)
        );
    }
    assert!(app.client.upload(bot, ".bashrc", b"x".into()).await.is_err());
    assert!(!home.join(".bashrc").exists());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_document_opens_as_a_copy_and_a_program_never_opens() {
    let mut install = install();
    let opener = install.person_home.join("xdg-open");
    fs::write(&opener, "#!/bin/sh\necho \"$@$XAI_API_KEY\" >> ~/opened\n").unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    install.set_env("XAI_API_KEY", "sk-not-for-viewers");
    install.set_env("PATH", format!("{}:/usr/bin:/bin", install.person_home.display()));
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let bot = app.bot.id;
    app.tool("shell", json!({ "command": "mkdir out; echo report > out/報表.PDF; chmod +x out/*; touch run.sh a.html a.svg a.desktop a.pdf.command" })).await;

    for path in ["run.sh", "a.html", "a.svg", "a.desktop", "a.pdf.command"] {
        assert_eq!(
            app.try_call(OpenFile { bot, path: path.into() }).await,
            Err(Problem::NotADocument { path: path.into() })
        );
    }
    let log = app.install.person_home.join("opened");
    let opened = async |count| {
        eventually("the opener", async || {
            fs::read_to_string(&log).unwrap_or_default().lines().count() == count
        })
        .await;
        fs::read_to_string(&log).unwrap().lines().last().unwrap().to_owned()
    };
    app.call(OpenFile { bot, path: "out/報表.PDF".into() }).await;
    let copy = opened(1).await;
    assert!(copy.ends_with("/報表.PDF") && !copy.starts_with(&app.bot.folder));
    assert_eq!(
        (
            fs::read_to_string(&copy).unwrap().as_str(),
            fs::metadata(&copy).unwrap().permissions().mode() & 0o777
        ),
        ("report\n", 0o400)
    );
    app.call(ShowFile { bot, path: Some("out/報表.PDF".into()) }).await;
    assert_eq!(opened(2).await, format!("{}/out/", app.bot.folder));
    app.call(ShowFile { bot, path: None }).await;
    assert_eq!(opened(3).await, format!("{}/", app.bot.folder));
}
