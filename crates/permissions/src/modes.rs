//! Auto-review and direct mode, which may pass an action that would otherwise ask.

use anybot_protocol::{Caution, Rule, Ruling, Settings};

use crate::Verdict;
use crate::plan::Plan;

pub enum Outcome {
    Pass(Ruling),
    Ask(Option<Caution>),
    NeedsReview,
}

pub fn judge(
    plan: &Plan<'_>,
    settings: &Settings,
    undoable: bool,
    verdict: Option<&Verdict>,
) -> Outcome {
    let Settings { direct_mode, auto_review, allow_rules, ask_rules, .. } = settings;
    let by_rule = |rule: &Rule| Outcome::Ask(Some(Caution::Rule { rule: rule.clone() }));
    if !direct_mode && !auto_review {
        return Outcome::Ask(None);
    }
    if plan.deletes && ask_rules.contains(&Rule::Deleting) {
        return by_rule(&Rule::Deleting);
    }
    if !undoable || plan.is_too_large || !direct_mode && (allow_rules.is_empty() || !plan.is_clear)
    {
        return Outcome::Ask(None);
    }
    if *direct_mode && !ask_rules.iter().any(|rule| could_match(rule, plan)) {
        return Outcome::Pass(Ruling::DirectMode);
    }
    match verdict {
        None => Outcome::NeedsReview,
        Some(Verdict::Ask(rule)) => by_rule(rule),
        Some(Verdict::Allow(rule)) if ask_rules.contains(rule) => by_rule(rule),
        Some(Verdict::Allow(rule)) if allow_rules.contains(rule) => {
            Outcome::Pass(Ruling::Rule { rule: rule.clone() })
        }
        Some(Verdict::NoMatch) if *direct_mode => Outcome::Pass(Ruling::DirectMode),
        Some(Verdict::NoMatch) => Outcome::Ask(None),
        Some(Verdict::Allow(_) | Verdict::Doubt) => Outcome::Ask(Some(Caution::Unreviewed)),
    }
}

fn could_match(rule: &Rule, plan: &Plan<'_>) -> bool {
    match rule {
        // The proxy applies this one, when a connection is made.
        Rule::NewSite => false,
        Rule::Deleting | Rule::Paying | Rule::Posting => !plan.only_handles_files,
        Rule::Own { .. } => true,
    }
}
