//! The official servers and the Python SDK, over each transport that they offer.

use super::fixtures::{self, Listening};
use super::*;

async fn check_everything(server: &Server) {
    let tools = server.tools().await.unwrap();
    let echo = tools.iter().find(|tool| tool.name == "echo").unwrap();
    assert_eq!(echo.schema["required"], json!(["message"]));
    assert!(!tools.iter().any(|tool| tool.name == "trigger-sampling-request"));

    let echoed = call(server, "echo", json!({ "message": "你好\n" })).await.unwrap();
    assert_eq!(echoed, Output { text: "Echo: 你好\n".into(), ..Output::default() });
    let picture = call(server, "get-tiny-image", json!({})).await.unwrap().pictures.remove(0);
    assert_eq!(&picture[1..4], b"PNG");
    let weather = call(server, "get-structured-content", json!({ "location": "Chicago" })).await;
    assert!(weather.unwrap().text.contains("temperature"));
    assert!(text(server, "get-resource-links").await.contains("[Link: "));
    assert!(text(server, "get-resource-reference").await.contains("plaintext resource"));
    assert!(call(server, "get-sum", json!({ "a": "one" })).await.unwrap().is_error);
    let slow = json!({ "duration": 0.1, "steps": 5 });
    let slow = call(server, "trigger-long-running-operation", slow).await.unwrap();
    assert!(slow.text.contains("completed"), "{slow:?}");
}

#[tokio::test]
async fn everything_works_over_stdio() {
    check_everything(&program(fixtures::everything())).await;
}

#[tokio::test]
async fn everything_works_over_http_and_after_it_restarts() {
    let listening = Listening::everything("streamableHttp", 0);
    let (server, port) = (remote(listening.url("/mcp")), listening.port);
    check_everything(&server).await;
    drop(listening);
    let _listening = Listening::everything("streamableHttp", port);
    assert_eq!(call(&server, "echo", json!({ "message": "a" })).await.unwrap().text, "Echo: a");
}

#[tokio::test]
async fn everything_works_over_sse_and_after_it_restarts() {
    let listening = Listening::everything("sse", 0);
    let (server, port) = (remote(listening.url("/sse")), listening.port);
    check_everything(&server).await;
    drop(listening);
    assert!(call(&server, "echo", json!({ "message": "a" })).await.is_err());
    let _listening = Listening::everything("sse", port);
    assert_eq!(call(&server, "echo", json!({ "message": "a" })).await.unwrap().text, "Echo: a");
}

#[tokio::test]
async fn filesystem_keeps_the_folder_that_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let server = program(fixtures::filesystem(folder.path()));
    let tools = server.tools().await.unwrap();
    let read_only = |name| tools.iter().find(|tool| tool.name == name).unwrap().read_only;
    assert!(read_only("read_text_file") && !read_only("write_file"));

    let path = folder.path().join("筆記.txt");
    call(&server, "write_file", json!({ "path": path, "content": "牛奶" })).await.unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "牛奶");
    assert_eq!(
        call(&server, "read_text_file", json!({ "path": path })).await.unwrap().text,
        "牛奶"
    );
}

async fn check_python(server: &Server, revision: &str) {
    assert_eq!(text(server, "revision").await, revision);
    let sum = call(server, "add", json!({ "a": 2, "b": 3 })).await.unwrap();
    assert_eq!(sum.text, "5");
    assert_eq!(call(server, "greet", json!({ "name": "小美" })).await.unwrap().text, "你好，小美");
    let picture = call(server, "picture", json!({})).await.unwrap().pictures.remove(0);
    assert!(picture.starts_with(b"GIF89a"));
    assert!(call(server, "fail", json!({})).await.unwrap().is_error);

    assert!(!has_tool(server, "grown").await);
    text(server, "grow").await;
    until(async || has_tool(server, "grown").await).await;
}

#[tokio::test]
async fn the_python_sdk_works_over_stdio() {
    check_python(&program(fixtures::python("stdio")), "2026-07-28").await;
}

#[tokio::test]
async fn the_python_sdk_works_over_http() {
    let listening = Listening::start(&fixtures::python("http"));
    check_python(&remote(listening.url("/mcp")), "2026-07-28").await;
}

#[tokio::test]
async fn the_python_sdk_works_over_sse() {
    let listening = Listening::start(&fixtures::python("sse"));
    check_python(&remote(listening.url("/sse")), "2025-11-25").await;
}
