//! What a sealed computer sees.

use std::io;
use std::path::{Path, PathBuf};

use crate::Site;
use crate::sandbox::system::{self, SYSTEM_PATH};
use crate::sandbox::toolchains::{Toolchains, Variables};
use crate::sandbox::{Access, Layout, Places, access, environment, needed, show};
use crate::wire::Walls;

/// Where a bot's own packages put their programs.
const OWN_PATH: [&str; 3] = [".local/bin", ".cargo/bin", "go/bin"];

const FIXED_VARIABLES: [(&str, &str); 4] = [
    ("USER", "bot"),
    ("LOGNAME", "bot"),
    ("SHELL", "/bin/bash"),
    // The system's packages are read-only here, so pip turns to PYTHONUSERBASE by itself. Asking
    // for that with PIP_USER would break it inside a virtual environment.
    ("PIP_BREAK_SYSTEM_PACKAGES", "1"),
];

/// Looks at what this machine has installed. `engine` gives the engine's own variables.
pub fn survey(site: &Site, folder: &Path, engine: Variables<'_>) -> io::Result<Layout> {
    let toolchains = Toolchains::find(&site.person_home, engine);
    let readable = system::readable().chain(toolchains.readable);
    let places = places(site, folder, readable, toolchains.private)?;
    let home = folder.canonicalize()?;
    let is_shown = |real: &Path| access(&places, real) == Some(&Access::Read);

    let inherited = engine("PATH").unwrap_or_default();
    let inherited = std::env::split_paths(&inherited).filter(|entry| !entry.ends_with("shims"));
    let installed = (toolchains.path.into_iter().chain(inherited))
        .chain(SYSTEM_PATH.map(PathBuf::from))
        .chain(toolchains.shims)
        .filter(|entry| entry.canonicalize().is_ok_and(|real| is_shown(&real)));
    let path = OWN_PATH.map(|own| home.join(own)).into_iter().chain(installed);

    let mut environment = environment::common(engine, is_shown);
    environment.extend(FIXED_VARIABLES.map(|(name, value)| (name, value.into())));
    environment.extend(toolchains.variables);
    environment.extend([
        ("HOME", home.clone().into()),
        ("PATH", environment::search_path(path)),
        ("PYTHONUSERBASE", home.join(".local").into()),
        ("NPM_CONFIG_PREFIX", home.join(".local").into()),
    ]);
    Ok(Layout { program: site.helper_program(), home, walls: Walls::Sealed, places, environment })
}

fn places(
    site: &Site,
    folder: &Path,
    readable: impl Iterator<Item = PathBuf>,
    private: Vec<PathBuf>,
) -> io::Result<Places> {
    let resolve = |path: &PathBuf| path.canonicalize().ok();
    let home = resolve(&site.person_home);
    let own: Vec<_> = site.hidden.iter().chain([&site.scratch]).filter_map(resolve).collect();

    let mut wanted = Places::new();
    for (real, path) in readable.filter_map(|path| Some((resolve(&path)?, path))) {
        // A link or a variable can name anything as a toolchain.
        let is_own = own.iter().any(|own| real.starts_with(own));
        if !is_own && real.parent().is_some() && Some(&real) != home.as_ref() {
            show(&mut wanted, path, real, Access::Read);
        }
    }
    show(&mut wanted, std::path::absolute(folder)?, folder.canonicalize()?, Access::Write);
    for path in private.iter().filter_map(resolve).chain(own).chain(home) {
        let hidden = Access::hiding(&path);
        wanted.insert(path, hidden);
    }
    Ok(needed(wanted))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    struct Machine {
        root: PathBuf,
        site: Site,
        _files: tempfile::TempDir,
    }

    fn machine(files: &[&str]) -> Machine {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for file in files.iter().chain(&["opt/data/bots/1/note", "opt/home/diary"]) {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), "").unwrap();
        }
        let site = Site {
            program: root.join("anybot"),
            running: crate::RunningProgram::open(&root.join("anybot")),
            person_home: root.join("opt/home"),
            hidden: vec![root.join("opt/data"), root.join("opt/missing")],
            scratch: root.join("opt/data/scratch"),
            caches: root.join("opt/data/caches"),
            lent: root.join("opt/data/lent"),
        };
        Machine { root, site, _files: folder }
    }

    impl Machine {
        fn places(&self, readable: &[&str]) -> Vec<(String, Access)> {
            let readable = readable.iter().map(|path| self.root.join(path));
            let folder = self.root.join("opt/data/bots/1");
            self.within(places(&self.site, &folder, readable, Vec::new()).unwrap())
        }

        fn within(&self, places: Places) -> Vec<(String, Access)> {
            let name = |path: PathBuf| Some(path.strip_prefix(&self.root).ok()?.to_str()?.into());
            places.into_iter().filter_map(|(path, access)| Some((name(path)?, access))).collect()
        }
    }

    fn named<const N: usize>(places: [(&str, Access); N]) -> Vec<(String, Access)> {
        places.map(|(path, access)| (path.to_owned(), access)).into()
    }

    #[test]
    fn home_and_data_are_masked_only_where_they_would_show() {
        let machine = machine(&["opt/home/.cargo/bin/cargo", "opt/tool/run"]);
        let own = ("opt/data/bots/1", Access::Write);
        let cargo = ("opt/home/.cargo/bin", Access::Read);
        assert_eq!(machine.places(&["opt/home/.cargo/bin"]), named([own.clone(), cargo.clone()]));

        let (data, home) = (("opt/data", Access::HiddenFolder), ("opt/home", Access::HiddenFolder));
        let expected = named([("opt", Access::Read), data, own, home, cargo]);
        assert_eq!(machine.places(&["opt", "opt/tool", "opt/home/.cargo/bin"]), expected);
    }

    #[test]
    fn a_link_is_followed_unless_it_leads_to_what_is_private() {
        let machine = machine(&["disk/tool/run", "opt/data/bots/2/note"]);
        let root = &machine.root;
        for (link, target) in
            [("a", "disk/tool"), ("b", "opt/home"), ("c", "opt/data/bots/2"), ("d", "/")]
        {
            symlink(root.join(target), root.join(link)).unwrap();
        }
        let expected = named([
            ("a", Access::Link(root.join("disk/tool"))),
            ("disk/tool", Access::Read),
            ("opt/data/bots/1", Access::Write),
        ]);
        assert_eq!(machine.places(&["a", "b", "c", "d"]), expected);
    }

    #[test]
    fn toolchains_are_found_without_a_path_and_shown_without_credentials() {
        let machine = machine(&[
            "opt/home/.cargo/bin/cargo",
            "opt/home/.cargo/credentials.toml",
            "opt/home/.nvm/versions/node/v9.0.0/bin/node",
            "opt/home/.nvm/versions/node/v22.1.0/bin/node",
            "opt/home/.nvm/versions/node/v22.1.0/etc/npmrc",
            "opt/home/.pyenv/versions/3.1.4/bin/python",
            "opt/home/.pyenv/versions/3.12.0/bin/python",
        ]);
        let home = &machine.site.person_home;
        fs::write(home.join(".pyenv/version"), "3.1\n").unwrap();
        let folder = machine.root.join("opt/data/bots/1");
        let engine = |name: &str| (name == "PATH").then(|| home.clone().into());
        let layout = survey(&machine.site, &folder, &engine).unwrap();

        let path: Vec<_> = std::env::split_paths(&layout.environment["PATH"])
            .filter_map(|entry| Some(entry.strip_prefix(home).ok()?.to_str()?.to_owned()))
            .collect();
        assert_eq!(
            path,
            [".cargo/bin", ".pyenv/versions/3.1.4/bin", ".nvm/versions/node/v22.1.0/bin"]
        );
        let expected = named([
            ("opt/data/bots/1", Access::Write),
            ("opt/home/.cargo/bin", Access::Read),
            ("opt/home/.nvm", Access::Read),
            ("opt/home/.nvm/versions/node/v22.1.0/etc/npmrc", Access::HiddenFile),
            ("opt/home/.pyenv", Access::Read),
        ]);
        assert_eq!(machine.within(layout.places), expected);
    }
}
