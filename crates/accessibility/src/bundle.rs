//! Mac apps. One built on Chromium has no tree until it is asked for one.

use std::path::Path;

const FRAMEWORKS: [&str; 3] = [
    "Electron Framework.framework",
    "Chromium Embedded Framework.framework",
    "Google Chrome Framework.framework",
];

/// The `.app` folder that a program is the main one of.
pub fn of(program: &Path) -> Option<&Path> {
    let app = program.parent().filter(|it| it.ends_with("Contents/MacOS"))?.parent()?.parent();
    // Chrome runs from a copy named `.app.bundle` while an update waits.
    app.filter(|it| it.extension().is_some_and(|it| it == "app" || it == "bundle"))
}

pub fn is_chromium_based(program: &Path, id: &str, exists: impl Fn(&Path) -> bool) -> bool {
    let has = |app: &Path, framework| exists(&app.join("Contents/Frameworks").join(framework));
    matches!(id, "com.github.Electron" | "com.google.Chrome")
        || id.starts_with("com.google.Chrome.")
        || program.ends_with("Electron.app/Contents/MacOS/Electron")
        || of(program).is_some_and(|app| FRAMEWORKS.iter().any(|framework| has(app, framework)))
        || crate::process::family_of(program) == Some(crate::process::Family::Chromium)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chromium_is_known_by_id_path_framework_or_name() {
        const APP: &str = "/Applications/A.app/Contents/MacOS/A";
        let cases = [
            (true, APP, "com.github.Electron", ""),
            (true, APP, "com.google.Chrome", ""),
            (true, APP, "com.google.Chrome.canary", ""),
            (true, "/dev/Electron.app/Contents/MacOS/Electron", "", ""),
            (true, APP, "a", "Electron Framework.framework"),
            (true, APP, "a", "Chromium Embedded Framework.framework"),
            (true, APP, "a", "Google Chrome Framework.framework"),
            (true, "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser", "a", ""),
            (false, APP, "com.google.ChromeRemoteDesktop", "Sparkle.framework"),
            (false, "/Applications/Safari.app/Contents/MacOS/Safari", "com.apple.Safari", ""),
            (false, "/Applications/A.app/tool", "a", "Electron Framework.framework"),
        ];
        for (expected, program, id, framework) in cases {
            let present = Path::new("/Applications/A.app/Contents/Frameworks").join(framework);
            assert_eq!(
                is_chromium_based(program.as_ref(), id, |path| path == present),
                expected,
                "{program} {id} {framework}"
            );
        }
    }
}
