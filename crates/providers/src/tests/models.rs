//! Model lists.

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use super::*;

/// A server that answers each path, query included, with the JSON that `answer` gives.
async fn serve(kind: ProviderKind, answer: impl Fn(&str) -> Value + Send + 'static) -> Endpoint {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(async move {
        loop {
            let (mut socket, _) = listener.accept().await.unwrap();
            let mut lines = BufReader::new(&mut socket).lines();
            let request = lines.next_line().await.unwrap().unwrap();
            while !lines.next_line().await.unwrap().unwrap().is_empty() {}
            let body = answer(request.split(' ').nth(1).unwrap());
            let response = format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{body}");
            socket.write_all(response.as_bytes()).await.unwrap();
        }
    });
    Endpoint::new(&settings(kind, &address), None).unwrap()
}

fn ids(models: Vec<Model>) -> Vec<String> {
    models.into_iter().map(|model| model.id).collect()
}

#[tokio::test]
async fn every_page_is_read_with_what_the_vendor_reports() {
    let (server, client) = (ScriptedModel::start().await, Client::new());
    server.set_context(9000);
    let (context, no) = (Some(9000), Some(false));
    for (kind, context_tokens, output_tokens, sees_pictures, thinks) in [
        (Xai, None, None, None, None),
        (Openai, None, None, None, None),
        (Anthropic, context, Some(64_000), no, no),
        (Gemini, context, Some(65_536), None, no),
        (Openrouter, context, None, no, no),
        (Ollama, context, None, no, no),
        (Compatible, context, None, None, None),
    ] {
        let (endpoint, id) = (at(&server, kind), "scripted-plain".to_owned());
        let plain = Model {
            id,
            context_tokens,
            output_tokens,
            sees_pictures,
            thinks,
            price: (kind == Openrouter).then_some(anybot_protocol::Price {
                input: 500.0,
                cached: 500.0,
                output: 1000.0,
            }),
        };
        let models = client.models(&endpoint).await.unwrap();
        assert_eq!(models[2], plain);
        assert_eq!(models[0].thinks, thinks.map(|_| true));
        assert_eq!(models[0].sees_pictures, sees_pictures.map(|_| true));
        assert_eq!(ids(models), ["scripted", "scripted-mini", "scripted-plain"]);
        assert_eq!(client.model(&endpoint, "scripted-plain").await, Ok(plain));
    }
}

#[tokio::test]
async fn an_unlisted_model_or_a_server_without_a_list_gives_only_the_id() {
    let (server, client) = (ScriptedModel::start().await, Client::new());
    let bare = Ok(Model { id: "typed".into(), ..Model::default() });
    assert_eq!(client.model(&at(&server, Anthropic), "typed").await, bare);
    let base_url = server.base_url(Compatible) + "/nowhere";
    let listless = Endpoint { base_url, ..at(&server, Compatible) };
    assert_eq!(client.model(&listless, "typed").await, bare);
    let problem = client.models(&listless).await.unwrap_err().problem;
    assert!(matches!(problem, Problem::NotFound { .. }));
}

#[tokio::test]
async fn a_wrong_key_fails_the_list() {
    let server = ScriptedModel::start().await;
    server.require_key("another");
    for kind in KINDS {
        let problem = Client::new().models(&at(&server, kind)).await.unwrap_err().problem;
        assert!(matches!(problem, Problem::WrongKey { .. }), "{kind:?}");
    }
}

#[tokio::test]
async fn llama_cpp_is_asked_for_the_size_that_it_was_started_with() {
    let endpoint = serve(Compatible, |path| match path {
        "/v1/models" => json!({ "data": [{ "id": "m.gguf", "owned_by": "llamacpp" }] }),
        "/props?model=any" => {
            json!({ "default_generation_settings": { "n_ctx": 4096 }, "modalities": { "vision": true } })
        }
        _ => Value::Null,
    })
    .await;
    let model = Client::new().model(&endpoint, "any").await.unwrap();
    assert_eq!((model.context_tokens, model.sees_pictures), (Some(4096), Some(true)));
}

#[tokio::test]
async fn a_list_without_a_last_page_ends_and_holds_only_models_that_chat() {
    let endpoint = serve(Gemini, |_| {
        let embedder =
            json!({ "name": "models/e", "supportedGenerationMethods": ["embedContent"] });
        json!({ "models": [{ "name": "models/m" }, embedder, 7], "nextPageToken": "again" })
    })
    .await;
    assert_eq!(ids(Client::new().models(&endpoint).await.unwrap()), ["m"]);
}

#[tokio::test]
async fn json_that_is_no_list_is_a_bad_reply() {
    let endpoint = serve(Compatible, |_| json!({ "status": "up" })).await;
    let problem = Client::new().models(&endpoint).await.unwrap_err().problem;
    assert_eq!(problem, Problem::BadReply { detail: r#"{"status":"up"}"#.into() });
}
