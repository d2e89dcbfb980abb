//! The targets by name. The fault suite includes this file too.

use anybot_protocol::ProviderKind;
use tokio::runtime::{Builder, Runtime};

pub struct Target {
    subject: Subject,
    runtime: Runtime,
}

enum Subject {
    Stream(ProviderKind),
    Command,
    Channel,
}

impl Target {
    pub fn named(name: &str) -> Self {
        let subject = match name {
            "chat" => Subject::Stream(ProviderKind::Compatible),
            "ollama" => Subject::Stream(ProviderKind::Ollama),
            "responses" => Subject::Stream(ProviderKind::Openai),
            "messages" => Subject::Stream(ProviderKind::Anthropic),
            "gemini" => Subject::Stream(ProviderKind::Gemini),
            "command" => Subject::Command,
            "channel" => Subject::Channel,
            _ => panic!("no target is named {name}"),
        };
        Self { subject, runtime: Builder::new_current_thread().enable_time().build().unwrap() }
    }

    /// Panics if the input shows a fault.
    pub fn run(&self, input: &[u8]) {
        self.runtime.block_on(async {
            match self.subject {
                Subject::Stream(kind) => anybot_providers::fuzz::stream(kind, input).await,
                Subject::Command => anybot_permissions::fuzz::command(input),
                Subject::Channel => anybot_computers::fuzz_channel(input).await,
            }
            // So that the tasks which it started end, and do not pile up.
            tokio::task::yield_now().await;
        });
    }
}
