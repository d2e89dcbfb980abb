//! `anybot grant …`, `rule …` and `log`

use anybot_protocol::request::{ListGrants, ListLog, RemoveGrant, SetGrant};
use anybot_protocol::{BotId, Grant, GrantId, LogEntry, Rule, Settings};
use serde::Serialize;
use serde_json::{Value, json};

use super::args::{GrantCommand, RuleCommand, RuleList};
use super::{Result, Session, card, output, times, visible};
use crate::failure::Failure;

impl Session<'_> {
    pub(super) async fn manage_grants(&mut self, command: GrantCommand) -> Result {
        match command {
            GrantCommand::List => {
                let grants = self.client.call(ListGrants {}).await?;
                let (names, words) = (self.bot_names().await?, &self.output.words);
                let cells = |grant: &Grant, bot: &str| {
                    let other = grant.for_bot.map(|id| names.get(&id).map_or("?", String::as_str));
                    let holder = other.map_or(bot.to_owned(), |other| {
                        words.with("cli-grant-for", &json!({ "bot": bot, "other": other }))
                    });
                    vec![
                        grant.id.to_string(),
                        holder,
                        grant.computer.clone().unwrap_or_else(|| words.get("cli-any-computer")),
                        words.with("cli-level", &json!({ "level": grant.level })),
                        card::coverage(&grant.coverage, words),
                    ]
                };
                self.table_by_bot("cli-grants", &grants, |grant| grant.bot, cells).await?;
            }
            GrantCommand::Set { grant, level } => {
                self.client.call(SetGrant { grant: GrantId(grant), level }).await?
            }
            GrantCommand::Remove { grant } => {
                // A mistyped number must not pass for a revocation.
                let grants = self.client.call(ListGrants {}).await?;
                let found = grants.iter().find(|known| known.id == GrantId(grant));
                let grant =
                    found.ok_or(Failure::Message("cli-no-grant", json!({ "id": grant })))?.id;
                self.client.call(RemoveGrant { grant }).await?
            }
        }
        Ok(())
    }

    pub(super) async fn log(&mut self, limit: usize) -> Result {
        let mut entries: Vec<LogEntry> = Vec::new();
        while entries.len() < limit {
            let before = entries.last().map(|entry| entry.id);
            match self.client.call(ListLog { before }).await? {
                page if page.is_empty() => break,
                page => entries.extend(page),
            }
        }
        entries.truncate(limit);
        let (zone, words) = (self.time_zone(), &self.output.words);
        let cells = |entry: &LogEntry, bot: &str| {
            vec![
                times::local(&zone, entry.at_ms),
                bot.to_owned(),
                entry.computer.clone(),
                visible::line(&entry.summary),
                card::ruling(&entry.ruling, words),
            ]
        };
        self.table_by_bot("cli-log", &entries, |entry| entry.bot, cells).await
    }

    pub(super) async fn manage_rules(&mut self, command: RuleCommand) -> Result {
        let mut settings = self.client.hello.settings.clone();
        match command {
            RuleCommand::List => return self.list_rules(settings),
            RuleCommand::Add { list, rule } => {
                let (rules, rule) = (list.of(&mut settings), named(&rule));
                if !rules.contains(&rule) {
                    rules.push(rule);
                }
            }
            RuleCommand::Remove { list, rule } => {
                let (rules, unwanted) = (list.of(&mut settings), named(&rule));
                let place = rules.iter().position(|rule| *rule == unwanted);
                rules
                    .remove(place.ok_or(Failure::Message("cli-no-rule", json!({ "rule": rule })))?);
            }
        }
        if !self.save_settings(settings).await?.auto_review {
            output::remark(&self.output.words.get("cli-review-off"));
        }
        Ok(())
    }

    fn list_rules(&self, settings: Settings) -> Result {
        #[derive(Serialize)]
        struct Row {
            list: &'static str,
            /// As `rule remove` takes it.
            rule: String,
            text: String,
        }
        let row = |list, rule: &Rule| Row {
            list,
            rule: match rule {
                Rule::Own { text } => text.clone(),
                usual => card::variant(&json!(usual)).to_owned(),
            },
            text: card::rule(rule, &self.output.words),
        };
        let allowed = settings.allow_rules.iter().map(|rule| row("allow", rule));
        let asked = settings.ask_rules.iter().map(|rule| row("ask", rule));
        let cells = |Row { list, rule, text }: &Row| {
            let rule = visible::line(rule);
            let shown = if rule == *text { rule } else { format!("{rule} ({text})") };
            vec![(*list).to_owned(), shown]
        };
        Ok(self.output.table("cli-rules", &Vec::from_iter(allowed.chain(asked)), cells)?)
    }

    /// A table of things that belong to bots. In JSON, `bot` and `for_bot` are names.
    async fn table_by_bot<T: Serialize>(
        &mut self,
        heading: &str,
        values: &[T],
        owner: impl Fn(&T) -> BotId,
        cells: impl Fn(&T, &str) -> Vec<String>,
    ) -> Result {
        let names = self.bot_names().await?;
        let name = |value: &T| names.get(&owner(value)).map_or("", String::as_str);
        if !self.output.json {
            return Ok(self.output.table(heading, values, |value| cells(value, name(value)))?);
        }
        for value in values {
            let mut line: Value = json!(value);
            line["bot"] = json!(name(value));
            if let Some(other) = line["for_bot"].as_i64() {
                line["for_bot"] = json!(names.get(&BotId(other)).map_or("", String::as_str));
            }
            output::json_line(&line)?;
        }
        Ok(())
    }
}

impl RuleList {
    fn of(self, settings: &mut Settings) -> &mut Vec<Rule> {
        match self {
            Self::Allow => &mut settings.allow_rules,
            Self::Ask => &mut settings.ask_rules,
        }
    }
}

/// One of the usual rules by its name, or else the person's own words.
fn named(text: &str) -> Rule {
    let text = text.trim();
    serde_json::from_value(json!({ "type": text }))
        .unwrap_or_else(|_| Rule::Own { text: text.to_owned() })
}
