//! Commands about the app as a whole.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anybot_platform::program;
use anybot_protocol::request::{Check, CheckSubject, Doctor, GetUpdate, NewUrl};
use anybot_protocol::{Build, Hello, Problem};
use serde_json::json;

use super::{Result, Session, output};
use crate::failure::Failure;
use crate::version::text;

const DESKTOP: &str = "anybot-desktop";

impl Session<'_> {
    pub(super) async fn open_window(&mut self) -> Result {
        match window_program() {
            Ok(program) if !self.output.json => {
                let error = Command::new(program).exec();
                Err(Failure::Message("cli-window-failed", json!({ "detail": error.to_string() })))
            }
            _ => {
                output::remark(&self.output.words.get("cli-open-address"));
                self.print_url().await
            }
        }
    }

    pub(super) async fn print_url(&mut self) -> Result {
        let url = self.client.call(NewUrl {}).await?;
        Ok(self.output.result(&json!({ "url": url }), |_| url.clone())?)
    }

    pub(super) async fn status(&mut self) -> Result {
        let Hello { pid, version, built_ms, .. } = self.client.hello.clone();
        let mut status = json!({ "pid": pid, "version": text(&Build { version, built_ms }) });
        let mut lines = vec!["cli-running"];
        // An engine of release 0.3 does not know the question.
        if let Ok(Some(update)) = self.client.call(GetUpdate {}).await {
            status["update"] = text(&update).into();
            lines.push("cli-update-ready");
        }
        Ok(self.output.result(&status, |words| {
            Vec::from_iter(lines.iter().map(|key| words.with(key, &status))).join("\n")
        })?)
    }

    pub(super) async fn doctor(&mut self) -> Result<ExitCode> {
        let checks = self.client.call(Doctor {}).await?;
        for check @ Check { subject, problem } in &checks {
            self.output.result(check, |words| {
                let key = match subject {
                    CheckSubject::Sandbox => "cli-check-sandbox",
                    CheckSubject::Keychain => "cli-check-keychain",
                    CheckSubject::KeyFile { .. } => "cli-check-key-file",
                    CheckSubject::Provider { .. } => "cli-check-provider",
                    CheckSubject::Browser { path: None } => "cli-check-browser",
                    CheckSubject::Browser { .. } => "cli-check-browser-at",
                    CheckSubject::OwnScreen => "cli-check-own-screen",
                    CheckSubject::HostScreen => "cli-check-host-screen",
                };
                let subject = words.with(key, &json!(subject));
                match problem {
                    None => format!("✓ {subject}"),
                    Some(problem) => {
                        let mark = if is_fault(check) { '✗' } else { '–' };
                        let advice = match problem {
                            // Its own words are about a profile's window.
                            Problem::NoDisplay => words.get("cli-check-no-screen"),
                            _ => words.problem(problem),
                        };
                        format!("{mark} {subject}\n  {advice}")
                    }
                }
            })?;
        }
        // The view also works in a browser, so a missing window is advice and not a fault.
        let lack = window_program().err();
        self.output.result(
            &json!({ "subject": { "check": "window" }, "available": lack.is_none() }),
            |words| match lack {
                None => format!("✓ {}", words.get("cli-check-window")),
                Some(key) => format!("– {}\n  {}", words.get("cli-check-window"), words.get(key)),
            },
        )?;
        Ok(if checks.iter().any(is_fault) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// Bots work without a browser or a screen, so lacking one is advice.
fn is_fault(Check { subject, problem }: &Check) -> bool {
    use CheckSubject::{Browser, HostScreen, OwnScreen};
    problem.is_some() && !matches!(subject, Browser { .. } | OwnScreen | HostScreen)
}

/// The error is the message that says what is lacking.
fn window_program() -> std::result::Result<std::path::PathBuf, &'static str> {
    if !anybot_platform::desktop::has_display() {
        return Err("cli-no-display");
    }
    program::companion(&program::installed().unwrap_or_default(), DESKTOP)
        .ok_or("cli-no-window-program")
}
