//! A command on the person's computer or over SSH: what it names, and how far it reaches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::hidden::{PROTECTED_IN_SYSTEM, is_pseudo, is_secret_name, is_within};
use crate::paths::hidden;
use crate::plan::{Call, Demand, Plan};
use crate::shell::{Form, Mention, Part, Script, Shape, WIPES_HOME, join};
use crate::{Places, Reach, Refusal};

/// How many of a command's paths are followed. One with more is neither read-only nor granted.
const MAX_NAMED: usize = 128;

pub struct Command<'a> {
    script: Script,
    cwd: &'a str,
    writes: Option<Vec<String>>,
    /// The paths in it, from the home folder.
    named: Vec<String>,
    names_too_many: bool,
    is_remote: bool,
}

impl<'a> Command<'a> {
    pub fn new(
        text: &str,
        cwd: Option<&'a str>,
        writes: Option<&[String]>,
        is_remote: bool,
    ) -> Self {
        let cwd = cwd.filter(|cwd| !cwd.is_empty()).unwrap_or("~");
        let script = Script::read(text).shortened();
        let mut seen = HashSet::new();
        let paths = script.calls().flat_map(|part| {
            let folder = part.folder.clone().filter(|folder| !folder.is_empty());
            folder.into_iter().chain(part.mentions().into_iter().filter_map(|mention| mention.path))
        });
        let mut named: Vec<_> = paths
            .map(|path| within(cwd, &path))
            .filter(|path| seen.insert(path.clone()))
            .take(MAX_NAMED + 1)
            .collect();
        let names_too_many = named.len() > MAX_NAMED;
        named.truncate(MAX_NAMED);
        let from_cwd =
            |folder: &String| if folder == cwd { folder.clone() } else { within(cwd, folder) };
        let writes = writes.map(|writes| writes.iter().map(from_cwd).collect());
        Self { script, cwd, writes, named, names_too_many, is_remote }
    }

    /// The paths that must be resolved before anything else can be told.
    pub fn paths(&self) -> Vec<String> {
        let named = self.writes.iter().flatten().chain(&self.named).cloned();
        std::iter::once(self.cwd.to_owned()).chain(named).collect()
    }

    /// Refuses it if it names what is hidden, or would change what may not be changed.
    pub fn check(&self, places: &Places) -> Result<(), Refusal> {
        let wipes_home = |path: String| {
            places.either(&within(self.cwd, &path), |place| places.holds_home(place))
        };
        if self.script.calls().flat_map(Part::wiped).any(wipes_home) {
            return Err(Refusal::Forbidden { what: WIPES_HOME.to_owned() });
        }
        places.check_named(self.cwd, self.cwd)?;
        self.script
            .calls()
            .flat_map(Part::mentions)
            .try_for_each(|mention| self.check_mention(&mention, places))?;
        self.writes.as_ref().map_or(Ok(()), |_| self.write_folders(places).map(drop))
    }

    /// Refuses it if it plainly changes files in the home folder and has no folder to change.
    /// The sandbox would only make it fail, after the person had been asked.
    pub fn check_has_folder(&self, places: &Places) -> Result<(), Refusal> {
        let is_in_home = |mention: Mention| {
            self.real(mention.path.as_deref(), places)
                .is_some_and(|it| it.starts_with(&places.home))
        };
        let is_futile = self.writes.is_none()
            && self.write_folders(places)?.is_empty()
            && self.script.parts.iter().flat_map(Part::changed).any(is_in_home);
        if is_futile { Err(Refusal::WholeHome) } else { Ok(()) }
    }

    /// Its reach, if it only reads.
    pub fn look(&self, places: &Places) -> Result<Option<Reach>, Refusal> {
        let only_reads = |part: &Part| self.reads(part, places) && part.outputs.is_empty();
        if !self.is_followed() || !self.script.parts.iter().all(only_reads) {
            return Ok(None);
        }
        Ok(Some(Reach::Look {
            cwd: places.real(self.cwd)?.to_owned(),
            named: self.real_named(places)?,
        }))
    }

    pub fn plan(&self, places: &Places) -> Result<Plan<'_>, Refusal> {
        let (cwd, writes) = (places.real(self.cwd)?, self.write_folders(places)?);
        let mut plan = Plan {
            reach: Reach::Run {
                cwd: cwd.to_owned(),
                named: self.real_named(places)?,
                writes: writes.clone(),
            },
            demands: Vec::new(),
            is_grantable: self.is_followed(),
            calls: Vec::new(),
            is_clear: self.script.form != Form::Opaque,
            is_too_large: self.script.is_too_large,
            deletes: self.script.deletes(),
            only_handles_files: self.script.only_handles_files(),
        };
        for part in &self.script.parts {
            for output in part
                .calls()
                .into_iter()
                .flat_map(Part::mentions)
                .filter(|mention| mention.is_output)
            {
                let file = self.real(output.pattern.as_deref(), places);
                let folder = |file: &Path| {
                    writes.iter().find(|folder| file.starts_with(folder)).map(PathBuf::as_path)
                };
                plan.demands.extend(
                    file.map(|file| Demand::files(file, folder(file).or(file.parent()), places)),
                );
                plan.is_grantable &= file.is_some();
            }
            plan.is_grantable &= part.outputs.iter().all(|output| output.shape == Shape::Literal);
            if !self.reads(part, places) {
                let call = |part| Call { part, places: self.worked_on(part, &writes, places) };
                plan.calls.extend(part.calls().into_iter().map(call));
                let demands =
                    plan.is_grantable.then(|| self.demands(part, &writes, places)).flatten();
                plan.is_grantable = demands.is_some();
                plan.demands.extend(demands.into_iter().flatten());
            }
        }
        // With no grant for a command to vouch for them, the folders themselves must be granted.
        if plan.calls.is_empty() && !self.script.parts.iter().all(Part::is_harmless) {
            plan.demands
                .extend(writes.iter().map(|folder| Demand::files(folder, Some(folder), places)));
        }
        Ok(plan)
    }

    fn check_mention(&self, mention: &Mention, places: &Places) -> Result<(), Refusal> {
        if Path::new(mention.text.trim_end_matches('*')).file_name().is_some_and(is_secret_name) {
            return Err(hidden(&mention.text));
        }
        let pattern = mention.pattern.iter().filter(|_| mention.pattern != mention.path);
        for path in mention.path.iter().chain(pattern).map(|path| within(self.cwd, path)) {
            if mention.is_output {
                places.check_output(&path, &mention.text)?;
            }
            places.check_named(&path, &mention.text)?;
        }
        Ok(())
    }

    /// Whether the gate knows all that it runs, and where.
    fn is_followed(&self) -> bool {
        self.script.form == Form::Plain
            && !self.names_too_many
            && (!self.is_remote || self.script.is_sure_of_folders())
    }

    fn reads(&self, part: &Part, places: &Places) -> bool {
        let is_ordinary = |mention: &Mention| {
            mention
                .path
                .as_ref()
                .is_some_and(|path| !places.either(&within(self.cwd, path), is_live))
        };
        if self.is_remote {
            part.is_harmless() && part.mentions().iter().all(is_ordinary)
        } else {
            part.reads()
        }
    }

    fn write_folders(&self, places: &Places) -> Result<Vec<PathBuf>, Refusal> {
        match &self.writes {
            Some(writes) => self.writable(writes, places),
            None if places.holds_home(places.real(self.cwd)?) => {
                Ok(self.writable(self.entered().as_slice(), places).unwrap_or_default())
            }
            None => self.writable(&[self.cwd.to_owned()], places),
        }
    }

    /// Where a leading `cd` leads on `host`. Models write that as often as they give a `cwd`.
    fn entered(&self) -> Option<String> {
        let [first, second, ..] = &self.script.parts[..] else { return None };
        let folder = second.folder.as_ref().filter(|_| first.program() == "cd" && !self.is_remote);
        folder.map(|folder| within(self.cwd, folder))
    }

    fn writable(&self, paths: &[String], places: &Places) -> Result<Vec<PathBuf>, Refusal> {
        let holds_protected =
            |place: &Path| PROTECTED_IN_SYSTEM.iter().any(|file| is_within(place, Path::new(file)));
        let mut folders = Vec::new();
        for path in paths {
            if places.holds_home(places.real(path)?) {
                if !self.is_remote {
                    return Err(Refusal::WholeHome);
                }
            } else if !self.is_remote && places.either(path, holds_protected) {
                return Err(Refusal::Protected { path: path.clone() });
            } else {
                folders.push(places.writable_folder(path)?.to_owned());
            }
        }
        let mut seen = HashSet::new();
        folders.retain(|folder| seen.insert(folder.clone()));
        Ok(folders)
    }

    /// What grants must cover for one part to run. `None` if none can.
    fn demands<'p>(
        &self,
        part: &'p Part,
        writes: &[PathBuf],
        places: &Places,
    ) -> Option<Vec<Demand<'p>>> {
        let prefix = part.prefix()?;
        let folder = self.real(part.folder.as_deref(), places)?;
        let mut needed = writes.to_vec();
        if self.is_remote {
            // Nothing confines it there, so the grant must cover what it names.
            if part.shape() > Shape::Glob {
                return None;
            }
            needed.push(folder.to_owned());
            for mention in part.mentions().iter().filter(|mention| !mention.is_output) {
                needed.push(self.real(mention.path.as_deref(), places)?.to_owned());
            }
        } else if !writes.is_empty() && !places.holds_home(folder) {
            needed.push(folder.to_owned());
        }
        let demand = |place| Demand::Command { part, prefix: prefix.clone(), place };
        Some(if needed.is_empty() {
            vec![demand(None)]
        } else {
            needed.into_iter().map(Some).map(demand).collect()
        })
    }

    fn worked_on(&self, part: &Part, writes: &[PathBuf], places: &Places) -> Vec<PathBuf> {
        let named = part.mentions().into_iter().map(|mention| mention.path);
        let paths = [part.folder.clone().or(Some(String::new()))].into_iter().chain(named);
        let real = paths.filter_map(|path| self.real(path.as_deref(), places));
        real.chain(writes.iter().map(PathBuf::as_path)).map(Path::to_owned).collect()
    }

    fn real<'p>(&self, path: Option<&str>, places: &'p Places) -> Option<&'p Path> {
        places.real(&within(self.cwd, path?)).ok()
    }

    fn real_named(&self, places: &Places) -> Result<Vec<PathBuf>, Refusal> {
        self.named.iter().map(|path| places.real(path).map(Path::to_owned)).collect()
    }
}

fn within(cwd: &str, path: &str) -> String {
    let joined =
        join(Some(cwd), path).filter(|_| !path.is_empty()).unwrap_or_else(|| cwd.to_owned());
    // To a shell `~//a` is `~/a`, but joined to the home folder it would be `/a`.
    match joined.strip_prefix("~//") {
        Some(rest) => format!("~/{}", rest.trim_start_matches('/')),
        None => joined,
    }
}

/// A device, or a look into another program. Facts such as `/proc/meminfo` are neither.
fn is_live(path: &Path) -> bool {
    let is_fact = path.parent() == Some(Path::new("/proc")) && !path.ends_with("kcore")
        || path.starts_with("/sys");
    is_pseudo(path) && !is_fact
}
