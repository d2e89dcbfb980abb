//! The least that a step can cost: run the command with no sandbox, store nothing, ask again.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::json;

pub async fn turn(base_url: String) {
    tokio::task::spawn_blocking(move || {
        let host = base_url.split('/').nth(2).unwrap();
        let mut stream = TcpStream::connect(host).unwrap();
        stream.set_nodelay(true).unwrap();
        let body = json!({ "model": "m", "stream": true, "messages": [{ "role": "user", "content": "go" }] }).to_string();
        let request = format!("POST /v1/chat/completions HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        loop {
            stream.write_all(request.as_bytes()).unwrap();
            let (mut reply, mut buffer) = (String::new(), [0; 8192]);
            while !reply.ends_with("\r\n0\r\n\r\n") {
                let length = stream.read(&mut buffer).unwrap();
                assert!(length > 0, "the model hung up");
                reply += &String::from_utf8_lossy(&buffer[..length]);
            }
            if !reply.contains("tool_calls") {
                return;
            }
            assert!(Command::new("/bin/bash").args(["-c", "true"]).env_clear().output().unwrap().status.success());
        }
    })
    .await
    .unwrap();
}
