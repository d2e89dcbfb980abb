//! What the standing grants say about a plan.

use std::path::{Path, PathBuf};

use anybot_protocol::{Coverage, Grant, GrantId, Level};

use crate::hidden::is_within;
use crate::plan::{Call, Demand, Plan};
use crate::{Reach, Refusal};

/// More than a person would read on a card.
const MAX_OFFERED: usize = 12;

/// What the grants of all the bots behind a turn come to.
#[derive(Default)]
pub struct Standing {
    /// One of the grants that together cover all of it.
    pub covered_by: Option<Coverage>,
    /// A grant wants the person asked, whatever the mode.
    pub must_ask: bool,
    pub confirms: Vec<GrantId>,
    /// The grants that would cover the rest, if any can.
    pub offer: Option<Vec<Coverage>>,
}

pub struct Grants<'a> {
    /// Each bot's grants on the computer in question.
    pub holders: Vec<Vec<&'a Grant>>,
    pub confirmed: &'a [GrantId],
    pub home: &'a Path,
    /// False for a change on `host` that undo cannot record.
    pub undoable: bool,
}

impl Grants<'_> {
    pub fn judge(&self, plan: &Plan<'_>) -> Result<Standing, Refusal> {
        let mut standing = Standing::default();
        let mut asks_every_time = false;
        let mut missing = Vec::new();
        for grants in &self.holders {
            for grant in applying(grants, plan) {
                match grant.level {
                    Level::Never => {
                        return Err(Refusal::Never { coverage: grant.coverage.clone() });
                    }
                    Level::AskEveryTime => asks_every_time = true,
                    Level::AskFirst
                        if !self.confirmed.contains(&grant.id)
                            && !standing.confirms.contains(&grant.id) =>
                    {
                        standing.confirms.push(grant.id);
                    }
                    Level::AskFirst | Level::Always => {}
                }
            }
            asks_every_time |= opens_forbidden_folder(grants, plan);
            for demand in &plan.demands {
                match best(grants, |grant| covers(grant, demand))
                    .filter(|grant| self.is_enough(grant))
                {
                    Some(grant) => {
                        _ = standing.covered_by.get_or_insert_with(|| grant.coverage.clone())
                    }
                    None => missing.push(demand),
                }
            }
        }
        standing.must_ask = asks_every_time || !standing.confirms.is_empty();
        if !plan.is_grantable || !missing.is_empty() {
            standing.covered_by = None;
        }
        if plan.is_grantable && !asks_every_time {
            standing.offer = self.offer(&missing).filter(|offer| !offer.is_empty());
        }
        Ok(standing)
    }

    fn is_enough(&self, grant: &Grant) -> bool {
        let is_whole_home =
            matches!(&grant.coverage, Coverage::Files { folder } if self.home.starts_with(folder));
        (self.undoable || grant.without_undo) && !is_whole_home
    }

    /// The fewest grants that meet these demands.
    fn offer(&self, demands: &[&Demand<'_>]) -> Option<Vec<Coverage>> {
        let is_above_home = |folder: &Path| self.home.starts_with(folder) && self.home != folder;
        let text = |folder: &PathBuf| {
            folder.to_str().filter(|_| !is_above_home(folder)).map(str::to_owned)
        };
        let mut offer: Vec<Coverage> = Vec::new();
        for demand in demands {
            let wanted = match demand {
                Demand::Files { folder, .. } => Coverage::Files { folder: text(folder.as_ref()?)? },
                Demand::Command { prefix, place: None, .. } => {
                    Coverage::Command { prefix: prefix.clone(), folder: None }
                }
                Demand::Command { prefix, place: Some(place), .. } => {
                    Coverage::Command { prefix: prefix.clone(), folder: Some(text(place)?) }
                }
            };
            if !offer.iter().any(|other| includes(other, &wanted)) {
                offer.retain(|other| !includes(&wanted, other));
                offer.push(wanted);
            }
            if offer.len() > MAX_OFFERED {
                return None;
            }
        }
        Some(offer)
    }
}

/// The grant that decides each thing that the plan does. One that holds a command back is matched
/// loosely, so that a wrapper or another spelling does not get round it.
fn applying<'a>(grants: &[&'a Grant], plan: &Plan<'_>) -> Vec<&'a Grant> {
    let for_demands =
        plan.demands.iter().filter_map(|demand| best(grants, |grant| covers(grant, demand)));
    let for_calls = plan.calls.iter().flat_map(|call| {
        call.places
            .iter()
            .filter_map(move |place| best(grants, |grant| concerns(grant, call, place)))
    });
    let for_folders = write_folders(plan).iter().filter_map(|folder| files_grant(grants, folder));
    for_demands
        .chain(for_calls)
        .chain(for_folders.filter(|grant| grant.level == Level::Never))
        .collect()
}

/// Whether a command names a folder that is set to Never, or may change a larger one that holds it.
fn opens_forbidden_folder(grants: &[&Grant], plan: &Plan<'_>) -> bool {
    let is_never = |grant: &Grant| grant.level == Level::Never;
    let is_opened =
        |folder: &str| write_folders(plan).iter().any(|open| is_within(open, Path::new(folder)));
    let mut places = plan.calls.iter().flat_map(|call| &call.places);
    grants.iter().any(|grant| is_never(grant) && files_folder(grant).is_some_and(is_opened))
        || places.any(|place| files_grant(grants, place).is_some_and(is_never))
}

fn files_grant<'a>(grants: &[&'a Grant], path: &Path) -> Option<&'a Grant> {
    best(grants, |grant| files_folder(grant).is_some_and(|folder| holds(grant, folder, path)))
}

fn write_folders<'a>(plan: &'a Plan<'_>) -> &'a [PathBuf] {
    if let Reach::Run { writes, .. } = &plan.reach { writes } else { &[] }
}

fn files_folder(grant: &Grant) -> Option<&str> {
    if let Coverage::Files { folder } = &grant.coverage { Some(folder) } else { None }
}

/// The most specific of those that fit, and of equals the strictest.
fn best<'a>(grants: &[&'a Grant], fits: impl Fn(&Grant) -> bool) -> Option<&'a Grant> {
    let depth = |folder: &String| Path::new(folder).components().count();
    grants.iter().copied().filter(|grant| fits(grant)).max_by_key(|grant| {
        let specificity = match &grant.coverage {
            Coverage::Files { folder } => (0, depth(folder)),
            Coverage::Command { prefix, folder } => {
                (prefix.len(), folder.as_ref().map_or(0, depth))
            }
            _ => (0, 0),
        };
        let strictness = match grant.level {
            Level::Always => 0,
            Level::AskFirst => 1,
            Level::AskEveryTime => 2,
            Level::Never => 3,
        };
        (specificity, strictness, grant.without_undo)
    })
}

fn covers(grant: &Grant, demand: &Demand<'_>) -> bool {
    match (&grant.coverage, demand) {
        (Coverage::Files { folder }, Demand::Files { path, .. }) => holds(grant, folder, path),
        (
            Coverage::Command { prefix, folder },
            Demand::Command { part, prefix: shortest, place },
        ) => {
            let is_there = match (folder, place) {
                (Some(folder), Some(place)) => holds(grant, folder, place),
                (folder, place) => folder.is_none() && place.is_none(),
            };
            is_there && prefix.len() >= shortest.len() && part.starts_with(prefix)
        }
        _ => false,
    }
}

fn concerns(grant: &Grant, call: &Call<'_>, place: &Path) -> bool {
    let Coverage::Command { prefix, folder } = &grant.coverage else { return false };
    let is_named = if grant.level == Level::Always {
        call.part.starts_with(prefix)
    } else {
        call.part.resembles(prefix)
    };
    is_named && folder.as_ref().is_none_or(|folder| holds(grant, folder, place))
}

/// Another case may be another folder, so it escapes no restriction and gains no leave.
fn holds(grant: &Grant, folder: &str, path: &Path) -> bool {
    match grant.level {
        Level::Always | Level::AskFirst => path.starts_with(folder),
        Level::AskEveryTime | Level::Never => is_within(Path::new(folder), path),
    }
}

fn includes(wider: &Coverage, other: &Coverage) -> bool {
    match (wider, other) {
        (Coverage::Files { folder: wide }, Coverage::Files { folder }) => {
            Path::new(folder).starts_with(wide)
        }
        (
            Coverage::Command { prefix: same, folder: Some(wide) },
            Coverage::Command { prefix, folder: Some(folder) },
        ) => same == prefix && Path::new(folder).starts_with(wide),
        _ => wider == other,
    }
}
