//! `anybot web-search …`

use anybot_protocol::SearchService;
use anybot_protocol::request::{GetSearchService, SetSearchService};
use serde_json::json;

use super::args::WebSearchCommand;
use super::{Result, Session};

impl Session<'_> {
    pub(super) async fn manage_web_search(&mut self, command: WebSearchCommand) -> Result {
        match command {
            WebSearchCommand::Show => {}
            WebSearchCommand::Set { kind, base_url, key_stdin } => {
                let key = key_stdin.then(|| self.read_key()).transpose()?;
                let service = Some(SearchService { kind, base_url });
                self.client.call(SetSearchService { service, key }).await?;
            }
            WebSearchCommand::Clear => {
                self.client.call(SetSearchService { service: None, key: None }).await?;
            }
        }
        let service = self.client.call(GetSearchService {}).await?;
        Ok(self.output.result(&json!({ "service": service }), |words| match &service {
            None => words.get("cli-search-in-browser"),
            Some(SearchService { kind, base_url }) => {
                let with = words.with("cli-search-with", &json!({ "kind": kind }));
                base_url.iter().fold(with, |with, url| format!("{with}\n  {url}"))
            }
        })?)
    }
}
