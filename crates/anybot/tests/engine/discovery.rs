use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::ScriptedModel;
use serde_json::json;

use crate::*;

#[tokio::test]
async fn keys_in_the_environment_and_local_servers_are_offered_and_can_be_taken_up() {
    let (hosted, local) = (ScriptedModel::start().await, ScriptedModel::start().await);
    hosted.require_key("sk-from-environment");
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let mut install = install();
    install.set_env("ANTHROPIC_API_KEY", "sk-from-environment");
    install.set_env("ANTHROPIC_BASE_URL", hosted.base_url(ProviderKind::Anthropic));
    install.set_env("OPENAI_API_KEY", " ");
    install
        .set_env("OLLAMA_HOST", local.base_url(ProviderKind::Ollama).trim_start_matches("http://"));
    install.set_env("LM_STUDIO_HOST", closed.local_addr().unwrap().to_string());
    let mut app = App::start_in(install, ProviderKind::Compatible).await;

    let offers = app.call(Discover {}).await;
    let summary = Vec::from_iter(
        offers.iter().map(|offer| (offer.settings.name.as_str(), offer.key_variable.as_deref())),
    );
    assert_eq!(summary, [("Claude", Some("ANTHROPIC_API_KEY")), ("Ollama", None)]);
    assert!(!json!(offers).to_string().contains("sk-from") && hosted.connections() == 0);

    for name in ["Claude", "Ollama"] {
        let provider = app.call(AddDiscovered { name: name.into() }).await.id;
        assert!(!app.call(ListModels { provider }).await.is_empty());
    }
    assert_eq!(
        app.try_call(AddDiscovered { name: "OpenAI".into() }).await,
        Err(Problem::UnknownProvider { name: "OpenAI".into() })
    );
}
